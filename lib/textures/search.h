#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "formats/origin.h"
#include "textures/folders.h"
#include "textures/game_code.h"
#include "textures/image_store.h"
#include "textures/library.h"

/// What legacy_lookup.cpp and named_lookup.cpp are both written in. Other layers use textures/library.h.
namespace fx::textures {

/// What the searches of one run share.
struct TextureSources {
  TextureSources(os::Files& from, const project::Settings& ofRun, const project::Games& allGames,
                 const project::AssetIndex& index)
      : files(from),
        settings(ofRun),
        games(allGames),
        assetIndex(index),
        folders(from, settings),
        images(from) {}

  os::Files& files;
  const project::Settings& settings;
  const project::Games& games;
  const project::AssetIndex& assetIndex;
  SearchFolders folders;
  ImageStore images;
  /// By folder, .meta file and game, each read when a search first needs it.
  OnceCache<SpriteFrames> sheets;
  OnceCache<SpriteFrames> assets;
  OnceCache<GameCode> code;
};

/// An image that an effect may be drawn with, sound or not.
struct FoundImage {
  image::Texture::Source source = image::Texture::Source::None;
  std::string path;
  StoredImage stored;

  /// No texture if the image has a fault.
  image::Texture texture() const;
};

/// A texture's name, and where the effect gives it.
struct NamedTexture {
  std::string_view name;
  formats::Origin origin;
};

/// The steps from which the search for one effect's textures is made, and the findings that they give.
class TextureSearch {
 public:
  TextureSearch(TextureSources& sources, const project::InputFile& place, const EffectFile& file,
                const ReadOptions& reading, Findings& findings);

  const EffectFile& file() const { return file_; }
  const std::vector<std::string>& textureFolders() const { return sources_.settings.textureFolders; }
  const std::string& folder() const { return folder_; }
  std::string_view targetName() const { return kTargetNames.of(reading_.target); }
  const EngineTraits& engine() const { return traitsOf(reading_.target); }
  /// False under simulation 1, whose baselines hold the textures that it found, rightly or not.
  bool corrected() const { return reading_.simulation > 1; }
  /// Null outside a game, and under simulation 1, which knows none.
  const project::Game* game() const { return place_.game.get(); }
  /// Only in a game.
  const GameCode& gameCode() const;

  /// `name` from `folder`.
  Located locate(const std::string& folder, std::string_view name) const;
  /// `beside` in the effect's folder, or else `name` in a texture folder. The right case wins.
  Located locateOnSearchPath(std::string_view beside, std::string_view name) const;

  /// Only in a game: a file of this name, wherever it lies.
  Located locateAnywhere(std::string_view name) const;

  /// The frames in the sprite sheets of a folder, and with `deep` of those below it.
  const SpriteFrames& sheetsIn(const std::string& folder, bool deep) const;
  /// The sprite frame with a Creator uuid; empty if no .meta file has it.
  std::optional<SpriteFrame> findAsset(std::string_view id) const;

  FoundImage loadFile(const std::string& path);
  FoundImage loadEmbedded(std::string_view text);
  /// The part of a file that its sprite frame in Creator 3 shows.
  FoundImage loadTrimmed(const std::string& path);
  /// Empty if the frame's image is not there. That, and a name in the wrong case, is reported.
  std::optional<FoundImage> loadFrame(const SpriteFrame& frame, const formats::Origin& origin);

  /// Whether the images loaded so far are more than one effect may have.
  bool exhausted() const { return loadedBytes_ > limits::kInflatedBytes; }

  Finding& report(const Rule& rule, const formats::Origin& origin, std::string message,
                  std::string help = {});
  /// Reports damage, and codecs that are doubtful on every target.
  void checkImage(const FoundImage& candidate, const formats::Origin& origin);
  /// Reports an absolute path or backslashes. `better`, unless empty, is a name that draws the same.
  void checkPath(const NamedTexture& naming, std::string_view better, bool drawsEmbedded = false);
  /// Reports that the name differs in case from the file at `path`.
  Finding& reportCase(const NamedTexture& naming, const std::string& path);
  /// Reports that no file has the name. `missed` is where the search ended.
  Finding& reportMissing(const NamedTexture& naming, const Located& missed);
  /// Reports that the engine does not find the image at `meant`, which is returned.
  image::Texture reportMisplaced(
      const NamedTexture& naming, const Located& meant, std::string_view cause,
      std::string_view remedy = "move it beside the effect and write its bare name");

  /// A path for a message: in quotes, from the effect's folder.
  std::string shown(const std::string& path) const;
  /// "the embedded image", or "the texture" and its path.
  std::string described(const FoundImage& candidate) const;

 private:
  const SpriteFrames& describedBeside(const std::string& asset) const;
  std::optional<SpriteFrame> frameWithId(std::string_view id) const;
  StoredImage asLoaded(const StoredImage& stored) const;
  FoundImage counted(FoundImage candidate);
  void offerName(Finding& finding, const NamedTexture& naming, std::string_view better) const;

  TextureSources& sources_;
  const EffectFile& file_;
  ReadOptions reading_;
  project::InputFile place_;
  Reporter reporter_;
  std::string folder_;
  std::string named_;
  std::set<std::uint64_t> loaded_;
  std::uint64_t loadedBytes_ = 0;
};

/// The texture of a legacy file, in the target's order of lookup.
image::Texture legacyTexture(TextureSearch& search);

/// The texture that the material of a 3D component's emitter names by its uuid.
image::Texture materialTexture(TextureSearch& search, std::size_t emitter);

/// The texture that an emitter of a JSON effect names.
image::Texture namedTexture(TextureSearch& search, std::size_t emitter);

}  // namespace fx::textures

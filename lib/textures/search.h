#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "formats/origin.h"
#include "textures/folders.h"
#include "textures/image_store.h"
#include "textures/library.h"

/// What legacy_lookup.cpp and named_lookup.cpp are both written in. Other layers use textures/library.h.
namespace fx::textures {

/// What the searches of one run share.
struct TextureSources {
  TextureSources(os::Files& from, const project::Settings& settings)
      : files(from), textureFolders(settings.textureFolders), folders(from, settings), images(from) {}

  os::Files& files;
  std::vector<std::string> textureFolders;
  SearchFolders folders;
  ImageStore images;
  /// By folder, each read when a search first needs it.
  OnceCache<SpriteFrames> sheets;
  OnceCache<SpriteFrames> assets;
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
                Findings& findings);

  const EffectFile& file() const { return file_; }
  const std::vector<std::string>& textureFolders() const { return sources_.textureFolders; }
  const std::string& folder() const { return folder_; }

  /// `name` from `folder`.
  Located locate(const std::string& folder, std::string_view name) const;
  /// `beside` in the effect's folder, or else `name` in a texture folder. The right case wins.
  Located locateOnSearchPath(std::string_view beside, std::string_view name) const;

  /// The frames in the sprite sheets of a folder, and with `deep` of those below it.
  const SpriteFrames& sheetsIn(const std::string& folder, bool deep) const;
  /// The sprite frame with a Creator uuid; null if no .meta file has it.
  const SpriteFrame* findAsset(std::string_view id) const;

  FoundImage loadFile(const std::string& path);
  FoundImage loadEmbedded(std::string_view text);
  /// Empty if the frame's image is not there. That, and a name in the wrong case, is reported.
  std::optional<FoundImage> loadFrame(const SpriteFrame& frame, const formats::Origin& origin);

  /// Whether the images loaded so far are more than one effect may have.
  bool exhausted() const { return loadedBytes_ > limits::kInflatedBytes; }

  Finding& report(const Rule& rule, const formats::Origin& origin, std::string message,
                  std::string help = {});
  /// Reports damage, and codecs that are doubtful on every target.
  void checkImage(const FoundImage& candidate, const formats::Origin& origin);
  /// Reports an absolute path or backslashes. `better`, unless empty, is a name that draws the same.
  void checkPath(const NamedTexture& naming, std::string_view better);
  /// Reports that the name differs in case from the file at `path`.
  Finding& reportCase(const NamedTexture& naming, const std::string& path);
  /// Reports that no file has the name. A `near` match is what the author meant, and is returned.
  image::Texture reportMissing(const NamedTexture& naming, const Located& near, std::string_view cause);

  /// A path for a message: in quotes, from the effect's folder.
  std::string shown(const std::string& path) const;
  /// "the embedded image", or "the texture" and its path.
  std::string described(const FoundImage& candidate) const;

 private:
  FoundImage counted(FoundImage candidate);
  void offerName(Finding& finding, const NamedTexture& naming, std::string_view better) const;

  TextureSources& sources_;
  const EffectFile& file_;
  Reporter reporter_;
  std::string folder_;
  std::string named_;
  std::set<std::uint64_t> loaded_;
  std::uint64_t loadedBytes_ = 0;
};

/// The texture of a legacy file, in the target's order of lookup.
image::Texture legacyTexture(TextureSearch& search, Target target);

/// The texture that an emitter of a JSON effect names.
image::Texture namedTexture(TextureSearch& search, std::size_t emitter);

}  // namespace fx::textures

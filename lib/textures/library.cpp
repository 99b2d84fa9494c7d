#include "textures/library.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "base/number.h"
#include "base/rules/reading.h"
#include "base/rules/texture.h"
#include "base/utf8.h"
#include "os/paths.h"
#include "render/drawn_fingerprint.h"
#include "textures/search.h"

namespace fx::textures {
namespace {

/// A legacy file that is drawn with its embedded image.
struct Embedder {
  project::InputFile file;
  std::uint64_t fingerprint = 0;
  Location name;
};

/// By their absolute paths.
using Embedders = std::map<std::string, Embedder>;

/// Cocos2d-x cached by name up to 3.6. Only a game's version tells those from the rest of their target.
bool cachesByName(Target target, const project::Game* game) {
  return traitsOf(target).cachesEmbeddedByName ||
         (game != nullptr && game->engine == project::Engine::Cocos2dx && game->version.size() > 1 &&
          game->version[0] == 3 && game->version[1] < 7 && target == game->target);
}

/// Where an embedded image is cached under its texture's name, whichever effect loads second shows the
/// other's.
NameClash clashBetween(std::string_view name, const Embedder& one, const Embedder& other) {
  Finding finding = fileFinding(rules::kTextureNameClash, one.file.path,
                                fmt::format("{} embeds a different image under the same name, {}, so both "
                                            "effects show the one that the game loads first",
                                            inQuotes(paths::fileName(other.file.absolute)), inQuotes(name)),
                                "give each image a textureFileName of its own");
  finding.location = one.name;
  finding.key = "textureFileName";
  return {one.file, std::move(finding)};
}

}  // namespace

struct TextureLibrary::State {
  State(os::Files& files, const project::Settings& settings, const project::Games& games,
        const project::AssetIndex& assetIndex)
      : sources(files, settings, games, assetIndex) {}

  void noteEmbedded(const project::InputFile& place, const EffectFile& file, const image::Texture& texture) {
    const Value* name = file.root().find("textureFileName");
    if (texture.source != image::Texture::Source::Embedded || name == nullptr || name->text.empty()) return;
    Embedder embedder{place, texture.fingerprint, locate(file.source(), name->span)};
    const std::scoped_lock lock(mutex);
    embedders[{paths::parent(place.absolute), std::string(paths::fileName(name->text))}].insert_or_assign(
        place.absolute, std::move(embedder));
  }

  /// Completes a texture that was found by what depends on its emitter.
  image::Texture asDrawn(image::Texture texture, const Effect& effect, std::size_t emitter) {
    const Look& look = effect.emitters[emitter].look;
    const auto [u, v, width, height] = look.subTexture;
    const std::string key =
        fmt::format("{} {} {} {} {} {} {} {} {} {}", texture.fingerprint, static_cast<int>(texture.storage),
                    look.blend.source, look.blend.destination, look.premultiplyTexture,
                    static_cast<int>(effect.colorSpace), u, v, width, height);
    texture.drawnFingerprint =
        *drawn.get(key, [&] { return render::drawnFingerprintOf(texture, look, effect.colorSpace); });
    return texture;
  }

  TextureSources sources;
  OnceCache<std::uint64_t> drawn;
  std::mutex mutex;
  /// By folder and texture name.
  std::map<std::pair<std::string, std::string>, Embedders> embedders;
};

TextureLibrary::TextureLibrary(os::Files& files, const project::Settings& settings,
                               const project::Games& games, const project::AssetIndex& assetIndex)
    : state_(std::make_unique<State>(files, settings, games, assetIndex)) {}

TextureLibrary::~TextureLibrary() = default;

std::vector<image::Texture> TextureLibrary::resolve(const project::InputFile& place, const EffectFile& file,
                                                    const ReadOptions& reading, Findings& findings) {
  std::vector<image::Texture> textures(file.effect ? file.effect->emitters.size() : 0);
  TextureSearch search(state_->sources, place, file, reading, findings);
  if (isLegacy(file.format)) {
    const image::Texture texture = legacyTexture(search);
    // A component's image is noted with its plist.
    if (cachesByName(reading.target, search.game()) && file.format != Format::Component)
      state_->noteEmbedded(place, file, texture);
    for (std::size_t i = 0; i < textures.size(); ++i) textures[i] = state_->asDrawn(texture, *file.effect, i);
    return textures;
  }
  for (std::size_t i = 0; i < textures.size(); ++i) {
    if (search.exhausted()) {
      search.report(rules::kLimitExceeded, formats::originOf(file, i, ParameterId::Texture),
                    fmt::format("the effect's textures take more than the limit of {}",
                                roughBytes(limits::kInflatedBytes)),
                    "use smaller images");
      break;
    }
    const bool hasMaterial = file.format == Format::Component3d;
    textures[i] =
        state_->asDrawn(hasMaterial ? materialTexture(search, i) : namedTexture(search, i), *file.effect, i);
  }
  return textures;
}

bool TextureLibrary::isLookedFor(const std::string& path) const {
  return state_->sources.folders.wasAskedFor(path);
}

std::vector<NameClash> TextureLibrary::nameClashes() const {
  const std::scoped_lock lock(state_->mutex);
  std::vector<NameClash> clashes;
  for (const auto& [place, group] : state_->embedders) {
    const Embedder& first = group.begin()->second;
    const auto rival = std::find_if(group.begin(), group.end(), [&](const auto& entry) {
      return entry.second.fingerprint != first.fingerprint;
    });
    if (rival == group.end()) continue;
    for (const auto& [path, embedder] : group) {
      const bool likeFirst = embedder.fingerprint == first.fingerprint;
      clashes.push_back(clashBetween(place.second, embedder, likeFirst ? rival->second : first));
    }
  }
  return clashes;
}

}  // namespace fx::textures

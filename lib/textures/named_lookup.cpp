// The textures of a JSON effect: relative files, and atlas keys.
#include <fmt/core.h>

#include <algorithm>

#include "base/rules/texture.h"
#include "base/utf8.h"
#include "os/paths.h"
#include "textures/search.h"

namespace fx::textures {
namespace {

/// What an atlas key may leave off the name of its image or frame: nothing, or an extension.
constexpr auto kKeyEndings = [] {
  std::array<std::string_view, image::kExtensions.size() + 1> endings{};
  std::copy(image::kExtensions.begin(), image::kExtensions.end(), endings.begin() + 1);
  return endings;
}();

image::Texture soundTexture(TextureSearch& search, const FoundImage& candidate,
                            const formats::Origin& origin) {
  search.checkImage(candidate, origin);
  return candidate.texture();
}

/// The place of `texture`, or of the `file` in it.
formats::Origin originOfName(const EffectFile& file, std::size_t emitter) {
  formats::Origin origin = formats::originOf(file, emitter, ParameterId::Texture);
  const Value* emitters = file.root().find("emitters");
  if (emitters == nullptr || emitter >= emitters->children.size()) return origin;
  const Value* texture = emitters->children[emitter].find("texture");
  if (const Value* name = texture == nullptr ? nullptr : texture->find("file")) origin.span = name->span;
  return origin;
}

image::Texture textureByFile(TextureSearch& search, const NamedTexture& naming) {
  const std::string slashed = paths::withSlashes(naming.name);
  const Located at = search.locateOnSearchPath(slashed, slashed);
  std::string better;
  if (at.found()) better = paths::isAbsolute(slashed) ? paths::relativeTo(at.path, search.folder()) : slashed;
  search.checkPath(naming, better);
  if (!at.found()) {
    search.reportMissing(naming, at);
    return {};
  }
  if (at.match == Located::Match::OtherCase) search.reportCase({slashed, naming.origin}, at.path);
  return soundTexture(search, search.loadFile(at.path), naming.origin);
}

Located imageForKey(const TextureSearch& search, const std::string& folder, std::string_view key) {
  Located best;
  for (const std::string_view ending : kKeyEndings) {
    // A bare key is a file's name only if it has an extension: a script may be called as the key is.
    if (ending.empty() && paths::extension(key).empty()) continue;
    Located at = search.locate(folder, std::string(key).append(ending));
    if (at.match > best.match) best = std::move(at);
  }
  return best;
}

/// A second frame of the same name matters only if it looks different.
void checkRivalFrame(TextureSearch& search, const NamedTexture& naming, const SpriteFrame& used,
                     const image::Texture& texture, const SpriteFrame& rival) {
  const Located at = search.locate(paths::parent(rival.describedIn), rival.imageName);
  if (!texture.image || at.match != Located::Match::Exact || search.exhausted()) return;
  const std::optional<FoundImage> other = search.loadFrame(rival, naming.origin);
  if (!other || !other->stored.image || image::looksAlike(*texture.image, *other->stored.image)) return;
  search.report(
      rules::kTextureNameClash, naming.origin,
      fmt::format("the atlas key {} is one image in {}, which is used, and another in {}",
                  inQuotes(naming.name), search.shown(used.describedIn), search.shown(rival.describedIn)),
      "a game that loads both sheets draws whichever came first; rename one frame");
}

std::optional<image::Texture> frameForKey(TextureSearch& search, const SpriteFrames& frames,
                                          const NamedTexture& naming) {
  for (const std::string_view ending : kKeyEndings) {
    const auto [first, last] = frames.equal_range(std::string(naming.name).append(ending));
    if (first == last) continue;
    const std::optional<FoundImage> candidate = search.loadFrame(first->second, naming.origin);
    const image::Texture texture =
        candidate ? soundTexture(search, *candidate, naming.origin) : image::Texture{};
    if (const auto second = std::next(first); second != last) {
      checkRivalFrame(search, naming, first->second, texture, second->second);
    }
    return texture;
  }
  return std::nullopt;
}

/// Folder by folder: an image, then a frame of a sheet. An image in the wrong case is the last resort, so
/// that it never hides an exact match further on.
image::Texture textureByKey(TextureSearch& search, const NamedTexture& naming) {
  search.checkPath(naming, "");
  const std::vector<std::string>& textureFolders = search.textureFolders();
  Located otherCase;
  for (std::size_t i = 0; i <= textureFolders.size(); ++i) {
    const std::string& folder = i == 0 ? search.folder() : textureFolders[i - 1];
    Located at = imageForKey(search, folder, naming.name);
    if (at.match == Located::Match::Exact)
      return soundTexture(search, search.loadFile(at.path), naming.origin);
    if (auto texture = frameForKey(search, search.sheetsIn(folder, i > 0), naming))
      return *std::move(texture);
    if (!otherCase.found()) otherCase = std::move(at);
  }
  if (otherCase.found()) {
    search.report(rules::kTextureCase, naming.origin,
                  fmt::format("the atlas key {} differs in case from its image {}", inQuotes(naming.name),
                              search.shown(otherCase.path)),
                  "spell the key as the file is spelt");
    return soundTexture(search, search.loadFile(otherCase.path), naming.origin);
  }
  search.report(rules::kAtlasKeyUnresolved, naming.origin,
                fmt::format("no image or sprite sheet beside the effect{} has the atlas key {}",
                            textureFolders.empty() ? "" : " or in a texture folder", inQuotes(naming.name)),
                "correct the key, or name the folder of its image or sheet with --textures");
  return {};
}

}  // namespace

image::Texture namedTexture(TextureSearch& search, std::size_t emitter) {
  const std::optional<Effect>& effect = search.file().effect;
  if (!effect) return {};
  const TextureName& texture = effect->emitters[emitter].look.texture;
  if (texture.kind == TextureName::Kind::None || texture.name.empty()) return {};
  const NamedTexture naming{texture.name, originOfName(search.file(), emitter)};
  return texture.kind == TextureName::Kind::File ? textureByFile(search, naming)
                                                 : textureByKey(search, naming);
}

}  // namespace fx::textures

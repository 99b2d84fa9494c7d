// The texture of a plist, pex or Designer JSON file: by asset id on Creator, then by file, then embedded.
#include <fmt/core.h>

#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "os/paths.h"
#include "textures/search.h"

namespace fx::textures {
namespace {

using image::Codec;

/// The table of formats in docs/textures.md. It comes from reading the engines' loaders.
bool targetReads(Target target, Codec codec, bool embedded) {
  const EngineTraits& engine = traitsOf(target);
  if (codec == Codec::Png || codec == Codec::Cgbi) return true;
  if (codec == Codec::Tiff) return engine.readsTiff;
  if (engine.usesSystemDecoders) return !embedded;
  if (codec == Codec::Bmp) return engine.readsBmp;
  return codec == Codec::Tga ? !embedded : codec != Codec::Gif;
}

class LegacyLookup {
 public:
  LegacyLookup(TextureSearch& search, Target target)
      : search_(search),
        target_(target),
        file_(member("textureFileName")),
        data_(member("textureImageData")),
        asset_(member("spriteFrameUuid")) {
    data_.name = trimmed(data_.name);
  }

  image::Texture texture() {
    if (traitsOf(target_).hasAssetIds && !asset_.name.empty()) {
      if (std::optional<image::Texture> texture = byAssetId()) return *std::move(texture);
    }
    const Located at = search_.locateOnSearchPath(nameBesideEffect(), file_.name);
    const std::string_view bareName = paths::fileName(file_.name);
    const bool isBeside =
        at.match == Located::Match::Exact && at.path == paths::join(search_.folder(), bareName);
    search_.checkPath(file_, isBeside ? bareName : "");
    if (!data_.name.empty()) return withEmbedded(at);
    if (!at.found()) return missing(at);
    if (at.match == Located::Match::OtherCase) search_.reportCase(file_, at.path);
    return checked(search_.loadFile(at.path), file_.origin);
  }

 private:
  NamedTexture member(std::string_view key) const {
    const Value* value = search_.file().root().find(key);
    if (value == nullptr) return {.origin = {.key = std::string(key)}};
    return {value->kind == Value::Kind::Null ? std::string_view() : value->text,
            {value->span, std::string(key)}};
  }

  /// Cocos2d-x and Axmol put the plist's folder in place of the name's own. The other readers keep it.
  std::string_view nameBesideEffect() const {
    const Format format = search_.file().format;
    const bool isPlist = format == Format::XmlPlist || format == Format::BinaryPlist;
    if ((!isPlist || traitsOf(target_).keepsTextureFolders) &&
        search_.locate(search_.folder(), file_.name).found()) {
      return file_.name;
    }
    if (isPlist && traitsOf(target_).keepsTextureFolders) return file_.name;
    return file_.name.substr(file_.name.rfind('/') + 1);
  }

  /// Why the target refuses a sound image; empty if it does not.
  std::string refusalOf(const FoundImage& candidate) const {
    const bool embedded = candidate.source == image::Texture::Source::Embedded;
    if (candidate.stored.fault) return "";
    if (candidate.stored.uncompressed) return "is not compressed with gzip or zlib, which engines require";
    if (embedded && search_.file().root().find(data_.origin.key)->kind == Value::Kind::Data) {
      return "is stored as <data>, but engines read only a <string>";
    }
    if (targetReads(target_, candidate.stored.codec, embedded)) return "";
    return fmt::format("is a {} image, which {} cannot read{}", image::kCodecNames.of(candidate.stored.codec),
                       kTargetNames.of(target_),
                       targetReads(target_, candidate.stored.codec, false) ? " unless it is a file" : "");
  }

  image::Texture checked(const FoundImage& candidate, const formats::Origin& origin) {
    if (const std::string refusal = refusalOf(candidate); !refusal.empty()) {
      search_.report(rules::kTextureUnsupported, origin,
                     fmt::format("{} {}", search_.described(candidate), refusal),
                     candidate.stored.image ? "export-plist writes the same pixels as a PNG that loads"
                                            : "save the image as a PNG");
    } else {
      search_.checkImage(candidate, origin);
    }
    return candidate.texture();
  }

  std::optional<image::Texture> byAssetId() {
    const SpriteFrame* frame = search_.findAsset(asset_.name);
    if (frame == nullptr) {
      search_.report(
          rules::kAssetIdUnresolved, asset_.origin,
          fmt::format("no .meta file of the project has the asset id {}", inQuotes(asset_.name)),
          "commit the image's .meta file; for an asset built into Creator, name its folder with --textures");
      return std::nullopt;
    }
    const std::optional<FoundImage> candidate = search_.loadFrame(*frame, asset_.origin);
    return candidate ? checked(*candidate, asset_.origin) : image::Texture{};
  }

  /// The engines draw a file that loads, and else the embedded image, so a missing file is no fault. Where
  /// both show the same, it does not matter which is drawn, and nothing is said of the choice.
  image::Texture withEmbedded(const Located& at) {
    const FoundImage embedded = search_.loadEmbedded(data_.name);
    if (!at.found()) return checked(embedded, data_.origin);
    const FoundImage file = search_.loadFile(at.path);
    const bool alike = file.stored.image && embedded.stored.image &&
                       (file.stored.fingerprint == embedded.stored.fingerprint ||
                        image::looksAlike(*file.stored.image, *embedded.stored.image));
    const std::string refusal = refusalOf(file);
    if (file.stored.fault && file.stored.fault->tooLarge) return checked(file, file_.origin);
    if (file.stored.fault || !refusal.empty()) {
      if (!alike) {
        search_.report(
            rules::kTextureTwoSources, file_.origin,
            fmt::format("the embedded image is drawn, because {} {}", search_.described(file),
                        file.stored.fault ? "cannot be loaded: " + file.stored.fault->message : refusal),
            "replace that file, or remove it");
      }
      image::Texture drawn = checked(embedded, data_.origin);
      if (file.stored.fault && !drawn.unreadable) drawn.unreadable = file.stored.fingerprint;
      return drawn;
    }
    // A phone does not find the file, and falls back on the embedded image.
    if (at.match == Located::Match::OtherCase) {
      if (!alike) reportCaseWithFallback(at, embedded);
      return checked(embedded, data_.origin);
    }
    if (!alike && (file.stored.image || embedded.stored.fault)) reportTwoSources(file, embedded);
    return checked(file, file_.origin);
  }

  /// Something is still drawn, so it is only a warning. Mending the name would swap the image.
  void reportCaseWithFallback(const Located& at, const FoundImage& embedded) {
    Finding& finding = search_.reportCase(file_, at.path);
    if (embedded.stored.fault) return;
    finding.severity = Severity::Warning;
    finding.message += ", and draw the embedded image, which differs";
    if (finding.fix) finding.fix->keepsLook = false;
  }

  void reportTwoSources(const FoundImage& file, const FoundImage& embedded) {
    const std::optional<image::DecodeError>& fault = embedded.stored.fault;
    search_.report(rules::kTextureTwoSources, file_.origin,
                   fmt::format("{} draws the file {}, but cocos2d-html5 takes the embedded image, which {}",
                               kTargetNames.of(target_), search_.shown(file.path),
                               fault ? "cannot be loaded: " + fault->message : "looks different"),
                   fault ? "remove textureImageData"
                         : "remove textureImageData to keep the file, or change textureFileName to keep the "
                           "embedded image");
  }

  /// Looks where the author seems to have meant. The finding stands, but pictures and baselines get that
  /// image.
  image::Texture missing(const Located& at) {
    if (const std::string slashed = paths::withSlashes(file_.name); slashed != file_.name) {
      const Located near = search_.locateOnSearchPath(slashed, paths::fileName(slashed));
      const Located bare = search_.locate(search_.folder(), paths::fileName(slashed));
      if (near.found() || bare.found()) {
        return search_.reportMissing(file_, near.found() ? near : bare,
                                     "engines do not split it at backslashes");
      }
    } else if (const Located near = search_.locate(search_.folder(), file_.name); near.found()) {
      return search_.reportMissing(file_, near,
                                   "the engine drops the name's folders, and looks beside the plist");
    }
    if (!asset_.name.empty()) return onlyAssetId();
    if (!file_.name.empty()) return search_.reportMissing(file_, at, "");
    search_.report(
        rules::kTextureMissing, file_.origin, "the effect names no texture, and embeds none",
        "set textureFileName; if the game sets the texture from code, waive this rule for the file");
    return {};
  }

  image::Texture onlyAssetId() {
    const bool creator = traitsOf(target_).hasAssetIds;
    search_.report(rules::kTextureMissing, asset_.origin,
                   creator ? "there is no texture file or embedded image in place of the unknown asset id"
                           : fmt::format("the only texture is a Creator asset id, which {} does not read",
                                         kTargetNames.of(target_)),
                   creator ? "assign the sprite frame again in Creator"
                           : "check this file with --target creator-3, or set textureFileName");
    const SpriteFrame* frame = search_.findAsset(asset_.name);
    const std::optional<FoundImage> meant = frame ? search_.loadFrame(*frame, asset_.origin) : std::nullopt;
    return meant ? meant->texture() : image::Texture{};
  }

  TextureSearch& search_;
  Target target_;
  NamedTexture file_;
  NamedTexture data_;
  NamedTexture asset_;
};

}  // namespace

image::Texture legacyTexture(TextureSearch& search, Target target) {
  return LegacyLookup(search, target).texture();
}

}  // namespace fx::textures

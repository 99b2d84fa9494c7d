// The texture of a plist, pex, Designer JSON file or component. docs/reference/textures.md has each engine's
// order of lookup.
#include <fmt/core.h>

#include <algorithm>

#include "base/fingerprint.h"
#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/creator/particles_3d.h"
#include "os/paths.h"
#include "project/built_in_assets.h"
#include "render/material.h"
#include "textures/search.h"

namespace fx::textures {
namespace {

using image::Codec;
using Source = image::Texture::Source;

/// Creator's own images are not ours to ship. Those for particles are soft dots, and the rest mostly boxes.
image::Texture standInFor(std::string_view name) {
  static const auto kDot = std::make_shared<const image::Image>(render::pixelsOf({}));
  static const auto kBox =
      std::make_shared<const image::Image>(image::Image{2, 2, std::vector<std::uint8_t>(16, 255)});
  const std::string plain = lowerCase(name);
  return {.source = Source::BuiltIn,
          .image = plain == "atom" || plain == "default-particle" ? kDot : kBox,
          .fingerprint = fingerprint("built into Creator: " + plain)};
}

/// The decoder that Cocos2d-x 2 picks for a path, if the path decides.
std::optional<Codec> codecByName(const std::string& path) {
  const std::string ending = paths::extension(path);
  if (ending == ".png") return Codec::Png;
  if (ending == ".jpg" || ending == ".jpeg") return Codec::Jpeg;
  return ending == ".tif" || ending == ".tiff" ? std::optional(Codec::Tiff) : std::nullopt;
}

class LegacyLookup {
 public:
  explicit LegacyLookup(TextureSearch& search)
      : search_(search),
        engine_(search.engine()),
        format_(search.file().format),
        file_(member("textureFileName")),
        data_(member("textureImageData")),
        asset_(member("spriteFrameUuid")) {
    data_.name = trimmed(data_.name);
    // The first Creators wrote the image's own id.
    if (asset_.name.empty() && engine_.hasAssetIds && !engine_.importsOneTexture && search.corrected())
      asset_ = member("textureUuid");
  }

  image::Texture texture() {
    if (isIn(project::Engine::Solar2D) && format_ == Format::DesignerJson) return bySolar2d();
    if (engine_.importsOneTexture && isPlist() && search_.corrected()) return byImporter();
    if (engine_.hasAssetIds && !asset_.name.empty()) {
      if (std::optional<image::Texture> texture = byAssetId()) return *std::move(texture);
    }
    Located at = search_.locateOnSearchPath(nameBesideEffect(), file_.name);
    if (!at.found()) {
      if (Located other = onGamesSearchPaths(); other.found()) at = std::move(other);
    }
    checkName(at);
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

  bool isPlist() const { return format_ != Format::Pex && format_ != Format::DesignerJson; }
  bool isIn(project::Engine engine) const {
    return search_.game() != nullptr && search_.game()->engine == engine;
  }
  std::string_view lastPart() const { return file_.name.substr(file_.name.rfind('/') + 1); }

  void checkName(const Located& at) {
    const std::string_view bareName = paths::fileName(file_.name);
    const bool isBeside =
        at.match == Located::Match::Exact && at.path == paths::join(search_.folder(), bareName);
    search_.checkPath(file_, isBeside ? bareName : "", !data_.name.empty() && !at.found());
  }

  /// Cocos2d-x and Axmol put the plist's folder in place of the name's own. The other readers may keep it.
  std::string_view nameBesideEffect() const {
    if (isPlist() && !engine_.keepsTextureFolders) return lastPart();
    const bool asWritten =
        (isPlist() && !search_.corrected()) || search_.locate(search_.folder(), file_.name).found();
    return asWritten ? file_.name : lastPart();
  }

  /// The engine puts the folders by which the game named the plist before the image's name, and tries that on
  /// every search path. The paths that code adds are a guess, so they never outrank an embedded image.
  Located onGamesSearchPaths() const {
    if (engine_.hasAssetIds || file_.name.empty() ||
        !(isIn(project::Engine::Cocos2dx) || isIn(project::Engine::Axmol)))
      return {};
    const GameCode code = data_.name.empty() ? search_.gameCode() : GameCode{search_.game()->resourceFolders};
    Located best;
    const auto look = [&](const std::string& folder, const std::string& name) {
      if (Located at = search_.locate(folder, name); at.found() && at.match > best.match)
        best = std::move(at);
    };
    for (const std::string& start : code.searchPaths) {
      if (!paths::isInside(search_.folder(), start)) continue;
      std::string name(engine_.decodesByName ? lastPart() : file_.name);
      if (start != search_.folder())
        name = fmt::format("{}/{}", paths::relativeTo(search_.folder(), start), lastPart());
      for (const std::string& folder : code.searchPaths) look(folder, name);
    }
    for (const std::string& folder : code.resolutionFolders) {
      if (paths::parent(folder) == search_.folder()) look(folder, std::string(lastPart()));
    }
    return best;
  }

  /// The table of formats in docs/reference/textures.md. It comes from reading the engines' loaders.
  bool targetReads(Codec codec, bool embedded) const {
    if (codec == Codec::Png || codec == Codec::Cgbi) return true;
    if (codec == Codec::Tiff) return engine_.readsTiff;
    if (engine_.usesSystemDecoders) return !embedded;
    if (codec == Codec::Bmp) return engine_.readsBmp;
    if (codec == Codec::Tga) return engine_.readsTga && (!embedded || search_.corrected());
    return codec == Codec::Jpeg || (codec != Codec::Gif && !(embedded && engine_.decodesByName));
  }

  /// What about the image is too much for the reader that the target gives it to.
  image::Oddity oddityOf(const FoundImage& candidate) const {
    const bool ownReader = engine_.usesSystemDecoders ? candidate.source == Source::Embedded
                                                      : candidate.stored.codec == Codec::Tga;
    return ownReader && search_.corrected() ? candidate.stored.oddity : image::Oddity{};
  }

  /// Why the target refuses a sound image; empty if it does not.
  std::string refusalOf(const FoundImage& candidate) const {
    const bool embedded = candidate.source == Source::Embedded;
    const Codec codec = candidate.stored.codec;
    if (candidate.stored.fault) return "";
    if (candidate.stored.uncompressed) return "is not compressed with gzip or zlib, which engines require";
    if (embedded && search_.file().root().find(data_.origin.key)->kind == Value::Kind::Data) {
      return "is stored as <data>, but engines read only a <string>";
    }
    const image::Oddity oddity = oddityOf(candidate);
    if (targetReads(codec, embedded) && (oddity.what.empty() || oddity.losesOnlyAlpha)) return "";
    return fmt::format(
        "is {}, which {} cannot read{}",
        targetReads(codec, embedded) ? std::string(oddity.what)
                                     : fmt::format("a {} image", image::kCodecNames.of(codec)),
        search_.targetName(),
        embedded && codec != Codec::Tga && targetReads(codec, false) ? " unless it is a file" : "");
  }

  /// How an image that loads still goes wrong on the target; empty if it does not.
  std::string doubtOf(const FoundImage& candidate) const {
    if (const image::Oddity oddity = oddityOf(candidate); oddity.losesOnlyAlpha)
      return fmt::format("is {}, which {} draws opaque unless it is a file", oddity.what,
                         search_.targetName());
    const Codec codec = candidate.stored.codec;
    if (!engine_.decodesByName || !candidate.stored.image || codec == Codec::Cgbi ||
        codecByName(candidate.path).value_or(codec) == codec)
      return "";
    return fmt::format("is a {} image under another ending, which {} loads on iOS and macOS only",
                       image::kCodecNames.of(codec), search_.targetName());
  }

  image::Texture checked(const FoundImage& candidate, const formats::Origin& origin) {
    const std::string refusal = refusalOf(candidate);
    if (const std::string fault = refusal.empty() ? doubtOf(candidate) : refusal; !fault.empty()) {
      Finding& finding = search_.report(
          rules::kTextureUnsupported, origin, fmt::format("{} {}", search_.described(candidate), fault),
          candidate.stored.image ? "export-plist writes the same pixels as a PNG that loads"
                                 : "save the image as a PNG");
      if (refusal.empty()) finding.severity = Severity::Warning;
    } else {
      search_.checkImage(candidate, origin);
    }
    return candidate.texture();
  }

  std::optional<image::Texture> byAssetId() {
    if (const std::optional<SpriteFrame> frame = search_.findAsset(asset_.name)) {
      const std::optional<FoundImage> candidate = search_.loadFrame(*frame, asset_.origin);
      return candidate ? checked(*candidate, asset_.origin) : image::Texture{};
    }
    if (std::optional<image::Texture> standIn = builtIn()) return standIn;
    search_.report(rules::kAssetIdUnresolved, asset_.origin,
                   fmt::format("no .meta file of the project has the asset id {}", inQuotes(asset_.name)),
                   "commit the image's .meta file, or assign the sprite frame again");
    return std::nullopt;
  }

  std::optional<image::Texture> builtIn() const {
    const std::optional<project::BuiltInAsset> asset = project::builtInAsset(asset_.name);
    if (!asset || asset->kind != project::BuiltInAsset::Kind::Image || !search_.corrected())
      return std::nullopt;
    return standInFor(asset->name);
  }

  /// The importer of Creator 3 keeps one source and deletes the other keys, so nothing is fallen back on.
  image::Texture byImporter() {
    // On Windows it splits a name at backslashes too.
    const std::string slashed = paths::withSlashes(file_.name);
    const Located at = search_.locate(search_.folder(), slashed.substr(slashed.rfind('/') + 1));
    if (!data_.name.empty()) {
      const FoundImage embedded = search_.loadEmbedded(data_.name);
      if (at.found() && embedded.stored.image) {
        if (const FoundImage file = search_.loadFile(at.path);
            file.stored.image && !areAlike(file, embedded)) {
          search_.report(
              rules::kTextureTwoSources, file_.origin,
              fmt::format("{} draws the embedded image, and not the file {}, which looks different",
                          search_.targetName(), search_.shown(file.path)),
              "remove textureImageData to use the file, or textureFileName to keep the embedded image");
        }
      }
      return checked(embedded, data_.origin);
    }
    if (!asset_.name.empty()) {
      if (std::optional<image::Texture> texture = byAssetId()) return *std::move(texture);
      if (!at.found()) return onlyAssetId();
      // Away from its project, the file beside it is our best guess at what the id stands for.
      if (isIn(project::Engine::Creator)) {
        return search_.reportMisplaced(file_, at,
                                       "Creator's importer drops the name in favour of the unknown asset id",
                                       "remove spriteFrameUuid to use it");
      }
    }
    checkName(at);
    if (at.match == Located::Match::OtherCase) search_.reportCase(file_, at.path);
    if (at.found()) return checked(search_.loadTrimmed(at.path), file_.origin);
    const Located meant = search_.locateOnSearchPath(slashed, paths::fileName(slashed));
    if (!meant.found()) return missing(at);
    return search_.reportMisplaced(file_, meant, "Creator's importer looks for it only beside the plist");
  }

  /// Solar2D takes the name from the project's root, unless the game's code has changed it.
  image::Texture bySolar2d() {
    Located at = search_.locate(search_.game()->root, file_.name);
    if (!at.found()) {
      at = search_.locateOnSearchPath(nameBesideEffect(), file_.name);
      const bool byCode = search_.gameCode().setsTextureNames;
      if (!at.found()) at = search_.locateAnywhere(lastPart());
      if (!at.found()) return missingOnSolar2d(byCode);
      const auto holdsIt = [&](const std::string& folder) { return paths::isInside(at.path, folder); };
      if (!byCode && std::ranges::none_of(search_.textureFolders(), holdsIt)) {
        return search_.reportMisplaced(file_, at, "Solar2D looks for it from the project's root",
                                       "write " + inQuotes(paths::relativeTo(at.path, search_.game()->root)));
      }
    }
    search_.checkPath(file_, "");
    if (at.match == Located::Match::OtherCase) search_.reportCase(file_, at.path);
    const FoundImage file = search_.loadFile(at.path);
    search_.checkImage(file, file_.origin);
    return file.texture();
  }

  image::Texture missingOnSolar2d(bool mayBeSetByCode) {
    Finding& finding = search_.report(
        rules::kTextureMissing, file_.origin,
        fmt::format("{}{}",
                    file_.name.empty()
                        ? "the effect names no texture"
                        : fmt::format("the texture {} is not in the project", inQuotes(file_.name)),
                    data_.name.empty() ? "" : ", and Solar2D never reads the embedded image"),
        "put the image beside main.lua, and name it in textureFileName");
    if (mayBeSetByCode) finding.severity = Severity::Warning;
    return data_.name.empty() ? image::Texture{} : search_.loadEmbedded(data_.name).texture();
  }

  /// Designer JSON is written for other engines too, and those have yCoordFlipped 1. A file without that key
  /// needs another sign, unless it names no image that a project could have.
  bool isMadeForSolar2d() const {
    const std::string_view flip = member("yCoordFlipped").name;
    const bool hasOtherSign = file_.name.empty() || !member("absolutePosition").name.empty();
    return format_ == Format::DesignerJson && search_.game() == nullptr &&
           (flip.empty() ? hasOtherSign : flip.starts_with('-'));
  }

  static bool areAlike(const FoundImage& one, const FoundImage& other) {
    return one.stored.image && other.stored.image &&
           (one.stored.fingerprint == other.stored.fingerprint ||
            image::looksAlike(*one.stored.image, *other.stored.image));
  }

  /// The engines draw a file that loads, and else the embedded image, so a missing file is no fault. Where
  /// both show the same, it does not matter which is drawn, and nothing is said of the choice.
  image::Texture withEmbedded(const Located& at) {
    const FoundImage embedded = search_.loadEmbedded(data_.name);
    if (!at.found()) {
      if (isMadeForSolar2d()) {
        search_
            .report(rules::kTextureUnsupported, data_.origin,
                    "the only texture is the embedded image, which Solar2D never reads",
                    "save the image as a file, and name it in textureFileName")
            .severity = Severity::Warning;
      }
      return checked(embedded, data_.origin);
    }
    const FoundImage file = search_.loadFile(at.path);
    const bool alike = areAlike(file, embedded);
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
    // Where the file fails to load, the embedded image takes its place.
    return alike && !doubtOf(file).empty() ? file.texture() : checked(file, file_.origin);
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
                   fmt::format("{} the embedded image, which {}",
                               engine_.hasAssetIds && isPlist()
                                   ? fmt::format("{} keeps either the file {} or", search_.targetName(),
                                                 search_.shown(file.path))
                                   : fmt::format("{} draws the file {}, and not", search_.targetName(),
                                                 search_.shown(file.path)),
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
        return search_.reportMisplaced(file_, near.found() ? near : bare,
                                       "engines do not split it at backslashes");
      }
    } else if (const Located near = search_.locate(search_.folder(), file_.name); near.found()) {
      return search_.reportMisplaced(file_, near,
                                     "the engine drops the name's folders, and looks beside the plist");
    }
    if (!asset_.name.empty()) return onlyAssetId();
    Finding& finding = !file_.name.empty()
                           ? search_.reportMissing(file_, at)
                           : search_.report(rules::kTextureMissing, file_.origin,
                                            "the effect names no texture, and embeds none",
                                            "set textureFileName; if the game sets the texture from code, "
                                            "waive this rule for the file");
    if (format_ == Format::Pex) {
      finding.severity = file_.name.empty() ? Severity::Note : Severity::Warning;
      finding.message += "; Starling takes it from the game's code, but fxgate draws a soft dot";
      if (file_.name.empty())
        finding.help = "name the image in a texture element, for pictures and baselines";
    }
    return {};
  }

  image::Texture onlyAssetId() {
    const bool creator = engine_.hasAssetIds;
    search_.report(rules::kTextureMissing, asset_.origin,
                   creator ? "there is no texture file or embedded image in place of the unknown asset id"
                           : fmt::format("the only texture is a Creator asset id, which {} does not read",
                                         search_.targetName()),
                   creator ? "assign the sprite frame again in Creator"
                           : "check this file with --target creator-3, or set textureFileName");
    const std::optional<SpriteFrame> frame = search_.findAsset(asset_.name);
    const std::optional<FoundImage> meant = frame ? search_.loadFrame(*frame, asset_.origin) : std::nullopt;
    return meant ? meant->texture() : builtIn().value_or(image::Texture{});
  }

  TextureSearch& search_;
  const EngineTraits& engine_;
  Format format_;
  NamedTexture file_;
  NamedTexture data_;
  NamedTexture asset_;
};

}  // namespace

image::Texture legacyTexture(TextureSearch& search) {
  return LegacyLookup(search).texture();
}

image::Texture materialTexture(TextureSearch& search, std::size_t emitter) {
  const Value& id = *search.file().root().find("emitters")->children[emitter].find(creator::kTextureIdKey);
  const formats::Origin origin{id.span, fmt::format("_materials[{}]", emitter)};
  if (id.text.empty()) return {};
  if (id.text == creator::kGreyTexture) {
    static const auto kGrey = std::make_shared<const image::Image>(image::Image{1, 1, {119, 119, 119, 255}});
    return {
        .source = Source::BuiltIn, .image = kGrey, .fingerprint = fingerprint("built into Creator: grey")};
  }
  if (const std::optional<project::BuiltInAsset> asset = project::builtInAsset(id.text))
    return standInFor(asset->name);
  // One that is no image file, such as a picture within a model, is drawn as the dot.
  const std::optional<SpriteFrame> frame = search.findAsset(id.text);
  if (!frame) {
    search.report(
        rules::kTextureUnchecked, origin,
        fmt::format("its texture {} is no image file, so fxgate draws a soft dot", inQuotes(id.text)));
  }
  const std::optional<FoundImage> found = frame ? search.loadFrame(*frame, origin) : std::nullopt;
  if (!found) return {};
  search.checkImage(*found, origin);
  return found->texture();
}

}  // namespace fx::textures

#include "textures/search.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/reading.h"
#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "os/paths.h"

namespace fx::textures {
namespace {

constexpr std::size_t kLongestShownPath = 120;
constexpr const char* kSpriteFrameSuffix = "@f9941";

/// `name` with the case that the same parts have in `path`.
std::string spelledAs(std::string_view name, std::string_view path) {
  const std::vector<std::string_view> actual = split(path, '/');
  std::vector<std::string_view> parts = split(name, '/');
  for (std::size_t back = 1; back <= std::min(parts.size(), actual.size()); ++back) {
    std::string_view& part = parts[parts.size() - back];
    if (lowerCase(part) == lowerCase(actual[actual.size() - back])) part = actual[actual.size() - back];
  }
  std::string spelled;
  for (const std::string_view part : parts) spelled.append(part) += '/';
  spelled.pop_back();
  return spelled;
}

/// The flag that lets a folder be read. One that a shell would take for more than a word is left unnamed.
std::string flagFor(const std::string& way) {
  const bool plain =
      way.size() <= kLongestShownPath && !way.starts_with('-') &&
      lowerCase(way).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789./:_- ") == std::string::npos;
  if (!plain) return "name its folder with --textures";
  return "pass --textures " + (way.find(' ') == std::string::npos ? way : '"' + way + '"');
}

}  // namespace

image::Texture FoundImage::texture() const {
  return stored.fault ? image::Texture{.unreadable = stored.fingerprint}
                      : image::Texture{source,         path, stored.image, stored.fingerprint,
                                       stored.storage, 0,    std::nullopt, stored.lacksAlpha};
}

TextureSearch::TextureSearch(TextureSources& sources, const project::InputFile& place, const EffectFile& file,
                             const ReadOptions& reading, Findings& findings)
    : sources_(sources),
      file_(file),
      reading_(reading),
      place_(place),
      reporter_(file.source(), findings),
      folder_(paths::parent(place.absolute)),
      named_(place.namedFolder()) {
  if (!corrected()) place_.game = nullptr;
  if (game() != nullptr && paths::isInside(named_, game()->root)) named_ = game()->root;
}

const GameCode& TextureSearch::gameCode() const {
  return *sources_.code.get(
      game()->root, [&] { return readGameCode(sources_.files, sources_.settings, sources_.games, *game()); });
}

Located TextureSearch::locate(const std::string& folder, std::string_view name) const {
  return name.empty() ? Located{} : sources_.folders.locate(folder, name, named_);
}

Located TextureSearch::locateOnSearchPath(std::string_view beside, std::string_view name) const {
  Located best = locate(folder_, beside);
  for (const std::string& folder : textureFolders()) {
    for (const std::string_view spelling : {name, beside}) {
      if (best.match == Located::Match::Exact) return best;
      if (Located other = locate(folder, spelling); other.found() && other.match > best.match)
        best = std::move(other);
    }
  }
  return best;
}

Located TextureSearch::locateAnywhere(std::string_view name) const {
  if (name.empty()) return {};
  for (std::string& path : sources_.folders.filesIn(game()->root, lowerCase(name), true)) {
    if (paths::fileName(path) == name) return {Located::Match::Exact, std::move(path)};
  }
  return {};
}

/// This cache has no budget and drops nothing, so the reference stays valid. The same goes for the others.
const SpriteFrames& TextureSearch::sheetsIn(const std::string& folder, bool deep) const {
  return *sources_.sheets.get(folder + (deep ? "/**" : "/*"), [&] {
    return readSpriteSheets(sources_.files, sources_.folders.filesIn(folder, ".plist", deep));
  });
}

const SpriteFrames& TextureSearch::describedBeside(const std::string& asset) const {
  return *sources_.assets.get(asset, [&] { return readAssetIds(sources_.files, asset + ".meta"); });
}

std::optional<SpriteFrame> TextureSearch::frameWithId(std::string_view id) const {
  const std::string asset = sources_.assetIndex.find(place_, id);
  if (asset.empty()) return std::nullopt;
  const SpriteFrames& frames = describedBeside(asset);
  const auto [first, last] = frames.equal_range(id);
  return first != last ? std::optional(first->second) : std::nullopt;
}

std::optional<SpriteFrame> TextureSearch::findAsset(std::string_view id) const {
  const std::string wanted = corrected() ? project::unpackedUuid(id) : std::string(id);
  // The importer of Creator 3 takes an image's own uuid for that of its sprite frame.
  std::optional<SpriteFrame> frame = corrected() ? frameWithId(wanted + kSpriteFrameSuffix) : std::nullopt;
  if (!frame) frame = frameWithId(wanted);
  if (!frame || frame->imageId.empty()) return frame;
  const std::optional<SpriteFrame> sheet = frameWithId(frame->imageId);
  if (!sheet || !sheet->imageId.empty()) return std::nullopt;
  frame->describedIn = sheet->describedIn;
  frame->imageName = sheet->imageName;
  return frame;
}

StoredImage TextureSearch::asLoaded(const StoredImage& stored) const {
  if (!corrected() && stored.ofBytes != 0) return {.codec = stored.codec, .fingerprint = stored.ofBytes};
  // Solar2D premultiplies every image.
  const bool cocos2dx =
      engine().premultipliesTextures && (game() == nullptr || game()->engine != project::Engine::Solar2D);
  StoredImage loaded = cocos2dx && corrected() ? sources_.images.asCocos2dxLoads(stored) : stored;
  using image::Storage;
  if (loaded.storage == Storage::Unmarked && !(cocos2dx && corrected()))
    loaded.storage = Storage::Premultiplied;
  if ((loaded.storage == Storage::Straight && !cocos2dx) ||
      (loaded.storage == Storage::Grey && !(cocos2dx && engine().leavesGreyStraight)))
    loaded.storage = Storage::Color;
  return loaded;
}

FoundImage TextureSearch::loadFile(const std::string& path) {
  return counted({image::Texture::Source::File, path, asLoaded(sources_.images.fromFile(path))});
}

FoundImage TextureSearch::loadEmbedded(std::string_view text) {
  return counted({image::Texture::Source::Embedded, "", asLoaded(sources_.images.fromEmbedded(text))});
}

FoundImage TextureSearch::loadTrimmed(const std::string& path) {
  FoundImage whole = loadFile(path);
  const Located meta = locate(paths::parent(path), std::string(paths::fileName(path)) + ".meta");
  if (!whole.stored.image || meta.match != Located::Match::Exact) return whole;
  for (const auto& [id, frame] : describedBeside(path)) {
    if (!id.ends_with(kSpriteFrameSuffix) || frame.area == image::Rect{}) continue;
    StoredImage part = sources_.images.frameOf(whole.stored, frame);
    // A frame that does not fit is from an earlier image, and the editor will trim this one anew.
    if (!part.fault) return counted({image::Texture::Source::SheetFrame, path, std::move(part)});
  }
  return whole;
}

std::optional<FoundImage> TextureSearch::loadFrame(const SpriteFrame& frame, const formats::Origin& origin) {
  const Located at = locate(paths::parent(frame.describedIn), frame.imageName);
  if (at.match != Located::Match::Exact) {
    report(at.found() ? rules::kTextureCase : rules::kTextureMissing, origin,
           fmt::format("{} needs the image {}, {}", shown(frame.describedIn), inQuotes(frame.imageName),
                       at.found() ? "but the file is called " + shown(at.path) : "which is not there"));
  }
  if (!at.found()) return std::nullopt;
  const bool isMeta = paths::extension(frame.describedIn) == ".meta";
  FoundImage sheet = loadFile(at.path);
  if (sheet.stored.fault || (isMeta && frame.area == image::Rect{})) return sheet;
  return counted({image::Texture::Source::SheetFrame, isMeta ? at.path : frame.describedIn,
                  sources_.images.frameOf(sheet.stored, frame)});
}

/// Counts toward `exhausted`. An image that several emitters share is held once, so it counts once.
FoundImage TextureSearch::counted(FoundImage candidate) {
  const StoredImage& stored = candidate.stored;
  if (stored.image && loaded_.insert(stored.origin).second) loadedBytes_ += stored.image->rgba.size();
  return candidate;
}

Finding& TextureSearch::report(const Rule& rule, const formats::Origin& origin, std::string message,
                               std::string help) {
  return reporter_.add(rule, origin.span, origin.key, std::move(message), std::move(help));
}

void TextureSearch::checkImage(const FoundImage& candidate, const formats::Origin& origin) {
  const StoredImage& stored = candidate.stored;
  if (stored.fault && stored.fault->tooLarge) {
    report(rules::kLimitExceeded, origin,
           fmt::format("{} is too large: {}", described(candidate), stored.fault->message),
           "use a smaller image");
  } else if (stored.fault) {
    report(rules::kTextureCorrupt, origin,
           fmt::format("{} cannot be loaded: {}", described(candidate), stored.fault->message),
           "replace it with an undamaged copy of the image");
  } else if (stored.codec == image::Codec::Cgbi) {
    report(rules::kTextureCgbi, origin,
           fmt::format("{} is a CgBI PNG from an iOS app, which only Apple's devices read",
                       described(candidate)),
           "use the original image, or let export-plist write a standard PNG");
  } else if (!stored.image) {
    report(rules::kTextureUnchecked, origin,
           fmt::format("{} is a {} image, whose pixels fxgate does not check", described(candidate),
                       image::kCodecNames.of(stored.codec)));
  }
}

void TextureSearch::checkPath(const NamedTexture& naming, std::string_view better, bool drawsEmbedded) {
  const bool absolute = paths::isAbsolute(paths::withSlashes(naming.name));
  if (!absolute && naming.name.find('\\') == std::string_view::npos) return;
  Finding& finding = report(rules::kTexturePath, naming.origin,
                            fmt::format("the texture name {} {}", inQuotes(naming.name, kLongestShownPath),
                                        absolute ? "is an absolute path, which exists on one machine only"
                                                 : "has backslashes, which separate folders on Windows only"),
                            better.empty() ? "write the bare file name, and keep the image beside the effect"
                                           : "write " + inQuotes(better, kLongestShownPath));
  offerName(finding, naming, better);
  // Editors leave the path of their own template there.
  if (!absolute || !drawsEmbedded) return;
  finding.severity = Severity::Note;
  finding.message += "; players see the embedded image";
}

Finding& TextureSearch::reportCase(const NamedTexture& naming, const std::string& path) {
  const std::string better = spelledAs(naming.name, path);
  Finding& finding = report(rules::kTextureCase, naming.origin,
                            fmt::format("the texture is named {}, but the file is {}: {}",
                                        inQuotes(naming.name, kLongestShownPath), shown(path),
                                        engine().importsOneTexture && isLegacy(file().format)
                                            ? "Creator's importer cannot be relied on to find it"
                                            : "Windows and macOS find it, phones do not"),
                            "write " + inQuotes(better, kLongestShownPath));
  offerName(finding, naming, better);
  return finding;
}

image::Texture TextureSearch::reportMisplaced(const NamedTexture& naming, const Located& meant,
                                              std::string_view cause, std::string_view remedy) {
  report(rules::kTextureMissing, naming.origin,
         fmt::format("the texture {} is not found: {}", inQuotes(naming.name, kLongestShownPath), cause),
         fmt::format("it lies at {}; {}", shown(meant.path), remedy));
  return loadFile(meant.path).texture();
}

Finding& TextureSearch::reportMissing(const NamedTexture& naming, const Located& missed) {
  const std::string name = inQuotes(naming.name, kLongestShownPath);
  const std::string wanted = paths::join(folder_, paths::withSlashes(naming.name));
  const bool outside = missed.match == Located::Match::Outside;
  const bool legacy = isLegacy(file().format);
  const bool onlyBeside = legacy && engine().importsOneTexture;
  std::string help = outside && sources_.folders.areaOf(wanted, named_).empty()
                         ? flagFor(sources_.files.shown(paths::parent(wanted)))
                         : sources_.folders.helpForMissing(missed);
  if (help.empty())
    help = fmt::format("put the image beside the effect{}",
                       onlyBeside ? "" : ", or name its folder with --textures");
  return report(
      rules::kTextureMissing, naming.origin,
      outside
          ? fmt::format("the texture {} leads out of the project and its texture folders, so it is not read",
                        name)
          : fmt::format("the texture {} is not beside the effect{}{}", name,
                        textureFolders().empty() || onlyBeside ? "" : " or in a texture folder",
                        legacy ? ", and no image is embedded" : ""),
      std::move(help));
}

void TextureSearch::offerName(Finding& finding, const NamedTexture& naming, std::string_view better) const {
  // Only where no escape is involved, and nothing but the name is replaced.
  const Span span = naming.origin.span;
  if (better.empty() || better == naming.name || file().source().encoding == Encoding::Binary) return;
  if (better.find_first_of("\"'\\&<>") != std::string_view::npos) return;
  const std::string_view written = file().source().at(span);
  const bool isJson = !isLegacy(file().format) || file().format == Format::DesignerJson;
  if (isJson ? !written.starts_with('"') : written != naming.name) return;
  finding.fix = Fix{span, isJson ? fmt::format("\"{}\"", better) : std::string(better), true};
}

std::string TextureSearch::shown(const std::string& path) const {
  return inQuotes(paths::relativeTo(path, folder_), kLongestShownPath);
}

std::string TextureSearch::described(const FoundImage& candidate) const {
  if (candidate.source == image::Texture::Source::Embedded) return "the embedded image";
  return (candidate.source == image::Texture::Source::File ? "the texture " : "the sprite sheet ") +
         shown(candidate.path);
}

}  // namespace fx::textures

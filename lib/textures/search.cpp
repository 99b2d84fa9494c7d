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
                      : image::Texture{source, path, stored.image, stored.fingerprint, stored.storage};
}

TextureSearch::TextureSearch(TextureSources& sources, const project::InputFile& place, const EffectFile& file,
                             Findings& findings)
    : sources_(sources),
      file_(file),
      reporter_(file.source(), findings),
      folder_(paths::parent(place.absolute)),
      named_(place.namedFolder()) {}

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

/// This cache has no budget and drops nothing, so the reference stays valid. The same goes for that of
/// `findAsset`.
const SpriteFrames& TextureSearch::sheetsIn(const std::string& folder, bool deep) const {
  return *sources_.sheets.get(folder + (deep ? "/**" : "/*"), [&] {
    return readSpriteSheets(sources_.files, sources_.folders.filesIn(folder, ".plist", deep));
  });
}

const SpriteFrame* TextureSearch::findAsset(std::string_view id) const {
  const auto findIn = [&](const std::string& folder, bool deep) -> const SpriteFrame* {
    const SpriteFrames& frames = *sources_.assets.get(folder + (deep ? "/**" : "/*"), [&] {
      return readAssetIds(sources_.files, sources_.folders.filesIn(folder, ".meta", deep));
    });
    const auto found = frames.lower_bound(id);
    return found != frames.end() && found->first == id ? &found->second : nullptr;
  };
  // A Creator project keeps everything under "assets". Copies of one project share their ids, so stop there.
  const std::string area = sources_.folders.areaOf(folder_, named_);
  std::string project = folder_;
  while (project.size() > area.size() && paths::fileName(project) != "assets")
    project = paths::parent(project);
  const SpriteFrame* frame = findIn(folder_, false);
  if (frame == nullptr) frame = findIn(project, true);
  for (const std::string& folder : textureFolders()) {
    if (frame == nullptr) frame = findIn(folder, true);
  }
  return frame;
}

FoundImage TextureSearch::loadFile(const std::string& path) {
  return counted({image::Texture::Source::File, path, sources_.images.fromFile(path)});
}

FoundImage TextureSearch::loadEmbedded(std::string_view text) {
  return counted({image::Texture::Source::Embedded, "", sources_.images.fromEmbedded(text)});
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
           "replace it with a sound copy of the image");
  } else if (stored.codec == image::Codec::Cgbi) {
    report(rules::kTextureCgbi, origin,
           fmt::format("{} is a CgBI PNG from an iOS app, which only Apple's decoders read",
                       described(candidate)),
           "use the original image, or let export-plist write a standard PNG");
  } else if (!stored.image) {
    report(rules::kTextureUnchecked, origin,
           fmt::format("{} is a {} image, whose pixels fxgate does not check", described(candidate),
                       image::kCodecNames.of(stored.codec)));
  }
}

void TextureSearch::checkPath(const NamedTexture& naming, std::string_view better) {
  const bool absolute = paths::isAbsolute(paths::withSlashes(naming.name));
  if (!absolute && naming.name.find('\\') == std::string_view::npos) return;
  Finding& finding = report(rules::kTexturePath, naming.origin,
                            fmt::format("the texture name {} {}", inQuotes(naming.name, kLongestShownPath),
                                        absolute ? "is an absolute path, which exists on one machine only"
                                                 : "has backslashes, which separate folders on Windows only"),
                            better.empty() ? "write the bare file name, and keep the image beside the effect"
                                           : "write " + inQuotes(better, kLongestShownPath));
  offerName(finding, naming, better);
}

Finding& TextureSearch::reportCase(const NamedTexture& naming, const std::string& path) {
  const std::string better = spelledAs(naming.name, path);
  Finding& finding = report(rules::kTextureCase, naming.origin,
                            fmt::format("the texture is named {}, but the file is {}: Windows and macOS find "
                                        "it, phones do not",
                                        inQuotes(naming.name, kLongestShownPath), shown(path)),
                            "write " + inQuotes(better, kLongestShownPath));
  offerName(finding, naming, better);
  return finding;
}

image::Texture TextureSearch::reportMissing(const NamedTexture& naming, const Located& near,
                                            std::string_view cause) {
  const std::string name = inQuotes(naming.name, kLongestShownPath);
  if (near.found()) {
    report(rules::kTextureMissing, naming.origin, fmt::format("the texture {} is not found: {}", name, cause),
           fmt::format("it lies at {}; move it beside the effect and write its bare name", shown(near.path)));
    return loadFile(near.path).texture();
  }
  const std::string wanted = paths::join(folder_, paths::withSlashes(naming.name));
  const bool nameLeadsOut =
      near.match == Located::Match::Outside && sources_.folders.areaOf(wanted, named_).empty();
  std::string help = nameLeadsOut ? flagFor(sources_.files.shown(paths::parent(wanted)))
                                  : sources_.folders.helpForMissing(near);
  if (help.empty()) help = "put the image beside the effect, or name its folder with --textures";
  report(rules::kTextureMissing, naming.origin,
         near.match == Located::Match::Outside
             ? fmt::format(
                   "the texture {} leads out of the project and its texture folders, so it is not read", name)
             : fmt::format("the texture {} is not beside the effect{}{}", name,
                           textureFolders().empty() ? "" : " or in a texture folder",
                           isLegacy(file().format) ? ", and no image is embedded" : ""),
         std::move(help));
  return {};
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

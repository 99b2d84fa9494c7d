#include "project/texture_search.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/os/files.h"
#include "base/paths.h"
#include "base/rules/reading.h"
#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "project/asset_ids.h"

namespace fx::project {
namespace {

constexpr std::size_t kLongestShownPath = 120;

std::string namedFolderOf(const InputFile& file) {
  std::string folder = paths::parent(file.absolute);
  for (auto depth = std::count(file.inArgument.begin(), file.inArgument.end(), '/'); depth > 0; --depth) {
    folder = paths::parent(folder);
  }
  return folder;
}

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
std::string flagFor(const std::string& folder) {
  const std::string way = paths::relativeTo(folder, os::workingFolder());
  const bool plain =
      way.size() <= kLongestShownPath && !way.starts_with('-') &&
      lowerCase(way).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789./:_- ") == std::string::npos;
  if (!plain) return "name its folder with --textures";
  return "pass --textures " + (way.find(' ') == std::string::npos ? way : '"' + way + '"');
}

}  // namespace

Texture Candidate::texture() const {
  return stored.fault ? Texture{} : Texture{source, path, stored.image, stored.fingerprint};
}

TextureSearch::TextureSearch(TextureSources& sources, const Input& input, Findings& findings)
    : sources_(sources),
      input_(input),
      reporter_(input.content.source, findings),
      folder_(paths::parent(input.file.absolute)),
      named_(namedFolderOf(input.file)) {}

Located TextureSearch::locate(const std::string& folder, std::string_view name) const {
  return name.empty() ? Located{} : sources_.folders.locate(folder, name, named_);
}

Located TextureSearch::locateOnSearchPath(std::string_view beside, std::string_view name) const {
  Located best = locate(folder_, beside);
  for (const std::string& folder : settings().textureFolders) {
    for (const std::string_view spelling : {name, beside}) {
      if (best.match == Located::Match::Exact) return best;
      if (Located other = locate(folder, spelling); other.found() && other.match > best.match)
        best = std::move(other);
    }
  }
  return best;
}

const SpriteFrames& TextureSearch::sheetsIn(const std::string& folder, bool deep) const {
  return *sources_.sheets.get(folder + (deep ? "/**" : "/*"), [&] {
    return readSpriteSheets(sources_.folders.filesIn(folder, ".plist", deep));
  });
}

const SpriteFrame* TextureSearch::findAsset(std::string_view id) const {
  const auto findIn = [&](const std::string& folder, bool deep) -> const SpriteFrame* {
    const SpriteFrames& frames = *sources_.assets.get(folder + (deep ? "/**" : "/*"), [&] {
      return readAssetIds(sources_.folders.filesIn(folder, ".meta", deep));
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
  for (const std::string& folder : settings().textureFolders) {
    if (frame == nullptr) frame = findIn(folder, true);
  }
  return frame;
}

Candidate TextureSearch::loadFile(const std::string& path) {
  return counted({Texture::Source::File, path, sources_.images.fromFile(path)});
}

Candidate TextureSearch::loadEmbedded(std::string_view text) {
  return counted({Texture::Source::Embedded, "", sources_.images.fromEmbedded(text)});
}

std::optional<Candidate> TextureSearch::loadFrame(const SpriteFrame& frame, const Origin& origin) {
  const Located at = locate(paths::parent(frame.describedIn), frame.imageName);
  if (at.match != Located::Match::Exact) {
    report(at.found() ? rules::kTextureCase : rules::kTextureMissing, origin,
           fmt::format("{} needs the image {}, {}", shown(frame.describedIn), inQuotes(frame.imageName),
                       at.found() ? "but the file is called " + shown(at.path) : "which is not there"));
  }
  if (!at.found()) return std::nullopt;
  const bool isMeta = paths::extension(frame.describedIn) == ".meta";
  Candidate sheet = loadFile(at.path);
  if (sheet.stored.fault || (isMeta && frame.area == image::Rect{})) return sheet;
  return counted({Texture::Source::SheetFrame, isMeta ? at.path : frame.describedIn,
                  sources_.images.frameOf(sheet.stored, frame)});
}

Candidate TextureSearch::counted(Candidate candidate) {
  const StoredImage& stored = candidate.stored;
  if (stored.image && loaded_.insert(stored.fingerprint).second) loadedBytes_ += stored.image->rgba.size();
  return candidate;
}

Finding& TextureSearch::report(const Rule& rule, const Origin& origin, std::string message,
                               std::string help) {
  return reporter_.add(rule, origin.span, origin.key, std::move(message), std::move(help));
}

void TextureSearch::checkImage(const Candidate& candidate, const Origin& origin) {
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

void TextureSearch::checkPath(const Naming& naming, std::string_view better) {
  const bool absolute = paths::isAbsolute(withSlashes(naming.name));
  if (!absolute && naming.name.find('\\') == std::string_view::npos) return;
  Finding& finding = report(rules::kTexturePath, naming.origin,
                            fmt::format("the texture name {} {}", inQuotes(naming.name, kLongestShownPath),
                                        absolute ? "is an absolute path, which exists on one machine only"
                                                 : "has backslashes, which separate folders on Windows only"),
                            better.empty() ? "write the bare file name, and keep the image beside the effect"
                                           : "write " + inQuotes(better, kLongestShownPath));
  offerName(finding, naming, better);
}

Finding& TextureSearch::reportCase(const Naming& naming, const std::string& path) {
  const std::string better = spelledAs(naming.name, path);
  Finding& finding = report(rules::kTextureCase, naming.origin,
                            fmt::format("the texture is named {}, but the file is {}: Windows and macOS find "
                                        "it, phones do not",
                                        inQuotes(naming.name, kLongestShownPath), shown(path)),
                            "write " + inQuotes(better, kLongestShownPath));
  offerName(finding, naming, better);
  return finding;
}

Texture TextureSearch::reportMissing(const Naming& naming, const Located& near, std::string_view cause) {
  const std::string name = inQuotes(naming.name, kLongestShownPath);
  if (near.found()) {
    report(rules::kTextureMissing, naming.origin, fmt::format("the texture {} is not found: {}", name, cause),
           fmt::format("it lies at {}; move it beside the effect and write its bare name", shown(near.path)));
    return loadFile(near.path).texture();
  }
  const std::string wanted = paths::join(folder_, withSlashes(naming.name));
  const bool nameLeadsOut =
      near.match == Located::Match::Outside && sources_.folders.areaOf(wanted, named_).empty();
  report(rules::kTextureMissing, naming.origin,
         near.match == Located::Match::Outside
             ? fmt::format(
                   "the texture {} leads out of the project and its texture folders, so it is not read", name)
             : fmt::format("the texture {} is not beside the effect{}{}", name,
                           settings().textureFolders.empty() ? "" : " or in a texture folder",
                           isLegacy(file().format) ? ", and no image is embedded" : ""),
         nameLeadsOut ? flagFor(paths::parent(wanted))
                      : "put the image beside the effect, or name its folder with --textures");
  return {};
}

void TextureSearch::offerName(Finding& finding, const Naming& naming, std::string_view better) const {
  // Only where no escape is involved, and nothing but the name is replaced.
  const Span span = naming.origin.span;
  if (better.empty() || better == naming.name || file().source.encoding == Encoding::Binary) return;
  if (better.find_first_of("\"'\\&<>") != std::string_view::npos) return;
  const std::string_view written = file().source.at(span);
  const bool isJson = !isLegacy(file().format) || file().format == Format::DesignerJson;
  if (isJson ? !written.starts_with('"') : written != naming.name) return;
  finding.fix = Fix{span, isJson ? fmt::format("\"{}\"", better) : std::string(better), true};
}

std::string TextureSearch::shown(const std::string& path) const {
  return inQuotes(paths::relativeTo(path, folder_), kLongestShownPath);
}

std::string TextureSearch::described(const Candidate& candidate) const {
  if (candidate.source == Texture::Source::Embedded) return "the embedded image";
  return (candidate.source == Texture::Source::File ? "the texture " : "the sprite sheet ") +
         shown(candidate.path);
}

std::string withSlashes(std::string_view name) {
  std::string result(name);
  std::replace(result.begin(), result.end(), '\\', '/');
  return result;
}

}  // namespace fx::project

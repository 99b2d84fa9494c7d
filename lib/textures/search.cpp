#include "textures/search.h"

#include <fmt/core.h>

#include "base/rules/texture.h"
#include "base/utf8.h"
#include "os/paths.h"
#include "textures/asset_ids.h"

namespace fx::textures {

image::Texture Candidate::texture() const {
  return stored.fault ? image::Texture{} : image::Texture{source, path, stored.image, stored.fingerprint};
}

TextureSearch::TextureSearch(TextureSources& sources, const project::Input& input, Findings& findings)
    : sources_(sources),
      input_(input),
      reporter_(input.content.source, findings),
      folder_(paths::parent(input.file.absolute)),
      named_(input.file.namedFolder()) {}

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
  return counted({image::Texture::Source::File, path, sources_.images.fromFile(path)});
}

Candidate TextureSearch::loadEmbedded(std::string_view text) {
  return counted({image::Texture::Source::Embedded, "", sources_.images.fromEmbedded(text)});
}

std::optional<Candidate> TextureSearch::loadFrame(const SpriteFrame& frame, const formats::Origin& origin) {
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
  return counted({image::Texture::Source::SheetFrame, isMeta ? at.path : frame.describedIn,
                  sources_.images.frameOf(sheet.stored, frame)});
}

Candidate TextureSearch::counted(Candidate candidate) {
  const StoredImage& stored = candidate.stored;
  if (stored.image && loaded_.insert(stored.origin).second) loadedBytes_ += stored.image->rgba.size();
  return candidate;
}

}  // namespace fx::textures

#include "textures/asset_ids.h"

#include <algorithm>
#include <vector>

#include "effect/json/parser.h"
#include "os/files.h"
#include "os/paths.h"

namespace fx::textures {
namespace {

constexpr std::array<std::string_view, 9> kCreatorImageExtensions{".png",  ".jpg", ".jpeg", ".webp", ".tif",
                                                                  ".tiff", ".bmp", ".tga",  ".gif"};

/// A frame of an atlas, whose image has a .meta file of its own.
struct AtlasFrame {
  std::string id;
  std::string imageId;
  SpriteFrame frame;
};

Document readMeta(const std::string& path) {
  auto bytes = os::readFile(path);
  if (!bytes) return {};
  const SourceText source = decodeSource(path, *std::move(bytes));
  Findings ignored;
  Reporter reporter(source, ignored);
  Document meta = json::parse(reporter);
  // Half of a damaged file would give a frame of the wrong size.
  return meta.complete ? std::move(meta) : Document{};
}

void addMeta(const std::string& path, SpriteFrames& frames, std::vector<AtlasFrame>& atlasFrames) {
  const std::string asset(paths::stem(path));
  const std::string extension = paths::extension(asset);
  const bool isImage =
      std::count(kCreatorImageExtensions.begin(), kCreatorImageExtensions.end(), extension) > 0;
  if (!isImage && extension != ".plist") return;
  const Document meta = readMeta(path);
  const SpriteFrame whole{.describedIn = path, .imageName = asset};
  if (isImage) frames.emplace(textAt(meta.root, "uuid"), whole);
  const Value* parts = meta.root.find("subMetas");
  if (parts == nullptr) return;
  for (const Value& part : parts->children) {
    // Creator 3 keeps under `userData` what Creator 2 keeps beside the uuid.
    const Value* userData = part.find("userData");
    const Value& data = userData != nullptr ? *userData : part;
    SpriteFrame frame = whole;
    frame.area = {pixelsAt(data, "trimX"), pixelsAt(data, "trimY"), pixelsAt(data, "width"),
                  pixelsAt(data, "height")};
    frame.rotated = textAt(data, "rotated") == "true";
    if (isImage) {
      if (frame.area == image::Rect{0, 0, pixelsAt(data, "rawWidth"), pixelsAt(data, "rawHeight")})
        frame.area = {};
      frames.emplace(textAt(part, "uuid"), std::move(frame));
    } else {
      const std::string_view imageId =
          textAt(data, userData != nullptr ? "imageUuidOrDatabaseUri" : "rawTextureUuid");
      atlasFrames.push_back({std::string(textAt(part, "uuid")),
                             std::string(imageId.substr(0, imageId.find('@'))), std::move(frame)});
    }
  }
}

}  // namespace

SpriteFrames readAssetIds(std::span<const std::string> metaFiles) {
  SpriteFrames frames;
  std::vector<AtlasFrame> atlasFrames;
  for (const std::string& path : metaFiles) addMeta(path, frames, atlasFrames);
  frames.erase("");
  for (AtlasFrame& entry : atlasFrames) {
    const auto image = frames.lower_bound(entry.imageId);
    if (image == frames.end() || image->first != entry.imageId) continue;
    entry.frame.describedIn = image->second.describedIn;
    entry.frame.imageName = image->second.imageName;
    frames.emplace(std::move(entry.id), std::move(entry.frame));
  }
  return frames;
}

}  // namespace fx::textures

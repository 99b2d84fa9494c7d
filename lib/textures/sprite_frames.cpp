#include "textures/sprite_frames.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/number.h"
#include "base/text.h"
#include "effect/json/parser.h"
#include "formats/legacy/parsers.h"
#include "os/paths.h"

namespace fx::textures {
namespace {

/// A member's text; empty if there is none.
std::string_view textAt(const Value& object, std::string_view key) {
  const Value* member = object.find(key);
  return member == nullptr ? std::string_view() : member->text;
}

std::int32_t wholePixels(double value) {
  constexpr double kFar = 1 << 24;
  return std::isnan(value) ? 0 : static_cast<std::int32_t>(std::clamp(std::floor(value + 0.5), -kFar, kFar));
}

/// The numbers of a member such as "{{2,4},{16,8}}" or "1.5"; 0 for those that it lacks.
std::array<double, 4> numbersAt(const Value& object, std::string_view key) {
  std::array<double, 4> numbers{};
  std::string_view text = textAt(object, key);
  for (double& number : numbers) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of("{}, \t\r\n")));
    const NumberPrefix prefix = parseNumberPrefix(text);
    number = prefix.value;
    text.remove_prefix(prefix.length);
  }
  return numbers;
}

/// A member's number as whole pixels, far from overflow; 0 if there is none.
std::int32_t pixelsAt(const Value& object, std::string_view key) {
  return wholePixels(numbersAt(object, key)[0]);
}

bool flagAt(const Value& object, std::string_view key) {
  const std::string_view text = textAt(object, key);
  return !text.empty() && text != "0" && text != "false";
}

/// The engine goes by the sheet's `format`. Each format has keys of its own, which tell the same.
void readFrame(const Value& entry, SpriteFrame& frame) {
  std::array<double, 4> area{};
  std::array<double, 4> offset{};
  std::array<double, 4> original{};
  if (entry.find("textureRect") != nullptr) {
    area = numbersAt(entry, "textureRect");
    if (entry.find("spriteSize") != nullptr) std::copy_n(numbersAt(entry, "spriteSize").begin(), 2, &area[2]);
    offset = numbersAt(entry, "spriteOffset");
    original = numbersAt(entry, "spriteSourceSize");
    frame.rotated = flagAt(entry, "textureRotated");
  } else if (entry.find("frame") != nullptr) {
    area = numbersAt(entry, "frame");
    offset = numbersAt(entry, "offset");
    original = numbersAt(entry, "sourceSize");
    frame.rotated = flagAt(entry, "rotated");
  } else {
    const auto number = [&](std::string_view key) { return numbersAt(entry, key)[0]; };
    area = {number("x"), number("y"), number("width"), number("height")};
    offset = {number("offsetX"), number("offsetY")};
    original = {std::abs(number("originalWidth")), std::abs(number("originalHeight"))};
    frame.rotated = false;
  }
  frame.area = {wholePixels(area[0]), wholePixels(area[1]), wholePixels(area[2]), wholePixels(area[3])};
  // The offset leads from the original's centre to the frame's, with y up.
  frame.untrimmed = {-wholePixels((original[0] - area[2]) / 2 + offset[0]),
                     -wholePixels((original[1] - area[3]) / 2 - offset[1]), wholePixels(original[0]),
                     wholePixels(original[1])};
}

void addSheet(os::Files& files, const std::string& path, SpriteFrames& frames) {
  // No file system has longer paths, and each frame keeps a copy.
  constexpr std::size_t kLongestName = 260;
  // A small binary plist can repeat one alias millions of times.
  constexpr std::size_t kMostNames = 65536;
  const std::size_t most = frames.size() + kMostNames;
  auto bytes = files.read(path);
  if (!bytes) return;
  ParsedFile file{.source = decodeSource(path, *std::move(bytes))};
  // Most plists beside an effect are effects, and need not be parsed again.
  if (file.source.text.find("frames") == std::string::npos) return files.dismiss(path);
  (file.source.encoding == Encoding::Binary ? legacy::parseBinaryPlist : legacy::parseXml)(file);
  const Value* entries = file.document.root.find("frames");
  if (entries == nullptr || !entries->isObject()) return files.dismiss(path);

  SpriteFrame frame{.describedIn = path};
  if (const Value* metadata = file.document.root.find("metadata")) {
    frame.imageName = textAt(*metadata, "textureFileName").substr(0, kLongestName);
  }
  if (frame.imageName.empty()) frame.imageName = std::string(paths::stem(path)) + ".png";
  for (const Value& entry : entries->children) {
    if (!entry.isObject() || frames.size() >= most) continue;
    readFrame(entry, frame);
    frames.emplace(entry.key, frame);
    if (const Value* aliases = entry.find("aliases")) {
      for (const Value& alias : aliases->children) {
        if (frames.size() < most) frames.emplace(alias.text, frame);
      }
    }
  }
}

constexpr std::array<std::string_view, 9> kCreatorImageExtensions{".png",  ".jpg", ".jpeg", ".webp", ".tif",
                                                                  ".tiff", ".bmp", ".tga",  ".gif"};

Document readMeta(os::Files& files, const std::string& path) {
  auto bytes = files.read(path);
  if (!bytes) return {};
  const SourceText source = decodeSource(path, *std::move(bytes));
  Findings ignored;
  Reporter reporter(source, ignored);
  Document meta = json::parse(reporter);
  // Half of a damaged file would give a frame of the wrong size.
  return meta.complete ? std::move(meta) : Document{};
}

}  // namespace

SpriteFrames readSpriteSheets(os::Files& files, std::span<const std::string> plists) {
  SpriteFrames frames;
  for (const std::string& path : plists) addSheet(files, path, frames);
  return frames;
}

SpriteFrames readAssetIds(os::Files& files, const std::string& metaFile) {
  const std::string asset(paths::stem(metaFile));
  const std::string extension = paths::extension(asset);
  const bool isImage = std::ranges::count(kCreatorImageExtensions, extension) > 0;
  if (!isImage && extension != ".plist") return {};
  const Document meta = readMeta(files, metaFile);
  const SpriteFrame whole{.describedIn = metaFile, .imageName = asset};
  SpriteFrames frames;
  if (isImage) frames.emplace(textAt(meta.root, "uuid"), whole);
  const Value* parts = meta.root.find("subMetas");
  for (const Value& part : parts != nullptr ? std::span(parts->children) : std::span<const Value>()) {
    // Creator 3 keeps under `userData` what Creator 2 keeps beside the uuid.
    const Value* userData = part.find("userData");
    const Value& data = userData != nullptr ? *userData : part;
    SpriteFrame frame = whole;
    frame.area = {pixelsAt(data, "trimX"), pixelsAt(data, "trimY"), pixelsAt(data, "width"),
                  pixelsAt(data, "height")};
    frame.rotated = textAt(data, "rotated") == "true";
    if (!isImage) {
      const std::string_view id =
          textAt(data, userData != nullptr ? "imageUuidOrDatabaseUri" : "rawTextureUuid");
      frame.imageId = id.substr(0, id.find('@'));
      if (frame.imageId.empty()) continue;
    } else if (frame.area == image::Rect{0, 0, pixelsAt(data, "rawWidth"), pixelsAt(data, "rawHeight")}) {
      frame.area = {};
    }
    frames.emplace(textAt(part, "uuid"), std::move(frame));
  }
  frames.erase("");
  return frames;
}

}  // namespace fx::textures

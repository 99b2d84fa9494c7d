#include "render/request.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "common_options.h"
#include "os/paths.h"
#include "render/footage.h"
#include "scene/scene_options.h"
#include "shader/shaders.h"

namespace fx::tools {
namespace {

using RenderLayout = RenderRequest::Layout;

constexpr std::int64_t kLeastPictureSide = 16;
constexpr std::int64_t kMostPictureSide = 4096;
constexpr double kFarthestPlace = 1e9;

void readPictureSize(const std::string& text, render::PictureOptions& picture) {
  const std::vector<std::string_view> words = split(text, 'x');
  const auto side = [&](std::string_view word) {
    const std::int64_t value = parseInteger(word).value_or(0);
    if (words.size() > 2 || value < kLeastPictureSide || value > kMostPictureSide) {
      throw CannotRun(fmt::format("--size takes N or WIDTHxHEIGHT, each from {} to {}, not {}",
                                  kLeastPictureSide, kMostPictureSide, inQuotes(text)));
    }
    return static_cast<std::uint32_t>(value);
  };
  picture.width = side(words.front());
  picture.height = side(words.back());
  picture.sizeChosen = true;
}

std::array<float, 2> pictureCenterOf(const std::string& text) {
  const std::vector<std::string_view> words = split(text, ',');
  const auto place = [&](std::string_view word) {
    const std::optional<float> value = parseFloat(trimmed(word));
    if (words.size() != 2 || !value || std::abs(*value) > kFarthestPlace) {
      throw CannotRun(fmt::format("--center takes X,Y, not {}", inQuotes(text)));
    }
    return *value;
  };
  return {place(words.front()), place(words.back())};
}

render::PictureOptions pictureOptionsFrom(const Arguments& arguments, RenderLayout layout) {
  render::PictureOptions picture;
  if (layout == RenderLayout::Sheet) picture.width = picture.height = 256;
  if (layout == RenderLayout::Gallery) picture.width = picture.height = 192;
  if (const auto size = arguments.text("--size")) readPictureSize(*size, picture);
  picture.background =
      arguments.choice("--background", render::kBackgroundNames).value_or(picture.background);
  picture.view = arguments.choice("--view", render::kViewNames);
  if (const auto zoom = arguments.number("--zoom", 1e-6, 1e6)) picture.zoom = static_cast<float>(*zoom);
  if (const auto center = arguments.text("--center")) picture.center = pictureCenterOf(*center);
  picture.noGround = arguments.text("--ground") == "none";
  if (!picture.noGround) {
    const auto ground = arguments.number("--ground", -kFarthestPlace, kFarthestPlace);
    if (ground) picture.ground = static_cast<float>(*ground);
  }
  picture.overdraw = arguments.has("--overdraw");
  return picture;
}

RenderLayout renderLayoutFrom(const Arguments& arguments, const std::string& extension, bool oneFile) {
  const bool animated = arguments.has("--animate") || extension != ".png";
  const bool sheet = arguments.has("--sheet") || arguments.has("--tiles");
  if (!oneFile && (animated || arguments.has("--tiles"))) {
    throw CannotRun(
        "an animation or --tiles shows one file; a folder or several files give a sheet of stills");
  }
  if (!oneFile) return RenderLayout::Gallery;
  if (int{animated} + int{sheet} + int{arguments.has("--frame")} > 1) {
    throw CannotRun(
        "choose one of --frame, --sheet and an animation (--animate, or an --out in .gif or .apng)");
  }
  return animated ? RenderLayout::Animation : sheet ? RenderLayout::Sheet : RenderLayout::Still;
}

}  // namespace

std::vector<Option> renderOptions() {
  return withShaderOptions(withReplayOptions({
      {"--out", "FILE", "The picture to write: .png, or .gif or .apng for an animation"},
      {"--frame", "N", "Draw this frame (default: the one with most to see)"},
      {"--sheet", "", "Draw a contact sheet of evenly spaced frames"},
      {"--tiles", "N", "Frames on the contact sheet (default: 12)"},
      {"--animate", "", "Write an animated PNG"},
      {"--overdraw", "", "Draw a heat map of how many quads lie on each pixel"},
      {"--size", "WxH", "Pixels of the picture, or of each tile (default: 512; tiles 256, of a folder 192)"},
      {"--background", "KIND", "dark (default), light or checked", false, render::kBackgroundNames.all},
      {"--view", "SIDE", "front, side, top or angled (default: front, and angled for a 3D effect)", false,
       render::kViewNames.all},
      {"--zoom", "N", "Pixels to a unit (default: so that the effect fits)"},
      {"--center", "X,Y", "The point in the picture's middle (default: the effect's middle)"},
      {"--ground", "Y",
       "Height of a ground that hides and fades particles, or none (default: 0 if any are soft)"},
      kFrameTimesOption,
  }));
}

RenderRequest renderRequestFrom(const Arguments& arguments, bool oneFile) {
  RenderRequest request;
  request.out = arguments.text("--out").value_or("");
  const std::string extension = paths::extension(request.out);
  if (extension != ".png" && extension != ".gif" && extension != ".apng") {
    throw CannotRun("render needs --out FILE, ending in .png, .gif or .apng");
  }
  request.layout = renderLayoutFrom(arguments, extension, oneFile);
  if (extension == ".gif") request.format = render::AnimationFormat::Gif;
  request.frame = arguments.integer("--frame", 1, limits::kFrames);
  request.tiles = arguments.integer("--tiles", 1, 400).value_or(request.tiles);
  request.picture = pictureOptionsFrom(arguments, request.layout);
  if (request.layout == RenderLayout::Sheet) requireSheetFits(request.tiles, request.picture);
  return request;
}

void requireSheetFits(std::size_t tiles, const render::PictureOptions& picture) {
  constexpr int kMostSheetSide = 12'000;
  const image::Rect size = render::sheetSize(tiles, picture);
  if (std::max(size.width, size.height) <= kMostSheetSide) return;
  throw CannotRun(
      fmt::format("a sheet of {} would have {} x {} pixels, and the limit for a side is {}; choose a "
                  "smaller --size",
                  counted(tiles, "tile"), size.width, size.height, kMostSheetSide));
}

}  // namespace fx::tools

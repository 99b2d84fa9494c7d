#include "render/footage.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/file_name.h"
#include "base/rules/reading.h"
#include "base/utf8.h"
#include "image/gif.h"
#include "image/png.h"

namespace fx::render {
namespace {

constexpr int kTileGap = 4;
constexpr int kCaptionHeight = kGlyphHeight + 7;

/// Up to three tiles stand in one row, and more in a square.
int sheetColumns(std::size_t count) {
  std::size_t columns = 1;
  while (columns * columns < count) ++columns;
  return static_cast<int>(count <= 3 ? std::max<std::size_t>(count, 1) : columns);
}

/// The end of `title` that fits into `width` pixels.
std::string endThatFits(std::string_view title, int width) {
  if (labelWidth(title) <= width) return std::string(title);
  int surplus = labelWidth(title) + labelWidth("..") - width;
  std::size_t offset = 0;
  for (; surplus > 0 && offset < title.size(); surplus -= kGlyphWidth) nextCodePoint(title, offset);
  return offset == title.size() ? "" : std::string("..").append(title.substr(offset));
}

void drawCaption(image::Image& sheet, const image::Rect& area, const SheetTile& tile, Background background) {
  // The name of the file matters more than the detail, which gives way to it.
  const bool bothFit =
      labelWidth(paths::fileName(tile.title)) + labelWidth("../ ") + labelWidth(tile.detail) <= area.width;
  const int detailWidth = bothFit ? labelWidth(tile.detail) : 0;
  const int titleWidth = area.width - (detailWidth == 0 ? 0 : detailWidth + kGlyphWidth);
  drawLabel(sheet, area.x, area.y, endThatFits(tile.title, titleWidth), inkOn(background));
  if (detailWidth > 0)
    drawLabel(sheet, area.x + area.width - detailWidth, area.y, tile.detail, inkOn(background, 150));
}

std::uint32_t framesPerPicture(const Timeline& timeline) {
  constexpr std::uint32_t kMostPerSecond = 30;
  constexpr std::uint32_t kMostPictures = 300;
  return 1 + std::max((timeline.fps - 1) / kMostPerSecond, (timeline.frames - 1) / kMostPictures);
}

}  // namespace

std::optional<Finding> excessOfFill(std::string_view path, std::uint64_t fill, std::uint64_t most,
                                    const PictureOptions& options) {
  if (fill <= most || options.sizeChosen) return std::nullopt;
  return fileFinding(rules::kLimitExceeded, path,
                     fmt::format("drawing it would fill more than the limit of {} pixels", most),
                     "choose a --size, which also lifts this limit");
}

image::Rect sheetSize(std::size_t count, const PictureOptions& options) {
  const int columns = sheetColumns(count);
  const int rows = (static_cast<int>(count) + columns - 1) / columns;
  return {0, 0, kTileGap + columns * (static_cast<int>(options.width) + kTileGap),
          kTileGap + rows * (static_cast<int>(options.height) + kCaptionHeight + kTileGap)};
}

image::Image sheetOf(std::span<const SheetTile> tiles, const PictureOptions& options) {
  const image::Rect size = sheetSize(tiles.size(), options);
  const bool light = options.background == Background::Light;
  image::Image sheet =
      filledPicture(size.width, size.height, light ? Color{246, 247, 249} : Color{38, 41, 50});
  const int columns = sheetColumns(tiles.size());
  const int width = static_cast<int>(options.width);
  const int height = static_cast<int>(options.height);
  for (int i = 0; i < static_cast<int>(tiles.size()); ++i) {
    const int x = kTileGap + i % columns * (width + kTileGap);
    const int y = kTileGap + i / columns * (height + kCaptionHeight + kTileGap);
    image::paste(sheet, tiles[i].picture, x, y);
    if (tiles[i].picture.rgba.empty()) {
      drawLabel(sheet, x + (width - labelWidth(tiles[i].detail)) / 2, y + height / 2, tiles[i].detail,
                {230, 90, 80});
    }
    drawCaption(sheet, {x + 3, y + height + 4, width - 5, kGlyphHeight}, tiles[i], options.background);
  }
  return sheet;
}

std::vector<std::uint32_t> spacedFrames(const Timeline& timeline, std::uint32_t count) {
  const std::uint64_t among = timeline.shown.empty() ? timeline.frames : timeline.shown.size();
  const std::uint64_t stretches = std::min<std::uint64_t>(count, among);
  std::vector<std::uint32_t> frames;
  for (std::uint64_t i = 0; i < stretches; ++i) {
    const auto middle = static_cast<std::uint32_t>((2 * i + 1) * among / (2 * stretches));
    frames.push_back(timeline.shown.empty() ? middle + 1 : timeline.shown[middle]);
  }
  return frames;
}

OrFinding<image::Image> contactSheet(const Footage& footage, std::uint32_t count,
                                     const PictureOptions& options) {
  const Timeline& timeline = footage.timeline;
  const std::vector<std::uint32_t> frames = spacedFrames(timeline, count);
  if (auto refusal = footage.refusalOf ? footage.refusalOf(frames) : std::nullopt) return *std::move(refusal);
  std::vector<SheetTile> tiles;
  for (const std::uint32_t frame : frames) {
    auto picture = footage.picture(frame);
    if (!picture) return picture.error();
    tiles.push_back({*std::move(picture), fmt::format("frame {}", frame),
                     fmt::format("{:.2f} s", 1.0 * frame / timeline.fps)});
  }
  return sheetOf(tiles, options);
}

PictureOptions affordableForAnimation(const Timeline& timeline, PictureOptions options) {
  constexpr double kAffordableFill = 6e8;
  constexpr std::uint32_t kLeastSide = 128;
  double fill = timeline.fill * timeline.frames / framesPerPicture(timeline);
  // With a zoom given, a smaller picture would show less.
  if (options.sizeChosen || options.zoom) return options;
  // Half the side is a quarter of the pixels to fill.
  for (; fill > kAffordableFill && std::min(options.width, options.height) >= 2 * kLeastSide; fill /= 4) {
    options.width /= 2;
    options.height /= 2;
  }
  return options;
}

OrFinding<Animation> animationOf(const Footage& footage, AnimationFormat format,
                                 const PictureOptions& options) {
  const Timeline& timeline = footage.timeline;
  const std::uint32_t step = framesPerPicture(timeline);
  const bool gif = format == AnimationFormat::Gif;

  std::vector<std::uint32_t> frames;
  // A flash must not fall between two pictures.
  for (std::uint32_t frame = timeline.shown.empty() ? 1 : (timeline.shown[0] - 1) % step + 1;
       frame <= timeline.frames; frame += step)
    frames.push_back(frame);
  if (auto refusal = footage.refusalOf ? footage.refusalOf(frames) : std::nullopt) return *std::move(refusal);

  std::vector<std::string> pictures;
  for (const std::uint32_t frame : frames) {
    const auto picture = footage.picture(frame);
    if (!picture) return picture.error();
    pictures.push_back(gif ? image::packGifPicture(*picture) : image::packPngRows(*picture));
  }
  const image::Delay delay{static_cast<std::uint16_t>(step), static_cast<std::uint16_t>(timeline.fps)};
  return Animation{
      (gif ? image::encodeGif : image::encodeAnimatedPng)(options.width, options.height, pictures, delay),
      pictures.size()};
}

}  // namespace fx::render

#include "render/sheet.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/file_name.h"
#include "base/utf8.h"

namespace fx::render {
namespace {

constexpr int kTileGap = 4;
constexpr int kCaptionHeight = kGlyphHeight + 7;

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

void drawCaption(image::Image& sheet, const image::Rect& area, const Tile& tile, Background background) {
  const bool bothFit =
      labelWidth(paths::fileName(tile.title)) + labelWidth("../ ") + labelWidth(tile.detail) <= area.width;
  const int detailWidth = bothFit ? labelWidth(tile.detail) : 0;
  const int titleWidth = area.width - (detailWidth == 0 ? 0 : detailWidth + kGlyphWidth);
  drawLabel(sheet, area.x, area.y, endThatFits(tile.title, titleWidth), inkOn(background));
  if (detailWidth > 0)
    drawLabel(sheet, area.x + area.width - detailWidth, area.y, tile.detail, inkOn(background, 150));
}

}  // namespace

image::Rect sheetSize(std::size_t count, const PictureOptions& options) {
  const int columns = sheetColumns(count);
  const int rows = (static_cast<int>(count) + columns - 1) / columns;
  return {0, 0, kTileGap + columns * (static_cast<int>(options.width) + kTileGap),
          kTileGap + rows * (static_cast<int>(options.height) + kCaptionHeight + kTileGap)};
}

image::Image sheetOf(std::span<const Tile> tiles, const PictureOptions& options) {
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

OrFinding<image::Image> contactSheet(Footage& footage, std::uint32_t count, const PictureOptions& options) {
  const Footage::Timeline timeline = footage.timeline();
  count = std::min(count, timeline.frames);
  std::vector<Tile> tiles;
  for (std::uint64_t i = 0; i < count; ++i) {
    // The middle of each of `count` equal stretches.
    const auto frame = static_cast<std::uint32_t>((2 * i + 1) * timeline.frames / (2 * count) + 1);
    auto picture = footage.picture(frame);
    if (!picture) return picture.error();
    tiles.push_back({*std::move(picture), fmt::format("frame {}", frame),
                     fmt::format("{:.2f} s", 1.0 * frame / timeline.fps)});
  }
  return sheetOf(tiles, options);
}

}  // namespace fx::render

#include "render/drawing.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/utf8.h"

namespace fx::render {
namespace {

void coverPixel(std::uint8_t* pixel, Color color, int alpha) {
  const auto mix = [&](int under, int over) {
    return static_cast<std::uint8_t>((under * (255 - alpha) + over * alpha + 127) / 255);
  };
  pixel[0] = mix(pixel[0], color.r);
  pixel[1] = mix(pixel[1], color.g);
  pixel[2] = mix(pixel[2], color.b);
  pixel[3] = mix(pixel[3], 255);
}

void coverPartly(image::Image& picture, int x, int y, Color color, double share) {
  if (share <= 0 || x < 0 || y < 0 || x >= static_cast<int>(picture.width) ||
      y >= static_cast<int>(picture.height)) {
    return;
  }
  coverPixel(picture.at(x, y), color, static_cast<int>(std::lround(std::min(share, 1.0) * color.a)));
}

/// Clamps before it converts, since a far coordinate does not fit an int.
int pixelWithin(double at, std::uint32_t side) {
  return static_cast<int>(std::clamp<double>(at, 0, side));
}

constexpr int kGlyphRows = 8;
constexpr char32_t kGlyphsInLine = 16;
constexpr char32_t kBoxGlyph = 127;

/// ASCII from the space on, then a box.
constexpr const char* kFont[6][kGlyphRows] = {
    {
        "..... ..#.. .#.#. ..... ..#.. ##..# .#... ..#.. ...#. .#... ..... ..... ..... ..... ..... ....#",
        "..... ..#.. .#.#. .#.#. .#### ##..# #.#.. ..#.. ..#.. ..#.. .#.#. ..#.. ..... ..... ..... ...#.",
        "..... ..#.. ..... ##### #.#.. ...#. #.#.. ..... ..#.. ..#.. ..#.. ..#.. ..... ..... ..... ...#.",
        "..... ..#.. ..... .#.#. .###. ..#.. .#... ..... ..#.. ..#.. ##### ##### ..... .###. ..... ..#..",
        "..... ..#.. ..... .#.#. ..#.# .#... #.#.# ..... ..#.. ..#.. ..#.. ..#.. ..... ..... ..... .#...",
        "..... ..... ..... ##### ####. #..## #..#. ..... ..#.. ..#.. .#.#. ..#.. ..#.. ..... ..... .#...",
        "..... ..#.. ..... .#.#. ..#.. #..## .##.# ..... ...#. .#... ..... ..... ..#.. ..... ..#.. #....",
        "..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... .#... ..... ..... .....",
    },
    {
        ".###. ..#.. .###. ####. ...#. ##### .###. ##### .###. .###. ..... ..... ..... ..... ..... .###.",
        "#...# .##.. #...# ....# ..##. #.... #.... ....# #...# #...# ..... ..... ...#. ..... .#... #...#",
        "#...# #.#.. ....# ....# .#.#. #.... #.... ...#. #...# #...# ..#.. ..#.. ..#.. ##### ..#.. ....#",
        "#.#.# ..#.. ..##. .###. #..#. ####. ####. ...#. .###. .#### ..... ..... .#... ..... ...#. ..##.",
        "#...# ..#.. .#... ....# ##### ....# #...# ..#.. #...# ....# ..... ..... ..#.. ##### ..#.. ..#..",
        "#...# ..#.. #.... ....# ...#. ....# #...# ..#.. #...# ....# ..... ..#.. ...#. ..... .#... .....",
        ".###. ##### ##### ####. ...#. ####. .###. ..#.. .###. .###. ..#.. ..#.. ..... ..... ..... ..#..",
        "..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... .#... ..... ..... ..... .....",
    },
    {
        ".###. .###. ####. .#### ####. ##### ##### .#### #...# .###. ....# #...# #.... #...# #...# .###.",
        "#...# #...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #..#. #.... ##.## ##..# #...#",
        "#.### #...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #.#.. #.... #.#.# ##..# #...#",
        "#.#.# ##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ###.. #.... #.#.# #.#.# #...#",
        "#.### #...# #...# #.... #...# #.... #.... #...# #...# ..#.. ....# #..#. #.... #...# #..## #...#",
        "#.... #...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #...# #.... #...# #..## #...#",
        ".#### #...# ####. .#### ####. ##### #.... .#### #...# .###. .###. #...# ##### #...# #...# .###.",
        "..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... .....",
    },
    {
        "####. .###. ####. .#### ##### #...# #...# #...# #...# #...# ##### ..##. #.... .##.. ..#.. .....",
        "#...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....# ..#.. .#... ..#.. .#.#. .....",
        "#...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#. ..#.. .#... ..#.. #...# .....",
        "####. #...# ####. .###. ..#.. #...# .#.#. #.#.# ..#.. ..#.. ..#.. ..#.. ..#.. ..#.. ..... .....",
        "#.... #...# #..#. ....# ..#.. #...# .#.#. #.#.# .#.#. ..#.. .#... ..#.. ...#. ..#.. ..... .....",
        "#.... #.#.# #...# ....# ..#.. #...# ..#.. ##.## #...# ..#.. #.... ..#.. ...#. ..#.. ..... .....",
        "#.... .###. #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. ##### ..##. ....# .##.. ..... .....",
        "..... ....# ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ..... #####",
    },
    {
        ".#... ..... #.... ..... ....# ..... ..### ..... #.... ..#.. ...#. #.... .##.. ..... ..... .....",
        "..#.. ..... #.... ..... ....# ..... .#... ..... #.... ..... ..... #.... ..#.. ..... ..... .....",
        "..... .###. ####. .#### .#### .###. ####. .#### ####. .##.. ..##. #...# ..#.. ####. ####. .###.",
        "..... ....# #...# #.... #...# #...# .#... #...# #...# ..#.. ...#. #..#. ..#.. #.#.# #...# #...#",
        "..... .#### #...# #.... #...# ##### .#... #...# #...# ..#.. ...#. ###.. ..#.. #.#.# #...# #...#",
        "..... #...# #...# #.... #...# #.... .#... .#### #...# ..#.. ...#. #..#. ..#.. #.#.# #...# #...#",
        "..... .#### ####. .#### .#### .#### .#... ....# #...# .###. ...#. #...# ...## #.#.# #...# .###.",
        "..... ..... ..... ..... ..... ..... ..... .###. ..... ..... .##.. ..... ..... ..... ..... .....",
    },
    {
        "..... ..... ..... ..... .#... ..... ..... ..... ..... ..... ..... ...## ..#.. ##... ..... #####",
        "..... ..... ..... ..... .#... ..... ..... ..... ..... ..... ..... ..#.. ..#.. ..#.. ..... #...#",
        "####. .#### #.### .#### ####. #...# #...# #...# #...# #...# ##### ..#.. ..#.. ..#.. .#..# #...#",
        "#...# #...# ##... #.... .#... #...# #...# #.#.# .#.#. #...# ...#. .#... ..#.. ...#. #.##. #...#",
        "#...# #...# #.... .###. .#... #...# .#.#. #.#.# ..#.. #...# ..#.. ..#.. ..#.. ..#.. ..... #...#",
        "####. .#### #.... ....# .#... #...# .#.#. #.#.# .#.#. .#### .#... ..#.. ..#.. ..#.. ..... #...#",
        "#.... ....# #.... ####. ..### .#### ..#.. .#.#. #...# ....# ##### ...## ..#.. ##... ..... #####",
        "#.... ....# ..... ..... ..... ..... ..... ..... ..... .###. ..... ..... ..... ..... ..... .....",
    },
};

/// For 1, 2, 4 and so on up to 256 quads or more.
constexpr std::array<Color, 9> kHeatColors{{{36, 48, 120},
                                            {30, 96, 190},
                                            {26, 160, 180},
                                            {60, 186, 96},
                                            {206, 210, 56},
                                            {246, 150, 36},
                                            {226, 56, 42},
                                            {224, 84, 196},
                                            {255, 255, 255}}};

/// Each doubling of the count moves on by one colour, and counts in between are mixed.
Color heatColor(std::uint32_t count) {
  const auto octave = static_cast<std::size_t>(std::bit_width(count) - 1);
  if (octave + 1 >= kHeatColors.size()) return kHeatColors.back();
  const int start = 1 << octave;
  const auto between = [&](int low, int high) {
    return static_cast<std::uint8_t>(low + (high - low) * (static_cast<int>(count) - start) / start);
  };
  const Color low = kHeatColors[octave];
  const Color high = kHeatColors[octave + 1];
  return {between(low.r, high.r), between(low.g, high.g), between(low.b, high.b)};
}

/// Keeps text readable over the heat map.
Color legendPanelOn(Background background) {
  return background == Background::Light ? Color{246, 247, 249, 230} : Color{16, 18, 24, 230};
}

void drawHeatLegend(image::Image& picture, Background background) {
  const int step =
      std::min(28, (static_cast<int>(picture.width) - 12) / static_cast<int>(kHeatColors.size()));
  const int y = static_cast<int>(picture.height) - 22;
  if (step < labelWidth("256")) return;
  fillRect(picture, {2, y - 4, step * static_cast<int>(kHeatColors.size()) + 8, 24},
           legendPanelOn(background));
  for (int i = 0; i < static_cast<int>(kHeatColors.size()); ++i) {
    const std::string text = fmt::format("{}", 1 << i);
    fillRect(picture, {6 + i * step, y, step, 6}, kHeatColors[i]);
    drawLabel(picture, 6 + i * step + (step - labelWidth(text)) / 2, y + 9, text, inkOn(background));
  }
}

/// The greatest of 1, 2, 5, 10... (or 0.5, 0.2...) that is at most `length`, which is above 0.
float roundLength(double length) {
  double decade = 1;
  while (decade > length) decade /= 10;
  while (decade * 10 <= length) decade *= 10;
  return static_cast<float>(decade * (length >= 5 * decade ? 5 : length >= 2 * decade ? 2 : 1));
}

}  // namespace

image::Image filledPicture(std::uint32_t width, std::uint32_t height, Color color) {
  image::Image picture = image::blankImage(width, height);
  const std::array<std::uint8_t, 4> bytes{color.r, color.g, color.b, color.a};
  for (std::size_t i = 0; i < picture.rgba.size(); i += 4)
    std::copy(bytes.begin(), bytes.end(), &picture.rgba[i]);
  return picture;
}

image::Image backgroundPicture(std::uint32_t width, std::uint32_t height, Background background) {
  if (background == Background::Dark) return filledPicture(width, height, {16, 18, 24});
  if (background == Background::Light) return filledPicture(width, height, {216, 219, 224});
  // Middle greys, on which both added light and dark smoke show.
  constexpr int kSquare = 16;
  image::Image picture = filledPicture(width, height, {88, 88, 88});
  for (int y = 0; y < static_cast<int>(height); y += kSquare) {
    for (int x = y % (2 * kSquare); x < static_cast<int>(width); x += 2 * kSquare) {
      fillRect(picture, {x, y, kSquare, kSquare}, {120, 120, 120});
    }
  }
  return picture;
}

Color inkOn(Background background, std::uint8_t alpha) {
  return background == Background::Light ? Color{30, 34, 42, alpha} : Color{214, 219, 228, alpha};
}

void fillRect(image::Image& picture, const image::Rect& area, Color color) {
  const int right = pixelWithin(1.0 * area.x + area.width, picture.width);
  const int bottom = pixelWithin(1.0 * area.y + area.height, picture.height);
  for (int y = std::max(area.y, 0); y < bottom; ++y) {
    for (int x = std::max(area.x, 0); x < right; ++x) coverPixel(picture.at(x, y), color, color.a);
  }
}

void drawDot(image::Image& picture, PixelPoint center, float radius, Color color) {
  if (!std::isfinite(center.x + center.y + radius)) return;
  const int right = pixelWithin(center.x + radius + 2.0, picture.width);
  const int bottom = pixelWithin(center.y + radius + 2.0, picture.height);
  for (int y = pixelWithin(center.y - radius - 1.0, picture.height); y < bottom; ++y) {
    for (int x = pixelWithin(center.x - radius - 1.0, picture.width); x < right; ++x) {
      const double dx = x + 0.5 - center.x;
      const double dy = y + 0.5 - center.y;
      coverPartly(picture, x, y, color, radius + 0.5 - std::sqrt(dx * dx + dy * dy));
    }
  }
}

void drawLine(image::Image& picture, PixelPoint from, PixelPoint to, Color color) {
  if (!std::isfinite(from.x + from.y + to.x + to.y)) return;
  // Steps along the longer axis, called x from here on, and shares each step between two pixels.
  const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  if (steep) {
    std::swap(from.x, from.y);
    std::swap(to.x, to.y);
  }
  if (from.x == to.x) return;
  if (from.x > to.x) std::swap(from, to);
  const double slope = (double{to.y} - from.y) / (double{to.x} - from.x);
  const std::uint32_t length = steep ? picture.height : picture.width;
  for (int x = pixelWithin(from.x + 0.5, length); x < pixelWithin(to.x + 0.5, length); ++x) {
    const double y = std::clamp(from.y + slope * (x + 0.5 - from.x) - 0.5, -2.0, 1e6);
    const int upper = static_cast<int>(std::floor(y));
    for (const int row : {upper, upper + 1}) {
      coverPartly(picture, steep ? row : x, steep ? x : row, color, 1 - std::abs(y - row));
    }
  }
}

void drawLabel(image::Image& picture, int x, int y, std::string_view text, Color color, int scale) {
  for (std::size_t offset = 0; offset < text.size() && x < static_cast<int>(picture.width);
       x += kGlyphWidth * scale) {
    const char32_t character = nextCodePoint(text, offset);
    const char32_t glyph = (character < ' ' || character > kBoxGlyph ? kBoxGlyph : character) - ' ';
    for (int row = 0; row < kGlyphRows; ++row) {
      const char* marks = kFont[glyph / kGlyphsInLine][row] + glyph % kGlyphsInLine * kGlyphWidth;
      for (int column = 0; column < kGlyphWidth - 1; ++column) {
        if (marks[column] == '#')
          fillRect(picture, {x + column * scale, y + row * scale, scale, scale}, color);
      }
    }
  }
}

int labelWidth(std::string_view text, int scale) {
  int width = 0;
  for (std::size_t offset = 0; offset < text.size(); width += kGlyphWidth * scale)
    nextCodePoint(text, offset);
  return width;
}

void drawGround(image::Image& picture, const Camera& camera, float y, Background background) {
  const auto width = static_cast<float>(camera.width);
  const auto height = static_cast<float>(camera.height);
  if (camera.up[1] == 1) {
    const float horizon = std::clamp(camera.project({0, y, 0}).y, -1.0F, height + 1);
    fillRect(picture, {0, static_cast<int>(horizon), static_cast<int>(width), static_cast<int>(height) + 1},
             inkOn(background, 14));
    drawLine(picture, {0, horizon}, {width, horizon}, inkOn(background, 70));
    return;
  }
  const float cell = roundLength(std::min(width, height) / 8.0 / camera.zoom);
  const int reach = std::min(32, static_cast<int>(std::max(width, height) * 0.6F / camera.zoom / cell) + 1);
  const auto corner = [&](int x, int z) {
    return camera.project({static_cast<float>(x) * cell, y, static_cast<float>(z) * cell});
  };
  for (int line = -reach; line <= reach; ++line) {
    for (int piece = -reach; piece < reach; ++piece) {
      const double distance = std::sqrt(line * line + (piece + 0.5) * (piece + 0.5)) / reach;
      const Color ink = inkOn(background, static_cast<std::uint8_t>(60 * std::max(0.0, 1 - distance)));
      drawLine(picture, corner(line, piece), corner(line, piece + 1), ink);
      drawLine(picture, corner(piece, line), corner(piece + 1, line), ink);
    }
  }
}

void drawHeatMap(image::Image& picture, std::span<const std::uint32_t> counts, Background background) {
  std::uint64_t sum = 0;
  std::uint64_t covered = 0;
  std::uint32_t most = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] == 0) continue;
    const Color color = heatColor(counts[i]);
    std::copy_n(std::array{color.r, color.g, color.b}.begin(), 3, &picture.rgba[i * 4]);
    sum += counts[i];
    ++covered;
    most = std::max(most, counts[i]);
  }
  const double mean = covered == 0 ? 0 : static_cast<double>(sum) / static_cast<double>(covered);
  const std::string figures = fmt::format("overdraw {:.1f}, at most {}", mean, most);
  fillRect(picture, {2, 2, labelWidth(figures) + 7, kGlyphHeight + 6}, legendPanelOn(background));
  drawLabel(picture, 6, 6, figures, inkOn(background));
  drawHeatLegend(picture, background);
}

}  // namespace fx::render

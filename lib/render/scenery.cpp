#include "render/scenery.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace fx::render {
namespace {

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

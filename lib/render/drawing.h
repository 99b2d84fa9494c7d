#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/names.h"
#include "image/image.h"
#include "render/camera.h"

/// What pictures show besides particles: backgrounds, shapes, text, the ground and the heat map. All is drawn
/// over an opaque picture, and what falls outside it is dropped. The font is built in, so that no machine
/// draws other pixels.
namespace fx::render {

/// sRGB, with straight alpha.
struct Color {
  std::uint8_t r = 0, g = 0, b = 0, a = 255;
};

enum class Background : std::uint8_t { Dark, Light, Checked };
inline constexpr Names<Background, 3> kBackgroundNames{{"dark", "light", "checked"}};

image::Image filledPicture(std::uint32_t width, std::uint32_t height, Color color);
image::Image backgroundPicture(std::uint32_t width, std::uint32_t height, Background background);

/// A colour for text and lines that shows on `background`.
Color inkOn(Background background, std::uint8_t alpha = 255);

void fillRect(image::Image& picture, const image::Rect& area, Color color);

/// A disc, and a line one pixel wide, both with smooth edges.
void drawDot(image::Image& picture, PixelPoint center, float radius, Color color);
void drawLine(image::Image& picture, PixelPoint from, PixelPoint to, Color color);

/// A character's cell at scale 1, its spacing included.
inline constexpr int kGlyphWidth = 6;
inline constexpr int kGlyphHeight = 9;

/// One line of UTF-8 from its top left corner. A character outside ASCII shows as a box.
void drawLabel(image::Image& picture, int x, int y, std::string_view text, Color color, int scale = 1);

/// In pixels.
int labelWidth(std::string_view text, int scale = 1);

/// A level ground at `y`: a grid that fades with distance, or from the side a shaded lower part.
void drawGround(image::Image& picture, const Camera& camera, float y, Background background);

/// Colours each pixel by its count, on a scale that is the same in every picture, and adds a legend.
void drawHeatMap(image::Image& picture, std::span<const std::uint32_t> counts, Background background);

}  // namespace fx::render

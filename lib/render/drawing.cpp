#include "render/drawing.h"

#include <algorithm>
#include <cmath>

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

int pixelWithin(double at, std::uint32_t side) {
  return static_cast<int>(std::clamp<double>(at, 0, side));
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

void drawDot(image::Image& picture, Point center, float radius, Color color) {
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

void drawLine(image::Image& picture, Point from, Point to, Color color) {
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

}  // namespace fx::render

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

/// Pixels in memory, for textures and for the pictures that are drawn. An image is a plain value and owns its
/// pixels.
namespace fx::image {

/// 8-bit r, g, b and straight alpha, in rows from the top.
struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> rgba;

  /// The four bytes of a pixel inside the image.
  std::uint8_t* at(std::uint32_t x, std::uint32_t y) {
    return rgba.data() + (std::size_t{y} * width + x) * 4;
  }
  const std::uint8_t* at(std::uint32_t x, std::uint32_t y) const {
    return rgba.data() + (std::size_t{y} * width + x) * 4;
  }

  bool operator==(const Image&) const = default;
};

/// In pixels from the top left corner. It may reach outside an image.
struct Rect {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;

  bool operator==(const Rect&) const = default;
};

/// Transparent black.
Image blankImage(std::uint32_t width, std::uint32_t height);

/// Of the size and pixels; never 0. Baselines store it, so it must not change.
std::uint64_t fingerprintOf(const Image& image);

/// Copies `source` into `target` with its top left corner at x, y. What falls outside is dropped.
void paste(Image& target, const Image& source, std::int32_t x, std::int32_t y);

/// The pixels of `area`, whose sides must be at least 0. Where it leaves the image they are transparent
/// black.
Image cropped(const Image& image, const Rect& area);

/// The whole pixels nearest to u, v, width and height in 0..1: at least one, and all inside the image.
Rect areaOf(const Image& image, const std::array<float, 4>& part);

/// The pixels of `areaOf(image, part)`.
Image subImage(const Image& image, const std::array<float, 4>& part);

/// The means of whole squares of pixels, so that no side is longer than `side`.
Image thumbnailOf(const Image& picture, std::uint32_t side);

/// A quarter turn counter-clockwise, which stands a sprite sheet's rotated frame upright.
Image turnedLeft(const Image& image);

Image upsideDown(const Image& image);

/// Whether two images have one size, and colours that differ only by rounding or where alpha hides them.
bool looksAlike(const Image& a, const Image& b);

}  // namespace fx::image

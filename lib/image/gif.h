#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "image/image.h"
#include "image/png.h"

/// Animated GIF, which is written but never read. It plays nearly everywhere, at the price of 256 colours a
/// picture.
namespace fx::image {

/// An image of at most 256 colours.
struct IndexedImage {
  std::vector<std::array<std::uint8_t, 3>> palette;
  /// In rows from the top.
  std::vector<std::uint8_t> indices;
};

/// Chooses the colours that suit an image with pixels, and ignores its alpha. The same on every machine.
IndexedImage indexed(const Image& image);

/// One picture of a GIF, with a palette of its own. Its sides are at most 65,535, and its alpha is ignored.
std::string packGifPicture(const Image& image);

/// A looping GIF of at least one picture, each of this size and from `packGifPicture`.
std::string encodeGif(std::uint32_t width, std::uint32_t height, std::span<const std::string> pictures,
                      Delay delay);

}  // namespace fx::image

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "image/image.h"

namespace fx::image {

/// An image of at most 256 colours.
struct IndexedImage {
  std::vector<std::array<std::uint8_t, 3>> palette;
  /// In rows from the top.
  std::vector<std::uint8_t> indices;
};

/// Chooses the colours that suit an image with pixels, and ignores its alpha. The same on every machine.
IndexedImage indexed(const Image& image);

}  // namespace fx::image

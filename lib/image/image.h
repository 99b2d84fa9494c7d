#pragma once

#include <cstdint>
#include <vector>

namespace fx::image {

/// 8-bit r, g, b and straight alpha, in rows from the top.
struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> rgba;

  bool operator==(const Image&) const = default;
};

}  // namespace fx::image

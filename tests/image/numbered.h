#pragma once

#include <initializer_list>

#include "image/image.h"

namespace fx {

/// Each number is a pixel's four bytes.
inline image::Image numberedImage(std::uint32_t width, std::initializer_list<std::uint8_t> numbers) {
  image::Image image{width, static_cast<std::uint32_t>(numbers.size()) / width, {}};
  for (const std::uint8_t number : numbers) image.rgba.insert(image.rgba.end(), 4, number);
  return image;
}

}  // namespace fx

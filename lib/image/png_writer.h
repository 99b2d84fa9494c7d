#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "image/image.h"

namespace fx::image {

/// An 8-bit RGBA PNG file of an image that has pixels. Compare its pixels, never its bytes: those may differ
/// between library versions.
std::string encodePng(const Image& image);

/// An image's rows, filtered and compressed as a PNG holds them.
std::string packPngRows(const Image& image);

/// How long an animation shows each picture: `frames` / `fps` seconds.
struct Delay {
  std::uint16_t frames = 1;
  std::uint16_t fps = 30;
};

/// A looping animated PNG of at least one picture, each of this size and from `packPngRows`.
std::string encodeAnimatedPng(std::uint32_t width, std::uint32_t height,
                              std::span<const std::string> pictures, Delay delay);

}  // namespace fx::image

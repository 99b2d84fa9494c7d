#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "image/png_writer.h"

namespace fx::image {

/// One picture of a GIF, with a palette of its own. Its sides are at most 65,535, and its alpha is ignored.
std::string packGifPicture(const Image& image);

/// A looping GIF of at least one picture, each of this size and from `packGifPicture`.
std::string encodeGif(std::uint32_t width, std::uint32_t height, std::span<const std::string> pictures,
                      Delay delay);

}  // namespace fx::image

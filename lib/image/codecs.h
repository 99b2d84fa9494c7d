#pragma once

#include <optional>

#include "image/decode.h"

/// The decoders behind `decode`, and what they share.
namespace fx::image {

Result<Image, DecodeError> decodePng(std::string_view bytes);
Result<Image, DecodeError> decodeTiff(std::string_view bytes);
Result<Image, DecodeError> decodeJpeg(std::string_view bytes);

/// What is wrong with an image of this size, if anything.
std::optional<DecodeError> faultOfSize(std::uint64_t width, std::uint64_t height);

/// Divides colour by alpha, to the nearest value.
void unpremultiply(Image& image);

}  // namespace fx::image

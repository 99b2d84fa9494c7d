#pragma once

#include <string_view>

#include "image/decode.h"

/// The parts of `decode` for TGA and BMP. They are our own because stb_image, the usual choice, is not in
/// conda-forge, and takes a file that is cut short for a whole one.
namespace fx::image {

/// True colour or grey, plain or run-length encoded. `bytes` hold at least the header.
Result<Image, DecodeError> decodeTga(std::string_view bytes);

/// Any uncompressed BMP: with a palette, 24 bits, or bit fields.
Result<Image, DecodeError> decodeBmp(std::string_view bytes);

/// Whether a BMP is of the kinds that `decodeBmp` takes.
bool isPlainBmp(std::string_view bytes);

}  // namespace fx::image

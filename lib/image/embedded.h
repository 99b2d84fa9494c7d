#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "image/decode_error.h"

/// The text of a legacy file's `textureImageData`: an image file, compressed, as base64.
namespace fx::image {

/// The text for an image file's bytes, with gzip.
std::string embed(std::string_view fileBytes);

struct Unpacked {
  std::string fileBytes;
  /// False for an image that was not compressed, which engines refuse.
  bool compressed = true;
};

/// Undoes base64, wrapped or not, and then gzip or zlib.
Result<Unpacked, DecodeError> unpack(std::string_view text);

}  // namespace fx::image

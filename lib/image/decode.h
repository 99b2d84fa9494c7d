#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/names.h"
#include "base/result.h"
#include "image/decode_error.h"
#include "image/image.h"

namespace fx::image {

/// `Cgbi` is the PNG variant that Xcode writes. `Gpu` stands for PVR, PKM, KTX, DDS and ASTC, also packed.
enum class Codec : std::uint8_t { Png, Cgbi, Tiff, Jpeg, Webp, Bmp, Gif, Tga, Gpu, Unknown };
inline constexpr Names<Codec, 10> kCodecNames{
    {"PNG", "CgBI PNG", "TIFF", "JPEG", "WebP", "BMP", "GIF", "TGA", "GPU-compressed", "unknown"}};

/// By content, whatever the file is called.
Codec codecOf(std::string_view bytes);

constexpr bool canDecode(Codec codec) {
  return codec <= Codec::Webp;
}

/// How files in those formats are named, the likeliest first.
inline constexpr std::array<std::string_view, 6> kExtensions{".png",  ".jpg", ".jpeg",
                                                             ".webp", ".tif", ".tiff"};

/// Whether `path` ends in one of them, in any case.
bool hasImageExtension(std::string_view path);

/// The same pixels on every machine: colour profiles and gamma are ignored, as the engines ignore them, and
/// premultiplied colour is divided by its alpha. Sizes are checked before memory is taken. Threads may call
/// it.
Result<Image, DecodeError> decode(std::string_view bytes);

}  // namespace fx::image

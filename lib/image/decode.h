#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/names.h"
#include "base/result.h"
#include "image/texture.h"

/// Image files into pixels. Textures come from pull requests, so a decoder must survive any bytes, in bounded
/// time and memory. The fingerprints of the pixels go into baselines, so it must give the same ones
/// everywhere.
namespace fx::image {

struct DecodeError {
  /// The cause alone, such as "the PNG data is cut short"; the caller names the image.
  std::string message;
  /// Past a limit of base/limits.h, rather than damaged.
  bool tooLarge = false;
};

/// `Cgbi` is the PNG variant that Xcode writes. `Gpu` stands for PVR, PKM, KTX, DDS and ASTC, also packed.
enum class Codec : std::uint8_t { Png, Cgbi, Tiff, Jpeg, Webp, Bmp, Gif, Tga, Gpu, Unknown };
inline constexpr Names<Codec, 10> kCodecNames{
    {"PNG", "CgBI PNG", "TIFF", "JPEG", "WebP", "BMP", "GIF", "TGA", "GPU-compressed", "unknown"}};

/// By content, whatever the file is called.
Codec codecOf(std::string_view bytes);

/// The other formats, and compressed BMPs, are only recognised, so that a finding can name them.
bool canDecode(std::string_view bytes);

/// How the images that an atlas key may stand for are named, the likeliest first.
inline constexpr std::array<std::string_view, 6> kExtensions{".png",  ".jpg", ".jpeg",
                                                             ".webp", ".tif", ".tiff"};

/// Whether `path` ends in one of them, in any case.
bool hasImageExtension(std::string_view path);

/// The same pixels on every machine: colour profiles and gamma are ignored, as the engines ignore them, and
/// premultiplied colour is divided by its alpha. Sizes are checked before memory is taken. Threads may call
/// it.
Result<Image, DecodeError> decode(std::string_view bytes);

/// Of bytes that decode.
Storage storageOf(std::string_view bytes);

/// A sound way to store an image that the small readers of engines do not know: Creator's for embedded PNG
/// and TIFF, and that of Cocos2d-x for TGA.
struct Oddity {
  /// Such as "an interlaced PNG". Empty for an ordinary image.
  std::string_view what;
  /// Such a reader still finds the colours, and makes them opaque.
  bool losesOnlyAlpha = false;
};

/// Of bytes that decode.
Oddity oddityOf(std::string_view bytes);

/// Whether the header of a PKM, PVR or KTX file names ETC1 or ETC2 without alpha.
bool isOpaqueGpuImage(std::string_view bytes);

/// What is wrong with an image of this size, if anything. Each decoder asks before it takes memory.
std::optional<DecodeError> faultOfSize(std::uint64_t width, std::uint64_t height);

/// Divides colour by alpha, to the nearest value.
void unpremultiply(Image& image);

}  // namespace fx::image

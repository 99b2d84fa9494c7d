#include "image/decode.h"

#include <fmt/core.h>
#include <webp/decode.h>

#include <algorithm>

#include "base/file_damage.h"
#include "base/file_name.h"
#include "base/limits.h"
#include "image/codecs.h"
#include "image/png_chunks.h"

namespace fx::image {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  Codec codec;
};

constexpr std::array<Signature, 13> kSignatures{{
    {0, "II*\0"sv, Codec::Tiff},
    {0, "MM\0*"sv, Codec::Tiff},
    {0, "\xFF\xD8", Codec::Jpeg},
    {8, "WEBP", Codec::Webp},
    {0, "GIF8", Codec::Gif},
    {0, "PVR\3", Codec::Gpu},
    {44, "PVR!", Codec::Gpu},
    {0, "CCZ", Codec::Gpu},
    {0, "\x1F\x8B", Codec::Gpu},
    {0, "PKM ", Codec::Gpu},
    {0, "\xABKTX", Codec::Gpu},
    {0, "DDS ", Codec::Gpu},
    {0, "\x13\xAB\xA1\x5C", Codec::Gpu},
}};

/// TGA has no signature, so this looks for a true-colour or grey header of a usual depth.
bool looksLikeTga(std::string_view bytes) {
  return bytes.size() > 18 && bytes[1] == 0 && "\2\3\12\13"sv.find(bytes[2]) != std::string_view::npos &&
         "\10\20\30\40"sv.find(bytes[16]) != std::string_view::npos;
}

Result<Image, DecodeError> decodeWebp(std::string_view bytes) {
  const DecodeError damaged{"the WebP data is damaged or cut short"};
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  int width = 0;
  int height = 0;
  if (WebPGetInfo(data, bytes.size(), &width, &height) == 0) return damaged;
  if (auto fault = faultOfSize(width, height)) return *fault;
  Image image = blankImage(width, height);
  if (WebPDecodeRGBAInto(data, bytes.size(), image.rgba.data(), image.rgba.size(), width * 4) == nullptr) {
    return damaged;
  }
  return image;
}

}  // namespace

Codec codecOf(std::string_view bytes) {
  if (bytes.starts_with(kPngSignature)) {
    return bytes.size() >= 16 && bytes.substr(12, 4) == "CgBI" ? Codec::Cgbi : Codec::Png;
  }
  for (const Signature& signature : kSignatures) {
    if (bytes.size() > signature.offset && bytes.substr(signature.offset).starts_with(signature.bytes)) {
      return signature.codec;
    }
  }
  if (bytes.size() > 54 && bytes.starts_with("BM")) return Codec::Bmp;
  return looksLikeTga(bytes) ? Codec::Tga : Codec::Unknown;
}

bool hasImageExtension(std::string_view path) {
  return std::find(kExtensions.begin(), kExtensions.end(), paths::extension(path)) != kExtensions.end();
}

Result<Image, DecodeError> decode(std::string_view bytes) {
  switch (const Codec codec = codecOf(bytes)) {
    case Codec::Png:
    case Codec::Cgbi:
      return decodePng(bytes);
    case Codec::Tiff:
      return decodeTiff(bytes);
    case Codec::Jpeg:
      return decodeJpeg(bytes);
    case Codec::Webp:
      return decodeWebp(bytes);
    case Codec::Unknown:
      if (isLfsPointer(bytes)) {
        return DecodeError{"it is a Git LFS pointer, so the image was not checked out"};
      }
      if (bytes.starts_with("\x89PNG"))
        return DecodeError{"it is a PNG whose line ends were converted as if it were text"};
      return DecodeError{bytes.empty() ? "it is empty" : "it is not an image in any known format"};
    default:
      return DecodeError{fmt::format("fxgate does not decode {} images", kCodecNames.of(codec))};
  }
}

std::optional<DecodeError> faultOfSize(std::uint64_t width, std::uint64_t height) {
  if (width == 0 || height == 0) return DecodeError{"it has no pixels"};
  if (width <= limits::kTextureSide && height <= limits::kTextureSide) return std::nullopt;
  return DecodeError{
      fmt::format("it has {} x {} pixels; the limit for a side is {}", width, height, limits::kTextureSide),
      true};
}

void unpremultiply(Image& image) {
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
    const int alpha = image.rgba[i + 3];
    if (alpha == 0 || alpha == 255) continue;
    for (std::size_t c = i; c < i + 3; ++c) {
      image.rgba[c] = static_cast<std::uint8_t>(std::min(255, (image.rgba[c] * 255 + alpha / 2) / alpha));
    }
  }
}

}  // namespace fx::image

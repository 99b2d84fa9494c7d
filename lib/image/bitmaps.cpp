#include "image/bitmaps.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

namespace fx::image {
namespace {

/// Bytes past the end count as 0.
std::uint32_t littleEndianAt(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < size && at + i < bytes.size(); ++i)
    value |= std::uint32_t{static_cast<std::uint8_t>(bytes[at + i])} << (8 * i);
  return value;
}

/// The bits of a pixel that hold red, green, blue and alpha.
using Masks = std::array<std::uint32_t, 4>;
constexpr Masks kFiveBits{0x7C00, 0x03E0, 0x001F, 0};
constexpr Masks kBgr{0xFF0000, 0xFF00, 0xFF, 0};
constexpr Masks kBgra{0xFF0000, 0xFF00, 0xFF, 0xFF000000};

/// A channel without bits is full.
void unpackPixel(std::uint32_t bits, const Masks& masks, std::uint8_t* pixel) {
  for (const std::uint32_t mask : masks)
    *pixel++ =
        static_cast<std::uint8_t>(mask == 0 ? 255 : (std::uint64_t{bits & mask} * 255 + mask / 2) / mask);
}

constexpr std::size_t kBmpFileHeader = 14;
constexpr std::uint32_t kOs2Header = 12;
constexpr std::uint32_t kBitFields = 3;

std::uint32_t bmpCompressionOf(std::string_view bytes) {
  return littleEndianAt(bytes, kBmpFileHeader, 4) == kOs2Header ? 0 : littleEndianAt(bytes, 30, 4);
}

Masks bmpMasksOf(std::string_view bytes, std::uint32_t header, std::uint32_t depth) {
  constexpr std::uint32_t kHeaderWithAlpha = 56;
  if (bmpCompressionOf(bytes) != kBitFields) return depth == 16 ? kFiveBits : (depth == 32 ? kBgra : kBgr);
  return {littleEndianAt(bytes, 54, 4), littleEndianAt(bytes, 58, 4), littleEndianAt(bytes, 62, 4),
          header >= kHeaderWithAlpha ? littleEndianAt(bytes, 66, 4) : 0};
}

/// Most programs leave the fourth byte of a BMP's pixels at 0, and mean no alpha by it.
void fillUnusedAlpha(Image& image) {
  for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
    if (image.rgba[i] != 0) return;
  }
  for (std::size_t i = 3; i < image.rgba.size(); i += 4) image.rgba[i] = 255;
}

}  // namespace

Result<Image, DecodeError> decodeTga(std::string_view bytes) {
  constexpr std::size_t kHeader = 18;
  constexpr std::size_t kLongestRun = 128;
  const DecodeError cutShort{"the TGA data is cut short"};
  const auto field = [&](std::size_t at, std::size_t size = 1) { return littleEndianAt(bytes, at, size); };
  const std::uint32_t width = field(12, 2);
  const std::uint32_t height = field(14, 2);
  if (auto fault = faultOfSize(width, height)) return *fault;
  const bool grey = (field(2) & 1) != 0;
  const bool packed = (field(2) & 8) != 0;
  const std::size_t size = field(16) / 8;
  if (grey ? size > 2 : size < 2) return DecodeError{"the TGA data is damaged"};
  const Masks masks = grey ? Masks{0xFF, 0xFF, 0xFF, size == 2 ? 0xFF00U : 0}
                           : (size == 2 ? kFiveBits : (size == 3 ? kBgr : kBgra));
  const std::size_t count = std::size_t{width} * height;
  if (count / kLongestRun > bytes.size()) return cutShort;

  Image image = blankImage(width, height);
  const bool fromRight = (field(17) & 0x10) != 0;
  const bool fromTop = (field(17) & 0x20) != 0;
  std::size_t at = kHeader + field(0);
  for (std::size_t done = 0; done < count;) {
    const std::uint32_t packet = packed ? field(at++) : 0;
    const bool repeats = packet >= kLongestRun;
    const std::size_t run = packed ? std::min(packet % kLongestRun + 1, count - done) : count;
    const std::size_t end = at + (repeats ? 1 : run) * size;
    if (end > bytes.size()) return cutShort;
    for (std::size_t i = 0; i < run; ++i, ++done) {
      const auto x = static_cast<std::uint32_t>(done % width);
      const auto y = static_cast<std::uint32_t>(done / width);
      unpackPixel(field(repeats ? at : at + i * size, size), masks,
                  image.at(fromRight ? width - 1 - x : x, fromTop ? y : height - 1 - y));
    }
    at = end;
  }
  return image;
}

bool isPlainBmp(std::string_view bytes) {
  return bmpCompressionOf(bytes) == 0 || bmpCompressionOf(bytes) == kBitFields;
}

Result<Image, DecodeError> decodeBmp(std::string_view bytes) {
  if (!isPlainBmp(bytes)) return DecodeError{"it is a compressed BMP"};
  const auto field = [&](std::size_t at, std::size_t size) { return littleEndianAt(bytes, at, size); };
  const std::uint32_t header = field(kBmpFileHeader, 4);
  const bool old = header == kOs2Header;
  const std::uint32_t width = field(18, old ? 2 : 4);
  // Rows run upward, unless the height is negative.
  const std::int64_t rows = static_cast<std::int32_t>(old ? field(20, 2) : field(22, 4));
  const auto height = static_cast<std::uint32_t>(std::abs(rows));
  const std::uint32_t depth = field(old ? 24 : 28, 2);
  if (header > bytes.size() || depth > 32 || (depth != 24 && !std::has_single_bit(depth)))
    return DecodeError{"the BMP data is damaged"};
  if (auto fault = faultOfSize(width, height)) return *fault;
  const std::size_t stride = (std::size_t{width} * depth + 31) / 32 * 4;
  const std::size_t start = field(10, 4);
  if (start > bytes.size() || stride * height > bytes.size() - start)
    return DecodeError{"the BMP data is cut short"};

  const Masks masks = depth <= 8 ? kBgr : bmpMasksOf(bytes, header, depth);
  Image image = blankImage(width, height);
  for (std::uint32_t y = 0; y < height; ++y) {
    for (std::uint32_t x = 0; x < width; ++x) {
      std::uint32_t bits = field(start + y * stride + x * depth / 8, (depth + 7) / 8);
      if (depth <= 8) {
        const std::size_t index = (bits >> (8 - depth - x * depth % 8)) & ((1U << depth) - 1);
        bits = field(kBmpFileHeader + header + index * (old ? 3 : 4), 3);
      }
      unpackPixel(bits, masks, image.at(x, rows < 0 ? y : height - 1 - y));
    }
  }
  if (bmpCompressionOf(bytes) != kBitFields) fillUnusedAlpha(image);
  return image;
}

}  // namespace fx::image

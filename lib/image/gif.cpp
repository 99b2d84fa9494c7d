#include "image/gif.h"

#include <algorithm>
#include <bit>
#include <span>

namespace fx::image {
namespace {

constexpr std::size_t kPaletteSize = 256;

/// The pixels whose channels agree in their upper six bits.
struct ColorCell {
  std::uint32_t code = 0;
  std::uint64_t count = 0;
  std::array<std::uint64_t, 3> sums{};

  std::uint64_t mean(std::size_t channel) const { return (sums[channel] + count / 2) / count; }
};

std::uint32_t cellCode(const std::uint8_t* pixel) {
  return (pixel[0] >> 2) << 12 | (pixel[1] >> 2) << 6 | pixel[2] >> 2;
}

/// The cells that will share a colour.
struct ColorBox {
  std::span<ColorCell> cells;
  ColorCell total;
  /// The channel with the largest squared error, and that error.
  std::size_t channel = 0;
  std::uint64_t error = 0;

  explicit ColorBox(std::span<ColorCell> given) : cells(given) {
    for (const ColorCell& cell : cells) {
      total.count += cell.count;
      for (std::size_t c = 0; c < 3; ++c) total.sums[c] += cell.sums[c];
    }
    for (std::size_t c = 0; c < 3; ++c) {
      std::uint64_t squares = 0;
      for (const ColorCell& cell : cells) {
        const std::uint64_t apart = cell.mean(c) - total.mean(c);
        squares += apart * apart * cell.count;
      }
      if (squares <= error) continue;
      error = squares;
      channel = c;
    }
  }

  /// The number of cells that lie below the mean, which it moves to the front.
  std::size_t divide() const {
    const auto isLow = [&](const ColorCell& cell) {
      return cell.sums[channel] * total.count < total.sums[channel] * cell.count;
    };
    return std::partition(cells.begin(), cells.end(), isLow) - cells.begin();
  }
};

using namespace std::string_view_literals;

std::string gifWord(std::uint64_t value) {
  return {static_cast<char>(value), static_cast<char>(value >> 8)};
}

/// GIF's LZW over 8-bit indices.
class LzwEncoder {
 public:
  std::string encode(std::span<const std::uint8_t> indices) && {
    put(kClear);
    std::uint32_t prefix = indices[0];
    for (const std::uint8_t index : indices.subspan(1)) {
      const std::uint32_t phrase = prefix << 8 | index;
      std::uint32_t& entry = entryOf(phrase);
      if (entry != 0) {
        prefix = entry % kCodes;
        continue;
      }
      put(prefix);
      entry = phrase * kCodes + next_++;
      if (next_ == kCodes) startAgain();
      prefix = index;
    }
    put(prefix);
    // The decoder has counted one more phrase by now.
    ++next_;
    put(kEnd);
    if (held_ > 0) bytes_ += static_cast<char>(bits_);
    return std::move(bytes_);
  }

 private:
  static constexpr std::uint32_t kClear = 256;
  static constexpr std::uint32_t kEnd = 257;
  static constexpr std::uint32_t kCodes = 4096;
  static constexpr int kTableBits = 14;

  /// Holds the phrase times `kCodes` plus its code, or 0 where the phrase would go.
  std::uint32_t& entryOf(std::uint32_t phrase) {
    std::size_t slot = phrase * 0x9E3779B1U >> (32 - kTableBits);
    while (table_[slot] != 0 && table_[slot] / kCodes != phrase) slot = (slot + 1) % table_.size();
    return table_[slot];
  }

  void put(std::uint32_t code) {
    bits_ |= code << held_;
    for (held_ += static_cast<int>(std::bit_width(next_ - 1)); held_ >= 8; held_ -= 8, bits_ >>= 8) {
      bytes_ += static_cast<char>(bits_);
    }
  }

  void startAgain() {
    put(kClear);
    std::fill(table_.begin(), table_.end(), 0);
    next_ = kEnd + 1;
  }

  std::vector<std::uint32_t> table_ = std::vector<std::uint32_t>(std::size_t{1} << kTableBits);
  std::uint32_t next_ = kEnd + 1;
  std::string bytes_;
  std::uint32_t bits_ = 0;
  int held_ = 0;
};

}  // namespace

// All pixels start in one box. The box with the largest error is split at its mean, until the palette is full
// or exact. Only whole numbers are used, so no machine rounds otherwise.
IndexedImage indexed(const Image& image) {
  // First each code's place in `cells`, counted from 1; at the end its index in the palette.
  std::vector<std::uint32_t> byCode(std::size_t{1} << 18);
  std::vector<ColorCell> cells;
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
    const std::uint32_t code = cellCode(&image.rgba[i]);
    if (byCode[code] == 0) {
      cells.push_back({code});
      byCode[code] = static_cast<std::uint32_t>(cells.size());
    }
    ColorCell& cell = cells[byCode[code] - 1];
    ++cell.count;
    for (std::size_t c = 0; c < 3; ++c) cell.sums[c] += image.rgba[i + c];
  }

  std::vector<ColorBox> boxes{ColorBox(cells)};
  while (boxes.size() < kPaletteSize) {
    ColorBox& worst = *std::max_element(
        boxes.begin(), boxes.end(), [](const ColorBox& a, const ColorBox& b) { return a.error < b.error; });
    if (worst.error == 0) break;
    const std::size_t low = worst.divide();
    const ColorBox high(worst.cells.subspan(low));
    worst = ColorBox(worst.cells.first(low));
    boxes.push_back(high);
  }

  IndexedImage result;
  for (const ColorBox& box : boxes) {
    for (const ColorCell& cell : box.cells)
      byCode[cell.code] = static_cast<std::uint32_t>(result.palette.size());
    std::array<std::uint8_t, 3>& color = result.palette.emplace_back();
    for (std::size_t c = 0; c < 3; ++c) color[c] = static_cast<std::uint8_t>(box.total.mean(c));
  }
  result.indices.resize(image.rgba.size() / 4);
  for (std::size_t i = 0; i < result.indices.size(); ++i) {
    result.indices[i] = static_cast<std::uint8_t>(byCode[cellCode(&image.rgba[i * 4])]);
  }
  return result;
}

std::string packGifPicture(const Image& image) {
  constexpr char kOwnPaletteOf256 = '\x87';
  constexpr char kBitsPerIndex = 8;
  constexpr std::size_t kLongestBlock = 255;
  IndexedImage picture = indexed(image);
  picture.palette.resize(256);
  std::string bytes =
      "," + gifWord(0) + gifWord(0) + gifWord(image.width) + gifWord(image.height) + kOwnPaletteOf256;
  for (const auto& color : picture.palette) bytes.append(color.begin(), color.end());
  bytes += kBitsPerIndex;
  const std::string codes = LzwEncoder().encode(picture.indices);
  for (std::size_t at = 0; at < codes.size(); at += kLongestBlock) {
    const std::string_view block = std::string_view(codes).substr(at, kLongestBlock);
    (bytes += static_cast<char>(block.size())) += block;
  }
  return bytes += '\0';
}

std::string encodeGif(std::uint32_t width, std::uint32_t height, std::span<const std::string> pictures,
                      Delay delay) {
  constexpr std::string_view kNoSharedPalette = "\x70\0\0"sv;
  constexpr std::string_view kLoopForEver = "!\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0"sv;
  std::string gif = "GIF89a" + gifWord(width) + gifWord(height);
  gif.append(kNoSharedPalette).append(kLoopForEver);
  // Delays are whole hundredths of a second, so they alternate to keep time. Browsers slow down those
  // below 2.
  const auto startOf = [&](std::uint64_t picture) {
    return (picture * delay.frames * 200 / delay.fps + 1) / 2;
  };
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const std::uint64_t hundredths = std::clamp<std::uint64_t>(startOf(i + 1) - startOf(i), 2, UINT16_MAX);
    // The control block: the delay, no transparent colour, and the picture stays until the next covers it.
    gif.append("!\xF9\x04\x04").append(gifWord(hundredths)).append(gifWord(0)).append(pictures[i]);
  }
  return gif += ';';
}

}  // namespace fx::image

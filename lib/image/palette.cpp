#include "image/palette.h"

#include <algorithm>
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

}  // namespace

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

}  // namespace fx::image

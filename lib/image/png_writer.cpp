#include "image/png_writer.h"

#include <cstdlib>

#include "image/png_chunks.h"

namespace fx::image {
namespace {

int paethPrediction(int left, int above, int aboveLeft) {
  const int fromLeft = std::abs(above - aboveLeft);
  const int fromAbove = std::abs(left - aboveLeft);
  const int fromCorner = std::abs(left + above - 2 * aboveLeft);
  if (fromLeft <= fromAbove && fromLeft <= fromCorner) return left;
  return fromAbove <= fromCorner ? above : aboveLeft;
}

std::string pngStart(std::uint32_t width, std::uint32_t height) {
  constexpr std::string_view kEightBitRgba{"\x08\x06\0\0\0", 5};
  std::string png(kPngSignature);
  appendChunk(png, "IHDR", bigEndian(width).append(bigEndian(height)).append(kEightBitRgba));
  return png;
}

}  // namespace

std::string packPngRows(const Image& image) {
  // Particles are smooth gradients, which this one filter suits.
  constexpr char kPaethFilter = 4;
  const std::size_t stride = std::size_t{image.width} * 4;
  const std::vector<std::uint8_t> zeros(stride);
  std::string rows((stride + 1) * image.height, kPaethFilter);
  for (std::uint32_t y = 0; y < image.height; ++y) {
    const std::uint8_t* row = image.at(0, y);
    const std::uint8_t* above = y == 0 ? zeros.data() : row - stride;
    char* out = &rows[y * (stride + 1) + 1];
    for (std::size_t i = 0; i < 4; ++i) out[i] = static_cast<char>(row[i] - above[i]);
    for (std::size_t i = 4; i < stride; ++i) {
      out[i] = static_cast<char>(row[i] - paethPrediction(row[i - 4], above[i], above[i - 4]));
    }
  }
  return deflated(rows, Wrapper::Zlib);
}

std::string encodePng(const Image& image) {
  std::string png = pngStart(image.width, image.height);
  appendChunk(png, "IDAT", packPngRows(image));
  appendChunk(png, "IEND", "");
  return png;
}

std::string encodeAnimatedPng(std::uint32_t width, std::uint32_t height,
                              std::span<const std::string> pictures, Delay delay) {
  std::string png = pngStart(width, height);
  appendChunk(png, "acTL", bigEndian(static_cast<std::uint32_t>(pictures.size())) + bigEndian(0));
  // Each picture lies at 0, 0 and replaces the one before.
  const std::string control = bigEndian(width) + bigEndian(height) + std::string(8, '\0') +
                              bigEndian(std::uint32_t{delay.frames} << 16 | delay.fps) + std::string(2, '\0');
  std::uint32_t sequence = 0;
  for (const std::string& picture : pictures) {
    const bool first = sequence == 0;
    appendChunk(png, "fcTL", bigEndian(sequence++) + control);
    appendChunk(png, first ? "IDAT" : "fdAT", first ? picture : bigEndian(sequence++) + picture);
  }
  appendChunk(png, "IEND", "");
  return png;
}

}  // namespace fx::image

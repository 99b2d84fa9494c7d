#include "image/png.h"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstdlib>
#include <cstring>
#include <new>

#include "image/deflate.h"

namespace fx::image {
namespace {

struct PngParts {
  bool apple = false;
  std::string_view header;
  std::string_view palette;
  std::string_view transparency;
  std::string pixels;

  std::uint32_t width() const { return bigEndianAt(header); }
  std::uint32_t height() const { return bigEndianAt(header.substr(4)); }

  /// The size of the rows, without their filter bytes.
  std::uint64_t sampleBytes() const {
    // By colour type. libpng refuses the invalid ones later.
    constexpr std::array<std::uint64_t, 8> kChannels{1, 1, 3, 1, 2, 1, 4, 1};
    const std::uint64_t bits = kChannels[header[9] & 7] * std::min(16, header[8] & 0xFF);
    return (width() * bits + 7) / 8 * height();
  }
};

Result<PngParts, DecodeError> splitPng(std::string_view bytes) {
  // The length, type and checksum around the data of a chunk.
  constexpr std::size_t kFraming = 12;
  PngParts parts;
  for (bytes.remove_prefix(kPngSignature.size());;) {
    const std::size_t length = bigEndianAt(bytes);
    if (bytes.size() < kFraming || length > bytes.size() - kFraming) {
      return DecodeError{"the PNG data is cut short"};
    }
    const std::string_view type = bytes.substr(4, 4);
    const std::string_view data = bytes.substr(8, length);
    const bool critical = type == "IHDR" || type == "PLTE" || type == "IDAT";
    if (critical && checksumOf(bytes.substr(4, length + 4)) != bigEndianAt(bytes.substr(length + 8))) {
      return DecodeError{fmt::format("the checksum of its {} chunk is wrong", type)};
    }
    if (type == "IEND") break;
    if (type == "CgBI") parts.apple = true;
    if (type == "IHDR") parts.header = data;
    if (type == "PLTE") parts.palette = data;
    if (type == "tRNS") parts.transparency = data;
    if (type == "IDAT") parts.pixels += data;
    bytes.remove_prefix(length + kFraming);
  }
  if (parts.header.size() != 13) return DecodeError{"the PNG header is missing or damaged"};
  return parts;
}

/// libpng reads neither Apple's variant nor a stream under a cap. So the pixel data is inflated here, which
/// is also faster, and libpng gets a plain, uncompressed copy of the file that holds only what decides the
/// pixels.
Result<std::string, DecodeError> plainCopyOf(const PngParts& parts) {
  if (parts.sampleBytes() > limits::kInflatedBytes) {
    return DecodeError{
        fmt::format("it inflates to {} bytes; the limit is {}", parts.sampleBytes(), limits::kInflatedBytes),
        true};
  }
  // Interlacing nearly doubles the rows, each with a filter byte and padding. Engines forgive some surplus.
  constexpr std::size_t kSurplus = std::size_t{1} << 20;
  const auto expected = static_cast<std::size_t>(parts.sampleBytes() + (parts.height() + 8) * 4);
  auto rows = inflated(parts.pixels, parts.apple ? Wrapper::None : Wrapper::Zlib,
                       {.most = expected + kSurplus, .expected = expected});
  if (!rows) {
    return rows.error().tooLarge ? DecodeError{"it holds far more data than its size needs"} : rows.error();
  }
  std::string png(kPngSignature);
  appendChunk(png, "IHDR", parts.header);
  if (!parts.palette.empty()) appendChunk(png, "PLTE", parts.palette);
  if (!parts.transparency.empty()) appendChunk(png, "tRNS", parts.transparency);
  const std::string stored = deflated(*rows, Wrapper::Zlib, 0);
  std::string().swap(*rows);
  png.reserve(png.size() + stored.size() + 12);
  appendChunk(png, "IDAT", stored);
  return png;
}

void feedLibpng(png_structp png, png_bytep out, std::size_t count) {
  auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
  if (count > rest.size()) png_error(png, "cut short");
  std::memcpy(out, rest.data(), count);
  rest.remove_prefix(count);
}

/// libpng fails by a long jump, so nothing here may have a destructor.
bool runLibpng(png_structp png, png_infop info, bool swapRedAndBlue, Image& image) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  // The copy is our own, and the checksums of the original were checked while it was made.
  png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32
  png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
  png_read_info(png, info);
  png_set_expand(png);
  png_set_strip_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
  if (swapRedAndBlue) png_set_bgr(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  if (png_get_rowbytes(png, info) != std::size_t{image.width} * 4) return false;
  for (int pass = 0; pass < passes; ++pass) {
    for (std::uint32_t y = 0; y < image.height; ++y) png_read_row(png, image.at(0, y), nullptr);
  }
  return true;
}

/// Of three neighbours, the one nearest to left + above - aboveLeft, with ties broken as PNG requires.
int paethPrediction(int left, int above, int aboveLeft) {
  const int fromLeft = std::abs(above - aboveLeft);
  const int fromAbove = std::abs(left - aboveLeft);
  const int fromCorner = std::abs(left + above - 2 * aboveLeft);
  if (fromLeft <= fromAbove && fromLeft <= fromCorner) return left;
  return fromAbove <= fromCorner ? above : aboveLeft;
}

std::string pngStart(std::uint32_t width, std::uint32_t height, bool grey = false) {
  constexpr std::string_view kEightBitGreyAlpha{"\x08\x04\0\0\0", 5};
  constexpr std::string_view kEightBitRgba{"\x08\x06\0\0\0", 5};
  std::string png(kPngSignature);
  appendChunk(png, "IHDR",
              bigEndian(width).append(bigEndian(height)).append(grey ? kEightBitGreyAlpha : kEightBitRgba));
  return png;
}

}  // namespace

void appendChunk(std::string& png, std::string_view type, std::string_view data) {
  png += bigEndian(static_cast<std::uint32_t>(data.size()));
  const std::size_t start = png.size();
  png.append(type).append(data);
  png += bigEndian(checksumOf(std::string_view(png).substr(start)));
}

Result<Image, DecodeError> decodePng(std::string_view bytes) {
  const auto parts = splitPng(bytes);
  if (!parts) return parts.error();
  if (auto fault = faultOfSize(parts->width(), parts->height())) return *fault;
  const auto plain = plainCopyOf(*parts);
  if (!plain) return plain.error();

  Image image = blankImage(parts->width(), parts->height());
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp failed, png_const_charp) { png_longjmp(failed, 1); },
      [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  if (info == nullptr) throw std::bad_alloc();
  std::string_view rest = *plain;
  png_set_read_fn(png, &rest, feedLibpng);
  const bool read = runLibpng(png, info, parts->apple, image);
  png_destroy_read_struct(&png, &info, nullptr);
  if (!read) return DecodeError{"the PNG data is damaged"};
  if (parts->apple) unpremultiply(image);
  return image;
}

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

std::string encodeGreyPng(const Image& image) {
  std::string rows;
  for (std::uint32_t y = 0; y < image.height; ++y) {
    rows += '\0';
    for (std::uint32_t x = 0; x < image.width; ++x)
      rows += {static_cast<char>(image.at(x, y)[0]), static_cast<char>(image.at(x, y)[3])};
  }
  std::string png = pngStart(image.width, image.height, true);
  appendChunk(png, "IDAT", deflated(rows, Wrapper::Zlib));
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
    // The first picture is also the still that a viewer without animation shows.
    const bool first = sequence == 0;
    appendChunk(png, "fcTL", bigEndian(sequence++) + control);
    appendChunk(png, first ? "IDAT" : "fdAT", first ? picture : bigEndian(sequence++) + picture);
  }
  appendChunk(png, "IEND", "");
  return png;
}

}  // namespace fx::image

#include <fmt/core.h>
#include <tiffio.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <mutex>

#include "base/limits.h"
#include "image/codecs.h"

namespace fx::image {
namespace {

using Tiff = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

/// The file that libtiff sees.
struct TiffBytes {
  std::string_view all;
  toff_t offset = 0;

  static TiffBytes& of(thandle_t handle) { return *static_cast<TiffBytes*>(handle); }

  static tmsize_t read(thandle_t handle, void* out, tmsize_t count) {
    TiffBytes& file = of(handle);
    if (file.offset >= file.all.size()) return 0;
    const std::size_t copied =
        file.all.copy(static_cast<char*>(out), count, static_cast<std::size_t>(file.offset));
    file.offset += copied;
    return static_cast<tmsize_t>(copied);
  }

  static toff_t seek(thandle_t handle, toff_t by, int from) {
    TiffBytes& file = of(handle);
    if (from != SEEK_CUR) file.offset = from == SEEK_END ? file.all.size() : 0;
    return file.offset += by;
  }
};

Tiff openTiff(TiffBytes& bytes) {
  // By default libtiff prints to stderr. Before 4.5 its handlers can only be set for the whole process.
  static std::once_flag silenced;
  std::call_once(silenced, [] {
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
  });
  return {
      TIFFClientOpen(
          "texture", "rm", &bytes, TiffBytes::read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; },
          TiffBytes::seek, [](thandle_t) { return 0; },
          [](thandle_t handle) { return toff_t{TiffBytes::of(handle).all.size()}; }, nullptr, nullptr),
      TIFFClose};
}

template <typename T>
T tiffField(TIFF* tiff, std::uint32_t tag) {
  T value = 0;
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

/// Tiles, deep samples and extra channels all take memory and time that the image's sides do not show.
std::optional<DecodeError> faultOfLayout(TIFF* tiff, std::uint64_t width, std::uint64_t height) {
  if (TIFFIsTiled(tiff) != 0) {
    const auto tileWidth = tiffField<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH);
    const auto tileHeight = tiffField<std::uint32_t>(tiff, TIFFTAG_TILELENGTH);
    if (auto fault = faultOfSize(tileWidth, tileHeight)) return fault;
    width = (width + tileWidth - 1) / tileWidth * tileWidth;
    height = (height + tileHeight - 1) / tileHeight * tileHeight;
  }
  const std::uint64_t size = width * height * tiffField<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL) *
                             tiffField<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE) / 8;
  if (size <= limits::kInflatedBytes) return std::nullopt;
  return DecodeError{fmt::format("it inflates to {} bytes; the limit is {}", size, limits::kInflatedBytes),
                     true};
}

/// libtiff's RGBA reader multiplies straight alpha in, and leaves associated alpha alone. This labels the
/// alpha as associated, and returns whether it really is.
bool keepSamplesAsStored(TIFF* tiff) {
  std::uint16_t count = 0;
  const std::uint16_t* stored = nullptr;
  if (TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &stored) == 0 || count == 0) return false;
  std::vector<std::uint16_t> kinds(stored, stored + count);
  if (kinds[0] != EXTRASAMPLE_UNASSALPHA) return kinds[0] == EXTRASAMPLE_ASSOCALPHA;
  kinds[0] = EXTRASAMPLE_ASSOCALPHA;
  TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, kinds.data());
  return false;
}

}  // namespace

Result<Image, DecodeError> decodeTiff(std::string_view bytes) {
  const DecodeError damaged{"the TIFF data is damaged or cut short"};
  TiffBytes file{bytes};
  const Tiff tiff = openTiff(file);
  if (!tiff) return damaged;
  const auto width = tiffField<std::uint32_t>(tiff.get(), TIFFTAG_IMAGEWIDTH);
  const auto height = tiffField<std::uint32_t>(tiff.get(), TIFFTAG_IMAGELENGTH);
  if (auto fault = faultOfSize(width, height)) return *fault;
  if (auto fault = faultOfLayout(tiff.get(), width, height)) return *fault;
  const bool premultiplied = keepSamplesAsStored(tiff.get());

  Image image = blankImage(width, height);
  auto* words = reinterpret_cast<std::uint32_t*>(image.rgba.data());
  if (TIFFReadRGBAImageOriented(tiff.get(), width, height, words, ORIENTATION_TOPLEFT, 1) == 0)
    return damaged;
  // Red is each word's lowest byte.
  if constexpr (std::endian::native == std::endian::big)
    TIFFSwabArrayOfLong(words, tmsize_t{1} * width * height);
  if (premultiplied) unpremultiply(image);
  return image;
}

}  // namespace fx::image

#include "image/decode.h"

#include <fmt/core.h>
#include <tiffio.h>
#include <webp/decode.h>

#include <algorithm>
#include <bit>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <memory>
#include <mutex>

#include "base/file_damage.h"
#include "base/file_name.h"
#include "base/limits.h"
#include "image/bitmaps.h"
#include "image/png.h"

// This needs <cstdio> before it.
#include <jpeglib.h>
// Its codes depend on the configuration that jpeglib.h brings.
#include <jerror.h>

// JPEG leaves rounding to the decoder. With the settings below, libjpeg-turbo gives the same pixels on every
// CPU; libjpeg 7 and later scale colour differently, which would change the fingerprints in baselines.
#ifndef LIBJPEG_TURBO_VERSION
#error "fxgate needs libjpeg-turbo"
#endif

namespace fx::image {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  Codec codec;
};

/// Gzip and CCZ count as `Gpu`: they are the wrappers of .pvr.gz and .pvr.ccz.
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

/// Encoders write about ten. Each costs a pass over the image, however few bytes it has.
constexpr int kMostScans = 100;

/// libjpeg's state for one image, with the callbacks by which it reports to us instead of to stderr.
struct JpegSession {
  jpeg_decompress_struct decoder{};
  jpeg_error_mgr errors{};
  jpeg_progress_mgr progress{};
  std::jmp_buf escape{};
  const char* cause = "the JPEG data is damaged";

  static JpegSession& of(j_common_ptr common) { return *static_cast<JpegSession*>(common->client_data); }
  [[noreturn]] static void fail(j_common_ptr common) { std::longjmp(of(common).escape, 1); }

  /// libjpeg merely warns of lost data, and paints it grey.
  static void warn(j_common_ptr common, int /*level*/) {
    const int code = common->err->msg_code;
    if (code == JWRN_JPEG_EOF) of(common).cause = "the JPEG data is cut short";
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC) fail(common);
  }

  static void watch(j_common_ptr common) {
    if (of(common).decoder.input_scan_number > kMostScans) fail(common);
  }

  JpegSession() {
    decoder.err = jpeg_std_error(&errors);
    decoder.client_data = this;
    errors.error_exit = fail;
    errors.emit_message = warn;
    progress.progress_monitor = watch;
  }
  JpegSession(const JpegSession&) = delete;
  JpegSession& operator=(const JpegSession&) = delete;
  ~JpegSession() { jpeg_destroy_decompress(&decoder); }

  // libjpeg fails by a long jump, so nothing in these two may have a destructor.
  bool readHeader(std::string_view bytes) {
    if (setjmp(escape) != 0) return false;
    jpeg_create_decompress(&decoder);
    decoder.progress = &progress;
    jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(bytes.data()),
                 static_cast<unsigned long>(bytes.size()));
    return jpeg_read_header(&decoder, TRUE) == JPEG_HEADER_OK;
  }

  bool readPixels(Image& image) {
    if (setjmp(escape) != 0) return false;
    decoder.out_color_space = JCS_EXT_RGBA;
    decoder.dct_method = JDCT_ISLOW;
    decoder.do_block_smoothing = FALSE;
    jpeg_start_decompress(&decoder);
    while (decoder.output_scanline < image.height) {
      JSAMPROW row = image.at(0, decoder.output_scanline);
      jpeg_read_scanlines(&decoder, &row, 1);
    }
    return true;
  }
};

Result<Image, DecodeError> decodeJpeg(std::string_view bytes) {
  JpegSession session;
  if (!session.readHeader(bytes)) return DecodeError{session.cause};
  if (auto fault = faultOfSize(session.decoder.image_width, session.decoder.image_height)) return *fault;
  if (session.decoder.num_components == 4) return DecodeError{"it is a CMYK JPEG, which engines do not read"};
  Image image = blankImage(session.decoder.image_width, session.decoder.image_height);
  if (!session.readPixels(image)) return DecodeError{session.cause};
  return image;
}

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

/// Only some builds of libtiff have these codecs, and those of the engines do not.
std::optional<DecodeError> faultOfCompression(TIFF* tiff) {
  constexpr std::array<std::pair<std::uint16_t, std::string_view>, 5> kRefused{
      {{34661, "JBIG"}, {34887, "LERC"}, {34925, "LZMA"}, {50000, "Zstandard"}, {50001, "WebP"}}};
  for (const auto& [number, name] : kRefused) {
    if (tiffField<std::uint16_t>(tiff, TIFFTAG_COMPRESSION) == number)
      return DecodeError{fmt::format("it is a TIFF with {} compression, which engines do not read", name)};
  }
  return std::nullopt;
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

Result<Image, DecodeError> decodeTiff(std::string_view bytes) {
  const DecodeError damaged{"the TIFF data is damaged or cut short"};
  TiffBytes file{bytes};
  const Tiff tiff = openTiff(file);
  if (!tiff) return damaged;
  const auto width = tiffField<std::uint32_t>(tiff.get(), TIFFTAG_IMAGEWIDTH);
  const auto height = tiffField<std::uint32_t>(tiff.get(), TIFFTAG_IMAGELENGTH);
  if (auto fault = faultOfSize(width, height)) return *fault;
  if (auto fault = faultOfLayout(tiff.get(), width, height)) return *fault;
  if (auto fault = faultOfCompression(tiff.get())) return *fault;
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

/// How the first channel beyond the colours is labelled. A fourth channel without a label is unspecified.
std::optional<std::uint16_t> alphaKindOf(TIFF* tiff) {
  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  if (TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) != 0 && count != 0) return kinds[0];
  if (tiffField<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL) < 4) return std::nullopt;
  return std::uint16_t{EXTRASAMPLE_UNSPECIFIED};
}

Oddity oddityOfTiff(std::string_view bytes) {
  TiffBytes file{bytes};
  const Tiff tiff = openTiff(file);
  if (!tiff) return {};
  const auto field = [&](std::uint32_t tag) { return tiffField<std::uint16_t>(tiff.get(), tag); };
  if (field(TIFFTAG_COMPRESSION) != COMPRESSION_NONE) return {"a compressed TIFF"};
  if (TIFFIsTiled(tiff.get()) != 0) return {"a TIFF in tiles"};
  if (field(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_CONTIG && field(TIFFTAG_SAMPLESPERPIXEL) > 1)
    return {"a TIFF with a plane for each channel"};
  if (field(TIFFTAG_BITSPERSAMPLE) < 8) return {"a TIFF of fewer than 8 bits a channel"};
  if (field(TIFFTAG_PHOTOMETRIC) > PHOTOMETRIC_PALETTE) return {"a TIFF that is neither RGB nor grey"};
  const std::optional<std::uint16_t> alpha = alphaKindOf(tiff.get());
  if (!alpha) return {};
  if (*alpha == EXTRASAMPLE_UNSPECIFIED) return {"a TIFF whose alpha is not marked as such", true};
  if (field(TIFFTAG_PHOTOMETRIC) != PHOTOMETRIC_RGB) return {"a grey TIFF with alpha", true};
  return field(TIFFTAG_BITSPERSAMPLE) > 8 ? Oddity{"a TIFF of 16 bits a channel", true} : Oddity{};
}

constexpr std::size_t kPngColorTypeAt = 25;

Oddity oddityOfPng(std::string_view bytes) {
  constexpr std::size_t kInterlacingAt = 28;
  constexpr std::size_t kFraming = 12;
  if (bytes.size() <= kInterlacingAt) return {};
  if (bytes[kInterlacingAt] != 0) return {"an interlaced PNG"};
  if (bytes[kPngColorTypeAt - 1] != 8) return {"a PNG whose samples are not of 8 bits"};
  if (bytes[kPngColorTypeAt] == 3) return {};
  for (bytes.remove_prefix(kPngSignature.size()); bytes.size() >= kFraming;) {
    if (bytes.substr(4, 4) == "PLTE") return {"a PNG with both full colours and a palette"};
    if (bytes.substr(4, 4) == "tRNS") return {"a PNG that marks one colour as clear", true};
    bytes.remove_prefix(std::min<std::size_t>(bigEndianAt(bytes), bytes.size() - kFraming) + kFraming);
  }
  return {};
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

bool canDecode(std::string_view bytes) {
  const Codec codec = codecOf(bytes);
  return codec <= Codec::Webp || codec == Codec::Tga || (codec == Codec::Bmp && isPlainBmp(bytes));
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
    case Codec::Tga:
      return decodeTga(bytes);
    case Codec::Bmp:
      return decodeBmp(bytes);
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

Storage storageOf(std::string_view bytes) {
  constexpr int kHasColor = 2;
  const Codec codec = codecOf(bytes);
  if (codec == Codec::Png && bytes.size() > kPngColorTypeAt && (bytes[kPngColorTypeAt] & kHasColor) == 0)
    return Storage::Grey;
  if (codec == Codec::Tga || codec == Codec::Bmp) return Storage::Straight;
  if (codec != Codec::Tiff) return codec == Codec::Cgbi ? Storage::Premultiplied : Storage::Color;
  TiffBytes file{bytes};
  const Tiff tiff = openTiff(file);
  const std::uint16_t alpha =
      (tiff ? alphaKindOf(tiff.get()) : std::nullopt).value_or(EXTRASAMPLE_ASSOCALPHA);
  if (alpha == EXTRASAMPLE_UNSPECIFIED) return Storage::Unmarked;
  return alpha == EXTRASAMPLE_UNASSALPHA ? Storage::Color : Storage::Premultiplied;
}

Oddity oddityOf(std::string_view bytes) {
  constexpr char kPackedGrey = 11;
  const Codec codec = codecOf(bytes);
  if (codec == Codec::Tiff) return oddityOfTiff(bytes);
  if (codec == Codec::Png) return oddityOfPng(bytes);
  if (codec != Codec::Tga) return {};
  if (bytes[2] == kPackedGrey) return {"a run-length encoded grey TGA"};
  return bytes[16] == 16 ? Oddity{"a TGA of 16 bits a pixel"} : Oddity{};
}

bool isOpaqueGpuImage(std::string_view bytes) {
  const auto hasAt = [&](std::size_t at, std::initializer_list<std::string_view> formats) {
    const std::string_view rest = bytes.substr(std::min(at, bytes.size()));
    return std::ranges::any_of(formats, [&](std::string_view format) { return rest.starts_with(format); });
  };
  // ETC1, and ETC2 for RGB, as each container numbers them.
  if (bytes.starts_with("PKM ")) return hasAt(6, {"\0\0"sv, "\0\1"sv});
  if (bytes.starts_with("PVR\3")) return hasAt(8, {"\6\0\0\0\0"sv, "\x16\0\0\0\0"sv});
  return bytes.starts_with("\xABKTX 11") && hasAt(28, {"\x64\x8D"sv, "\x74\x92"sv});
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

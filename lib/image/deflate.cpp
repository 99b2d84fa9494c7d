#include "image/deflate.h"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>

#include "base/base64.h"
#include "image/zlib_stream.h"

namespace fx::image {
namespace {

/// The most that is taken on a stream's own word, and the most that deflate can expand.
constexpr std::size_t kTrustedBytes = std::size_t{16} << 20;
constexpr std::uint64_t kBestRatio = 1032;

template <typename Function>
Function byWrapper(Wrapper wrapper, Function none, Function zlib, Function gzip) {
  return std::array{none, zlib, gzip}[static_cast<std::size_t>(wrapper)];
}

/// The fast way, which needs room for the whole result and gives no reason when it fails.
std::optional<std::string> inflateWithin(std::string_view bytes, Wrapper wrapper, std::size_t room) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  const auto decompress = byWrapper(wrapper, libdeflate_deflate_decompress, libdeflate_zlib_decompress,
                                    libdeflate_gzip_decompress);
  std::string result(room, '\0');
  std::size_t size = 0;
  if (decompress(decompressor.get(), bytes.data(), bytes.size(), result.data(), room, &size) !=
      LIBDEFLATE_SUCCESS) {
    return std::nullopt;
  }
  result.resize(size);
  return result;
}

/// Gzip states the size in its last four bytes. A wrong guess only costs the slow pass.
std::size_t guessInflatedSize(std::string_view bytes, Wrapper wrapper) {
  if (wrapper != Wrapper::Gzip || bytes.size() < 4) return std::min(bytes.size() * 8, kTrustedBytes);
  std::size_t stated = 0;
  for (std::size_t i = 1; i <= 4; ++i)
    stated = stated << 8 | static_cast<std::uint8_t>(bytes[bytes.size() - i]);
  return stated <= kTrustedBytes ? stated : 0;
}

}  // namespace

Result<std::string, DecodeError> inflated(std::string_view bytes, Wrapper wrapper,
                                          const InflateOptions& options) {
  const std::size_t guess = options.expected != 0 ? options.expected : guessInflatedSize(bytes, wrapper);
  const auto room =
      static_cast<std::size_t>(std::min<std::uint64_t>({guess, options.most, bytes.size() * kBestRatio}));
  if (auto result = inflateWithin(bytes, wrapper, room)) return *std::move(result);
  const auto size = inflateInPieces(bytes, wrapper, options.most, [](std::string_view) {});
  if (!size) return size.error();
  if (auto result = inflateWithin(bytes, wrapper, *size)) return *std::move(result);
  return DecodeError{"the compressed data is damaged"};
}

std::string deflated(std::string_view bytes, Wrapper wrapper, int level) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const auto compress =
      byWrapper(wrapper, libdeflate_deflate_compress, libdeflate_zlib_compress, libdeflate_gzip_compress);
  // Gzip is the largest wrapper.
  std::string result(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()), '\0');
  result.resize(compress(compressor.get(), bytes.data(), bytes.size(), result.data(), result.size()));
  return result;
}

std::uint32_t checksumOf(std::string_view bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

std::string embed(std::string_view fileBytes) {
  return encodeBase64(deflated(fileBytes, Wrapper::Gzip));
}

Result<Unpacked, DecodeError> unpack(std::string_view text) {
  auto bytes = decodeBase64(text);
  if (!bytes) return DecodeError{bytes.error().message};
  const std::optional<Wrapper> wrapper = wrapperOf(*bytes);
  if (!wrapper) {
    if (codecOf(*bytes) == Codec::Unknown) return DecodeError{"it is not base64 of gzip or zlib data"};
    return Unpacked{*std::move(bytes), false};
  }
  auto file = inflated(*bytes, *wrapper);
  if (!file) return file.error();
  return Unpacked{*std::move(file)};
}

}  // namespace fx::image

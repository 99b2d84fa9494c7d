#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.h"
#include "base/result.h"
#include "image/decode.h"

/// Compression, and the compressed text in which a legacy file embeds its texture. libdeflate does the work.
/// zlib only sizes a stream that was guessed wrong, or says what is wrong with it.
namespace fx::image {

/// What surrounds a deflate stream.
enum class Wrapper : std::uint8_t { None, Zlib, Gzip };

/// Zlib or gzip, by the first two bytes.
inline std::optional<Wrapper> wrapperOf(std::string_view bytes) {
  if (bytes.starts_with("\x1F\x8B")) return Wrapper::Gzip;
  if (bytes.size() < 2) return std::nullopt;
  const int header = static_cast<std::uint8_t>(bytes[0]) << 8 | static_cast<std::uint8_t>(bytes[1]);
  // Zlib has no signature, but its header names the method deflate and is a multiple of 31.
  if ((header & 0x8F00) == 0x0800 && header % 31 == 0) return Wrapper::Zlib;
  return std::nullopt;
}

struct InflateOptions {
  /// More is refused before the memory is taken.
  std::size_t most = limits::kInflatedBytes;
  /// The size that the caller expects, if it knows: it saves a pass.
  std::size_t expected = 0;
};

/// Checks the checksum, and ignores bytes after the stream's end.
Result<std::string, DecodeError> inflated(std::string_view bytes, Wrapper wrapper,
                                          const InflateOptions& options = {});

/// Level 0 only stores, and 12 is the smallest. The bytes may differ between library versions.
std::string deflated(std::string_view bytes, Wrapper wrapper, int level = 6);

/// The CRC-32 of PNG and gzip.
std::uint32_t checksumOf(std::string_view bytes);

/// The `textureImageData` for an image file's bytes: gzip, then base64.
std::string embed(std::string_view fileBytes);

struct Unpacked {
  std::string fileBytes;
  /// False for an image that was not compressed, which engines refuse.
  bool compressed = true;
};

/// Undoes base64, wrapped or not, and then gzip or zlib.
Result<Unpacked, DecodeError> unpack(std::string_view text);

}  // namespace fx::image

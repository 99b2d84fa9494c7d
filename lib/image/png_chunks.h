#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "image/deflate.h"

/// The framing of a PNG file, for its reader and its writer.
namespace fx::image {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";

/// The first four of `bytes`.
inline std::uint32_t bigEndianAt(std::string_view bytes) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(0, 4)) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

inline std::string bigEndian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

inline void appendChunk(std::string& png, std::string_view type, std::string_view data) {
  png += bigEndian(static_cast<std::uint32_t>(data.size()));
  const std::size_t start = png.size();
  png.append(type).append(data);
  png += bigEndian(checksumOf(std::string_view(png).substr(start)));
}

}  // namespace fx::image

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "image/decode.h"
#include "image/image.h"

/// PNG, in and out. Animations are packed a picture at a time, so that only the compressed ones stay in
/// memory.
namespace fx::image {

/// The part of `decode` for PNG and for Apple's variant. `bytes` start with the signature.
Result<Image, DecodeError> decodePng(std::string_view bytes);

/// An 8-bit RGBA PNG file of an image that has pixels. Compare its pixels, never its bytes: those may differ
/// between library versions.
std::string encodePng(const Image& image);

/// As grey with alpha, for an image whose red, green and blue are equal.
std::string encodeGreyPng(const Image& image);

/// An image's rows, filtered and compressed as a PNG holds them.
std::string packPngRows(const Image& image);

/// How long an animation shows each picture: `frames` / `fps` seconds.
struct Delay {
  std::uint16_t frames = 1;
  std::uint16_t fps = 30;
};

/// A looping animated PNG of at least one picture, each of this size and from `packPngRows`.
std::string encodeAnimatedPng(std::uint32_t width, std::uint32_t height,
                              std::span<const std::string> pictures, Delay delay);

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

/// Adds a chunk with its length and checksum.
void appendChunk(std::string& png, std::string_view type, std::string_view data);

}  // namespace fx::image

#include "render/drawn_fingerprint.h"

#include <algorithm>

#include "base/fingerprint.h"
#include "render/blend.h"
#include "render/material.h"

namespace fx::render {
namespace {

/// Whether a fragment without alpha leaves the picture as it is, whatever its colour.
bool ignoresClearColor(Blend blend) {
  const bool byAlpha =
      blend.source == gl::kZero || blend.source == gl::kSrcAlpha || blend.source == gl::kSrcAlphaSaturate;
  return byAlpha && blend.destination != gl::kSrcColor && blend.destination != gl::kOneMinusSrcColor;
}

/// Filtering mixes a texel with its eight neighbours, so the colour of a clear one shows beside any alpha.
bool touchesAlpha(const image::Image& image, std::uint32_t x, std::uint32_t y) {
  const std::uint32_t left = std::max(x, 1U) - 1;
  const std::uint32_t right = std::min(x + 1, image.width - 1);
  for (std::uint32_t row = std::max(y, 1U) - 1; row <= y + 1 && row < image.height; ++row) {
    const std::uint8_t* alpha = image.at(0, row) + 3;
    if ((alpha[std::size_t{left} * 4] | alpha[std::size_t{x} * 4] | alpha[std::size_t{right} * 4]) != 0)
      return true;
  }
  return false;
}

}  // namespace

std::uint64_t drawnFingerprintOf(const image::Texture& texture, const Look& look, ColorSpace colorSpace) {
  if (!texture.image || texture.source == image::Texture::Source::BuiltIn) return texture.fingerprint;
  const image::Image& image = *texture.image;
  Look drawn = portableLook(look, texture);
  drawn.premultiplyTexture &= texture.storage != image::Storage::Unmarked;
  const bool dropsClearColor = drawn.premultiplyTexture && texture.storage != image::Storage::Premultiplied;
  const bool hidesClearColor = ignoresClearColor(blendInForce(drawn.blend));
  // In linear light alpha is multiplied in later, and rounds no colour away.
  const bool rounds = drawn.premultiplyTexture && colorSpace == ColorSpace::Srgb;

  const image::Rect area = reachedArea(image, look);
  std::uint64_t sum = std::uint64_t{image.width} << 32 | image.height;
  std::vector<std::uint8_t> row(static_cast<std::size_t>(area.width) * 4);
  for (int y = area.y; y < area.y + area.height; ++y) {
    std::copy_n(image.at(area.x, y), row.size(), row.data());
    std::uint8_t* texel = row.data();
    for (int x = area.x; x < area.x + area.width; ++x, texel += 4) {
      if (texel[3] == 0) {
        if (dropsClearColor || (hidesClearColor && !touchesAlpha(image, x, y)))
          texel[0] = texel[1] = texel[2] = 0;
      } else if (rounds) {
        for (int c = 0; c < 3; ++c) texel[c] = premultiplied(texel[c], texel[3]);
      }
    }
    sum = fingerprint({reinterpret_cast<const char*>(row.data()), row.size()}, sum);
  }
  return std::max<std::uint64_t>(sum, 1);
}

}  // namespace fx::render

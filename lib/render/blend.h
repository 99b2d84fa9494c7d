#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "effect/look.h"
#include "render/shade.h"

/// OpenGL's blend equation.
namespace fx::render {

/// A texel as the GPU gets it. Cocos2d-x premultiplies with this formula, which rounds down.
inline Shade texelOf(const std::uint8_t* rgba, bool premultiply) {
  if (!premultiply) return Shade::ofBytes(rgba);
  const auto scaled = [&](int c) { return static_cast<std::uint8_t>(rgba[c] * (rgba[3] + 1) >> 8); };
  return Shade::ofBytes(std::array{scaled(0), scaled(1), scaled(2), rgba[3]}.data());
}

/// GL refuses a pair with an unknown factor and keeps the one before, which in Cocos is mostly this one.
inline Blend blendInForce(Blend blend) {
  return gl::isBlendFactor(blend.source) && gl::isBlendFactor(blend.destination) ? blend
                                                                                 : kPremultipliedBlend;
}

inline Shade blendFactor(std::int32_t factor, Shade source, Shade destination) {
  const Shade one = Shade::all(1);
  switch (factor) {
    case gl::kZero:
      return {};
    case gl::kSrcColor:
      return source;
    case gl::kOneMinusSrcColor:
      return one - source;
    case gl::kSrcAlpha:
      return Shade::all(source.a());
    case gl::kOneMinusSrcAlpha:
      return one - Shade::all(source.a());
    case gl::kDstAlpha:
      return Shade::all(destination.a());
    case gl::kOneMinusDstAlpha:
      return one - Shade::all(destination.a());
    case gl::kDstColor:
      return destination;
    case gl::kOneMinusDstColor:
      return one - destination;
    case gl::kSrcAlphaSaturate: {
      const float room = std::min(source.a(), 1 - destination.a());
      return {room, room, room, 1};
    }
    default:
      return one;
  }
}

/// Not yet clamped.
inline Shade blended(Blend blend, Shade source, Shade destination) {
  return source * blendFactor(blend.source, source, destination) +
         destination * blendFactor(blend.destination, source, destination);
}

}  // namespace fx::render

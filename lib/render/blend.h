#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "effect/look.h"

/// Colours while they are being blended, and OpenGL's blend equation. The rasteriser draws with it, and the
/// checks of appearance.h predict with it, so that a finding and a picture agree.
namespace fx::render {

/// r, g, b and a in 0..1. With GCC and Clang each operation is one vector instruction, and rounds as four
/// plain ones do. Highway does not serve here: not all its targets have a vector of exactly four floats.
class FloatColor {
 public:
  FloatColor() = default;
  FloatColor(float r, float g, float b, float a) : lanes_{r, g, b, a} {}

  static FloatColor all(float value) { return {value, value, value, value}; }
  static FloatColor ofBytes(const std::uint8_t* rgba) {
    const auto at = [&](int channel) { return static_cast<float>(rgba[channel]); };
    return FloatColor(at(0), at(1), at(2), at(3)) * all(1.0F / 255);
  }

  float r() const { return lanes_[0]; }
  float g() const { return lanes_[1]; }
  float b() const { return lanes_[2]; }
  float a() const { return lanes_[3]; }
  float brightest() const { return std::max({r(), g(), b()}); }
  float dimmest() const { return std::min({r(), g(), b()}); }

  FloatColor operator+(FloatColor other) const {
    return with(other, [](auto x, auto y) { return x + y; });
  }
  FloatColor operator-(FloatColor other) const {
    return with(other, [](auto x, auto y) { return x - y; });
  }
  FloatColor operator*(FloatColor other) const {
    return with(other, [](auto x, auto y) { return x * y; });
  }
  FloatColor atMostOne() const {
    return with(all(1), [](auto x, auto one) { return x < one ? x : one; });
  }
  FloatColor atLeastZero() const {
    return with({}, [](auto x, auto zero) { return x > zero ? x : zero; });
  }

 private:
  template <typename Operation>
  FloatColor with(FloatColor other, Operation operation) const {
#ifdef __GNUC__
    other.lanes_ = operation(lanes_, other.lanes_);
#else
    for (int i = 0; i < 4; ++i) other.lanes_[i] = operation(lanes_[i], other.lanes_[i]);
#endif
    return other;
  }

#ifdef __GNUC__
  using Lanes = float __attribute__((vector_size(16)));
#else
  using Lanes = std::array<float, 4>;
#endif
  Lanes lanes_{};
};

inline FloatColor mixed(FloatColor from, FloatColor to, float share) {
  return from + (to - from) * FloatColor::all(share);
}

/// Cocos2d-x premultiplies with this formula, which rounds down.
inline std::uint8_t premultiplied(std::uint8_t channel, std::uint8_t alpha) {
  return static_cast<std::uint8_t>(channel * (alpha + 1) >> 8);
}

/// A texel as the GPU gets it.
inline FloatColor texelOf(const std::uint8_t* rgba, bool premultiply) {
  if (!premultiply) return FloatColor::ofBytes(rgba);
  const auto scaled = [&](int c) { return premultiplied(rgba[c], rgba[3]); };
  return FloatColor::ofBytes(std::array{scaled(0), scaled(1), scaled(2), rgba[3]}.data());
}

/// GL refuses a pair with an unknown factor and keeps the one before, which in Cocos is mostly this one.
inline Blend blendInForce(Blend blend) {
  return gl::isBlendFactor(blend.source) && gl::isBlendFactor(blend.destination) ? blend
                                                                                 : kPremultipliedBlend;
}

inline FloatColor blendFactor(std::int32_t factor, FloatColor source, FloatColor destination) {
  const FloatColor one = FloatColor::all(1);
  switch (factor) {
    case gl::kZero:
      return {};
    case gl::kSrcColor:
      return source;
    case gl::kOneMinusSrcColor:
      return one - source;
    case gl::kSrcAlpha:
      return FloatColor::all(source.a());
    case gl::kOneMinusSrcAlpha:
      return one - FloatColor::all(source.a());
    case gl::kDstAlpha:
      return FloatColor::all(destination.a());
    case gl::kOneMinusDstAlpha:
      return one - FloatColor::all(destination.a());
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
inline FloatColor blended(Blend blend, FloatColor source, FloatColor destination) {
  return source * blendFactor(blend.source, source, destination) +
         destination * blendFactor(blend.destination, source, destination);
}

}  // namespace fx::render

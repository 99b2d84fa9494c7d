#pragma once

#include <array>
#include <cstdint>

namespace fx::render {

/// The piecewise sRGB curve and its inverse, for any value: the colours of an effect may lie outside 0..1.
double linearOfSrgb(double srgb);
double srgbOfLinear(double linear);

/// The same curve as tables for pictures.
class SrgbTables {
 public:
  static const SrgbTables& get();

  /// Both take and give 0..1. An sRGB value is a whole number of 255ths.
  float toLinear(float srgb) const { return linear_[nearest(srgb * 255)]; }
  float toSrgb(float linear) const {
    return static_cast<float>(srgb_[nearest(linear * kSteps)]) * (1.0F / 255);
  }

 private:
  /// The curve is steep near black, so linear values need far more than 256 steps to reach every byte.
  static constexpr int kSteps = 32768;

  SrgbTables();

  static std::size_t nearest(float value) { return static_cast<std::uint32_t>(value * 2 + 1) / 2; }

  std::array<float, 256> linear_{};
  std::array<std::uint8_t, kSteps + 1> srgb_{};
};

}  // namespace fx::render

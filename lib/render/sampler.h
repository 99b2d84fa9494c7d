#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "render/blend.h"
#include "render/material.h"

namespace fx::render {

/// A material's texture as the engines sample it: bilinear, clamped to its edges, without mipmaps.
class Sampler {
 public:
  /// Keeps only the part in use, thinned out if a side of it is longer than `longestSide`.
  Sampler(const Material& material, int longestSide);

  /// From a vertex's u or v to what `at` takes.
  double column(double u) const { return u * scale_[0] + shift_[0]; }
  double row(double v) const { return v * scale_[1] + shift_[1]; }

  /// A column or row with 32 bits of fraction. Whole numbers spare the fill loop its slowest conversions.
  using Place = std::int64_t;
  static Place placeOf(double texels) { return static_cast<Place>(std::clamp(texels, -1e5, 1e5) * 0x1p32); }

  Shade at(Place x, Place y) const {
    x = std::clamp<Place>(x, 0, lastColumn_);
    y = std::clamp<Place>(y, 0, lastRow_);
    const Shade* texel = &texels_[(y >> 32) * stride_ + (x >> 32)];
    const float across = weightOf(x);
    return mixed(mixed(texel[0], texel[1], across), mixed(texel[stride_], texel[stride_ + 1], across),
                 weightOf(y));
  }

  std::size_t texelCount() const { return texels_.size(); }

 private:
  static constexpr std::array<float, 1024> kWeights = [] {
    std::array<float, 1024> weights{};
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = static_cast<float>(i) / 1023;
    return weights;
  }();

  static float weightOf(Place place) { return kWeights[static_cast<std::uint32_t>(place) >> 22]; }

  /// With a spare column and row, which get no weight.
  std::vector<Shade> texels_;
  int stride_;
  Place lastColumn_;
  Place lastRow_;
  std::array<double, 2> scale_;
  std::array<double, 2> shift_;
};

}  // namespace fx::render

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

  Shade at(float x, float y) const {
    x = std::min(std::max(x, 0.0F), lastColumn_);
    y = std::min(std::max(y, 0.0F), lastRow_);
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const Shade* texel = &texels_[top * stride_ + left];
    const float across = x - static_cast<float>(left);
    return mixed(mixed(texel[0], texel[1], across), mixed(texel[stride_], texel[stride_ + 1], across),
                 y - static_cast<float>(top));
  }

  std::size_t texelCount() const { return texels_.size(); }

 private:
  /// With a spare column and row, which get no weight.
  std::vector<Shade> texels_;
  int stride_;
  float lastColumn_;
  float lastRow_;
  std::array<double, 2> scale_;
  std::array<double, 2> shift_;
};

}  // namespace fx::render

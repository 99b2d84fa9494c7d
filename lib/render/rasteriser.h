#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "render/blend.h"
#include "render/camera.h"
#include "render/material.h"
#include "sim/quads.h"

/// What a GPU does with a quad, for renderer.cpp alone: find its pixels (`Footprint`), read its texture
/// (`Sampler`) and blend it in (`FrameBuffer`). The projection is parallel, so there is no perspective
/// division. Most quads are parallelograms of one colour, and are filled whole. The rest are two triangles.
namespace fx::render {

/// A quantity that changes evenly across a picture.
struct Slope {
  double atOrigin = 0;
  double perColumn = 0;
  double perRow = 0;

  /// At a pixel's centre.
  double at(int column, int row) const {
    return atOrigin + perColumn * (column + 0.5) + perRow * (row + 0.5);
  }
};

/// Columns or rows from `first` up to `end`.
struct PixelRun {
  int first = 0;
  int end = 0;
};

/// The pixels whose centres a quad covers. Of two quads that share an edge, only one has a centre on it.
class Footprint {
 public:
  /// Empty for a quad without area, one that is off the picture, and one that is not finite.
  static std::optional<Footprint> of(const sim::Quad& quad, const Camera& camera);

  PixelRun rows() const { return rows_; }
  PixelRun columnsOf(int row) const;

  /// The quantity that has these values at the quad's first three corners.
  Slope slopeOf(double bottomLeft, double bottomRight, double topLeft) const;

 private:
  /// Both run from 0 to 1 inside the quad.
  Slope across_;
  Slope upward_;
  PixelRun rows_;
  int width_ = 0;
};

/// The pixels whose centres a triangle covers. Triangles with two corners in common find the same places
/// for that edge, to the bit, so they leave no gap and share no pixel.
class TriangleFootprint {
 public:
  /// Empty where `Footprint::of` is.
  static std::optional<TriangleFootprint> of(const std::array<PixelPoint, 3>& corners, const Camera& camera);

  PixelRun rows() const { return rows_; }
  PixelRun columnsOf(int row) const;

  /// The quantity that has these values at the corners.
  Slope slopeOf(double first, double second, double third) const;

 private:
  /// The weights of the second and the third corner.
  Slope second_;
  Slope third_;
  /// From the top down.
  std::array<PixelPoint, 3> corners_;
  PixelRun rows_;
  int width_ = 0;
};

/// A material's texture as the engines sample it: bilinear, clamped to its edges, without mipmaps.
class Sampler {
 public:
  /// Keeps only the part in use, thinned out if a side of it is longer than `longestSide`.
  Sampler(const EmitterMaterial& material, int longestSide);

  /// From a vertex's u or v to what `at` takes.
  double column(double u) const { return u * scale_[0] + shift_[0]; }
  double row(double v) const { return v * scale_[1] + shift_[1]; }

  /// A column or row with 32 bits of fraction. Whole numbers spare the fill loop its slowest conversions.
  using Fixed = std::int64_t;
  static Fixed fixedOf(double texels) { return static_cast<Fixed>(std::clamp(texels, -1e5, 1e5) * 0x1p32); }

  FloatColor at(Fixed x, Fixed y) const {
    x = std::clamp<Fixed>(x, 0, lastColumn_);
    y = std::clamp<Fixed>(y, 0, lastRow_);
    const FloatColor* texel = &texels_[(y >> 32) * stride_ + (x >> 32)];
    const float across = weightOf(x);
    return mixed(mixed(texel[0], texel[1], across), mixed(texel[stride_], texel[stride_ + 1], across),
                 weightOf(y));
  }

  std::size_t texelCount() const { return texels_.size(); }
  bool isThinned() const { return isThinned_; }

 private:
  /// By the upper ten bits of the fraction. A look-up takes the place of a conversion to float.
  static constexpr std::array<float, 1024> kWeights = [] {
    std::array<float, 1024> weights{};
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = static_cast<float>(i) / 1023;
    return weights;
  }();

  static float weightOf(Fixed at) { return kWeights[static_cast<std::uint32_t>(at) >> 22]; }

  /// With a spare column and row, which get no weight.
  std::vector<FloatColor> texels_;
  int stride_;
  bool isThinned_;
  Fixed lastColumn_;
  Fixed lastRow_;
  std::array<double, 2> scale_;
  std::array<double, 2> shift_;
};

/// A quad that is ready to be filled.
struct ScreenQuad {
  Footprint footprint;
  /// Where it lies in the sampler.
  Slope column;
  Slope row;
  /// How much of it shows, before clamping to 0..1.
  Slope clearance;
  FloatColor color;
};

/// Half of a quad whose colour changes across it, or is above 1. A fragment is clamped to 0..1.
struct ScreenTriangle {
  TriangleFootprint footprint;
  Slope column;
  Slope row;
  Slope clearance;
  std::array<Slope, 4> color;
};

/// What the quads of one view share.
struct FillSettings {
  const Sampler& sampler;
  Blend blend;
  ColorSpace colorSpace;
};

/// The rows that one thread fills: every `every`th, from `first` on. Each pixel thus belongs to one thread,
/// which blends its quads in their order, so the picture does not depend on the number of threads.
struct RowShare {
  int first = 0;
  int every = 1;
};

/// The frame buffer. Its values are floats, but each is rounded to a 255th after every blend, as on a GPU.
class FrameBuffer {
 public:
  /// Each pixel becomes `samples` by `samples` of them.
  void load(const image::Image& picture, std::uint32_t samples);

  /// Threads may fill different rows at once.
  void fill(std::span<const ScreenQuad> quads, const FillSettings& settings, RowShare share);
  void fill(std::span<const ScreenTriangle> triangles, const FillSettings& settings, RowShare share);

  /// Averages the samples into the picture that was loaded, and makes it opaque.
  void store(image::Image& picture) const;

 private:
  std::vector<FloatColor> colors_;
  std::size_t width_ = 0;
  std::uint32_t samples_ = 1;
};

}  // namespace fx::render

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "render/camera.h"
#include "render/material.h"
#include "sim/quads.h"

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

/// Hands `take` one view's quads, facing the camera, in batches and in the order in which they are drawn.
void forEachQuadBatch(const ParticleView& particles, const Material& material, const Camera& camera,
                      const std::function<void(std::span<const sim::Quad>)>& take);

}  // namespace fx::render

#pragma once

#include <cstdint>

#include "effect/emitter.h"
#include "effect/frame.h"

/// Sums over a frame's particles, with the same bits at every vector width.
namespace fx::measure {

struct Moments {
  double sum = 0;
  double squares = 0;
};

Moments momentsOf(const Column& column, std::uint32_t count);

/// The population standard deviation of `count` values; 0 where rounding alone would explain it.
double deviationOf(const Moments& moments, double count);

/// A box that holds quads, relative to the effect's origin.
struct BoundingBox {
  Vec3 min{};
  Vec3 max{};
};

/// The box around a view's plain quads, of which there is at least one. A turned quad counts with its
/// diagonal.
BoundingBox boundsOf(const ParticleView& particles);

}  // namespace fx::measure

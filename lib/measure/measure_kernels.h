#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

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

/// The variables of one particle.
using VariableRow = std::array<double, 12>;

struct ProductSums {
  VariableRow sum{};
  /// Only the entries [i][j] with j up to i mean anything.
  std::array<VariableRow, 12> product{};
};

/// Adds each `weighted[i]` to `sum[i]`, and `weighted[i] * plain[j]` to `product[i][j]`. Baselines show even
/// the rounding errors, so each sum takes its terms one by one, in the order of the rows.
void addProducts(std::span<const VariableRow> weighted, std::span<const VariableRow> plain,
                 ProductSums& sums);

/// A box that holds quads, relative to the effect's origin.
struct BoundingBox {
  Vec3 min{};
  Vec3 max{};
};

/// The box around a view's plain quads, of which there is at least one. A turned quad counts with its
/// diagonal.
BoundingBox boundsOf(const ParticleView& particles);

}  // namespace fx::measure

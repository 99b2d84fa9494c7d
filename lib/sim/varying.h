#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "effect/curve.h"
#include "sim/curve_table.h"
#include "sim/streams.h"

/// Quantities that are worked out afresh from a particle's age and stream, and so take no row of the pool.
namespace fx::sim {

/// Such passes go through a pool in runs of this many particles, with their values on the stack.
inline constexpr std::uint32_t kChunk = 128;
using Chunk = std::array<float, kChunk>;

/// An `OverLife` laid out for the kernels. One draw of each particle decides all that is random about it.
struct Varying {
  template <std::size_t N>
  Varying(const OverLife<N>& quantity, Draw ownDraw) : components(N), draw(ownDraw), changes(quantity.end) {
    for (std::size_t c = 0; c < N; ++c) {
      start[c] = quantity.start[c];
      end[c] = quantity.end.value_or(quantity.start)[c];
      isRandom = isRandom || !start[c].isConstant() || !end[c].isConstant();
    }
    if (!quantity.curve) return;
    curve.emplace(*quantity.curve);
    if (!quantity.curve->otherKeys.empty()) otherCurve.emplace(*quantity.curve, quantity.curve->otherKeys);
    readAt = quantity.curve->readAt;
    isRandom = isRandom || quantity.curve->isRandom();
  }

  std::size_t components;
  Draw draw;
  /// Is added to the draw, which wraps at 1.
  float drawShift = 0;
  bool changes;
  bool isRandom = false;
  /// Each look-up and mix of a colour is rounded to a byte.
  bool inBytes = false;
  ReadAt readAt = ReadAt::Time;
  std::array<Random, 4> start{};
  std::array<Random, 4> end{};
  std::optional<CurveTable> curve;
  std::optional<CurveTable> otherCurve;
};

/// Up to `kChunk` particles that read a `Varying`. The arrays are readable to a whole vector.
struct Readers {
  std::size_t count = 0;
  /// From 0 to 1.
  const float* times = nullptr;
  /// What their streams go by.
  const std::uint32_t* keys = nullptr;
  Streams streams;
  /// Differs in each step.
  std::int64_t now = 0;
};

/// Fills one chunk for each component, to a whole vector.
void evaluate(const Varying& varying, const Readers& readers, Chunk* values);

}  // namespace fx::sim

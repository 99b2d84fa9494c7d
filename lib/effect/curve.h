#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/names.h"
#include "effect/random.h"

/// Quantities that change over a particle's life.
namespace fx {

enum class Interpolation : std::uint8_t { Linear, Step, Bezier };
inline constexpr Names<Interpolation, 3> kInterpolationNames{{"linear", "step", "bezier"}};

/// What a curve does outside its keys. `Extend` follows the line through the two outer keys.
enum class CurveMode : std::uint8_t { Clamp, Loop, PingPong, Extend };
inline constexpr Names<CurveMode, 4> kCurveModeNames{{"clamp", "loop", "ping-pong", "extend"}};

/// Where a particle reads a curve: at the time, at a place that it draws once, or at a new one in each step.
enum class ReadAt : std::uint8_t { Time, Random, Flicker };
inline constexpr Names<ReadAt, 3> kReadAtNames{{"time", "random", "flicker"}};

struct CurveKey {
  /// The share of the particle's life, 0..1.
  float time = 0;
  /// A curve of a number uses the first; a colour is r, g, b, a.
  std::array<float, 4> value{};
  /// Governs the segment after this key. Version 1's `bezier` is a straight line, and is read as `Linear`.
  Interpolation interpolation = Interpolation::Linear;
  /// For `Bezier`: x1, y1, x2, y2 of a cubic from (0, 0) at this key to (1, 1) at the next. Each x is in
  /// 0..1.
  std::array<float, 4> handles{};

  bool operator==(const CurveKey&) const = default;
};

struct Curve {
  /// At least one, in rising time. Of two keys that share a time, the later holds from then on.
  std::vector<CurveKey> keys;
  CurveMode mode = CurveMode::Clamp;
  /// Whether a Bezier segment may leave the range of its two keys.
  bool overshoot = false;
  /// If there are any, each particle draws a mix of the two curves.
  std::vector<CurveKey> otherKeys;
  ReadAt readAt = ReadAt::Time;

  /// Whether two particles of one age can differ.
  bool isRandom() const { return !otherKeys.empty() || readAt != ReadAt::Time; }

  bool operator==(const Curve&) const = default;
};

/// The value at any time, in doubles and with the same bits everywhere. `draw` runs from 0 to 1, and stands
/// for a particle's. Particles themselves take their values from the vector kernels.
double valueAt(const Curve& curve, double time, double draw = 0.5, std::size_t component = 0);

/// A quantity of N components over a particle's life: constant, from `start` to `end`, or along `curve`.
template <std::size_t N>
struct OverLife {
  /// With a curve, the factor by which each particle scales it: 1 leaves it as it is.
  std::array<Random, N> start{};
  /// Never together with `curve`.
  std::optional<std::array<Random, N>> end;
  std::optional<Curve> curve;

  static OverLife constant(float value) {
    OverLife result;
    result.start.fill(Random::constant(value));
    return result;
  }

  bool operator==(const OverLife&) const = default;
};

}  // namespace fx

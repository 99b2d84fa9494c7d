#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "effect/effect.h"
#include "sim/clocks.h"
#include "sim/curve_table.h"
#include "sim/streams.h"

/// What the built-in motion works out once for an emitter, so that its kernels decide nothing per particle.
/// Above all, which channels differ between particles: only those take a row of the pool and a pass in the
/// step. The rows are also what a snapshot stores, so storing one more channel changes its bytes.
namespace fx::sim {

/// A float that the built-in motion keeps of a particle.
enum class Channel : std::uint8_t {
  /// The life that is left, and the whole of it: in ticks under fixed timing, else in seconds.
  Remaining,
  Lifetime,
  X,
  Y,
  Z,
  VelocityX,
  VelocityY,
  VelocityZ,
  /// Where the emitter stood at the particle's birth.
  CenterX,
  CenterY,
  CenterZ,
  Radial,
  Tangential,
  /// The factor on the distance of a step: the flip, times the speed curve.
  Pace,
  /// In radians.
  Angle,
  AngularSpeed,
  /// The direction of launch as a rotation, where a rotation curve adds to it.
  LaunchRotation,
  /// Each of these is followed by its change in a second or, under a curve, by the particle's factor on it.
  Radius,
  RadiusSlope,
  Size,
  SizeSlope,
  Rotation,
  RotationSlope,
  Red,
  RedSlope,
  Green,
  GreenSlope,
  Blue,
  BlueSlope,
  Alpha,
  AlphaSlope,
};
inline constexpr std::size_t kChannelCount = static_cast<std::size_t>(Channel::AlphaSlope) + 1;

constexpr std::size_t indexOf(Channel channel) {
  return static_cast<std::size_t>(channel);
}

constexpr Channel operator+(Channel channel, std::size_t offset) {
  return static_cast<Channel>(indexOf(channel) + offset);
}

constexpr Channel slopeOf(Channel channel) {
  return channel + 1;
}

/// A channel that each particle draws at birth, and that may then run to an end value.
struct Ramp {
  Channel channel;
  Draw draw;
  Random start;
  Random end;
  bool changes = false;
  /// Both draws are clamped to these.
  float floor;
  float ceiling;
  /// Whether the value is rounded to a byte at birth and after each step, as Creator's colours are.
  bool inBytes = false;
};

/// Channels that follow one curve. Each is scaled by its slope channel, and kept from falling below `floor`.
struct CurveUse {
  struct Output {
    Channel channel;
    std::size_t component;
  };

  CurveTable table;
  std::vector<Output> outputs;
  float floor;
};

/// It owns a copy of the emitter, in which the planes' normals have length 1.
struct Plan {
  /// With `worldSpace`, each particle remembers where the emitter stood at its birth.
  Plan(const Effect& effect, const Emitter& source, bool worldSpace);

  bool stores(Channel channel) const { return stored[indexOf(channel)]; }

  Emitter emitter;
  Timing timing;
  Generator generator;
  /// Whether particles move along z.
  bool hasDepth;
  /// Whether there is a radial or a tangential acceleration.
  bool orbits;
  std::vector<Ramp> ramps;
  std::vector<CurveUse> curves;
  std::optional<CurveTable> speedCurve;
  /// The channels that need a row of the pool. Each other one has its `shared` value in every particle.
  std::array<bool, kChannelCount> stored{};
  std::array<float, kChannelCount> shared{};
};

}  // namespace fx::sim

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "effect/effect.h"
#include "sim/channel.h"
#include "sim/curve_table.h"
#include "sim/streams.h"

namespace fx::sim {

/// Fixed timing's steps in a second.
inline constexpr std::int32_t kTicksPerSecond = 60;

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

/// All that the stages need of an emitter, worked out once.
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

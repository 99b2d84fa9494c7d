#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "base/bit_cast.h"
#include "effect/effect.h"
#include "sim/clocks.h"
#include "sim/curve_table.h"
#include "sim/streams.h"

/// What the built-in motion works out once for an emitter, so that its kernels decide nothing per particle.
/// Above all, which channels differ between particles: only those take a row of the pool and a pass in the
/// step. The rows are also what a snapshot stores, so storing one more channel changes its bytes.
namespace fx::sim {

inline constexpr float kUnbounded = std::numeric_limits<float>::infinity();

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
  /// The direction of launch as a rotation, and the spin so far, where a rotation curve adds to them.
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
  /// A tail makes a double of its channel: see `SplitDouble`.
  RemainingTail,
  /// From 0 to 255, where a colour is only shown cut to a byte.
  RedLevel,
  RedLevelTail,
  GreenLevel,
  GreenLevelTail,
  BlueLevel,
  BlueLevelTail,
  AlphaLevel,
  AlphaLevelTail,
  Height,
  HeightSlope,
  Cell,
  /// The latest step's way, in units a second.
  HeadingX,
  HeadingY,
  HeadingZ,
  /// For a parent: the length of its way after the latest step and before it.
  Travelled,
  TravelledBefore,
  /// The sum of a bit for each plane that it passed in its latest step. Below 0 if it came upon one of them
  /// anew.
  Hit,
  /// For a child, as bits within `kWordInAFloat`: what its stream goes by in place of its id, and its
  /// parent's id.
  Key,
  ParentId,
  /// `TrailLinks`.
  Older,
  Newer,
  Along,
};
inline constexpr std::size_t kChannelCount = static_cast<std::size_t>(Channel::Along) + 1;

/// These bits never spell a NaN, so every copy of a row keeps them.
inline constexpr std::uint32_t kWordInAFloat = (1U << 30) - 1;

constexpr std::size_t indexOf(Channel channel) {
  return static_cast<std::size_t>(channel);
}

constexpr Channel operator+(Channel channel, std::size_t offset) {
  return static_cast<Channel>(indexOf(channel) + offset);
}

constexpr Channel slopeOf(Channel channel) {
  return channel + 1;
}

constexpr bool isExtent(Channel channel) {
  return channel == Channel::Size || channel == Channel::Height;
}

constexpr Channel levelOf(Channel color) {
  return Channel::RedLevel + (indexOf(color) - indexOf(Channel::Red));
}

/// A double in two rows of floats. Floats and doubles part visibly only at a tie, such as a life of exactly
/// 30 steps, and random draws make none. So a timing that keeps doubles pays for them only where the life is
/// certain.
struct SplitDouble {
  static constexpr std::uint32_t kTailBits = (1U << 29) - 1;

  static SplitDouble of(double value) {
    const auto bits = bitCast<std::uint64_t>(value);
    return {static_cast<float>(bitCast<double>(bits & ~std::uint64_t{kTailBits})),
            bitCast<float>(static_cast<std::uint32_t>(bits) & kTailBits)};
  }

  double value() const {
    return bitCast<double>(bitCast<std::uint64_t>(double{head}) | (bitCast<std::uint32_t>(tail) & kTailBits));
  }

  /// The value, cut toward 0.
  float head;
  /// The bits that were cut off. They never spell a NaN, so every copy keeps them.
  float tail;
};

/// What the loop and a parent can scale at a particle's birth.
enum class BirthFactor : std::uint8_t { Life, Speed, Size, Height, Rotation, Red, Green, Blue, Alpha, None };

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
  /// Only a colour has another.
  ColorSteps steps = ColorSteps::Smooth;
  /// Levels a second in doubles, for a colour whose ends and life are certain.
  std::optional<double> exactSlope = std::nullopt;
  BirthFactor factor = BirthFactor::None;
  /// Whether that factor can be other than 1.
  bool isScaled = false;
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

struct Modules;

/// It owns a copy of the emitter, in which the planes' normals have length 1, and the doubles are spelt out.
struct Plan {
  /// `worldSpace` is the host's choice. In world space each particle remembers where the emitter stood at its
  /// birth.
  Plan(const Effect& effect, const Emitter& source, bool worldSpace);

  bool stores(Channel channel) const { return stored[indexOf(channel)]; }

  void share(Channel channel, float value) { shared[indexOf(channel)].fill(value); }

  Emitter emitter;
  Timing timing;
  Generator generator;
  /// Whether particles move along z.
  bool hasDepth;
  /// Whether there is a radial or a tangential acceleration.
  bool orbits;
  bool onlyDrawn;
  /// Whether there is a velocity or a speed limit over the life.
  bool steers = false;
  std::vector<Ramp> ramps;
  std::vector<CurveUse> curves;
  std::optional<CurveTable> speedCurve;
  /// Null for an emitter that has only what version 2 knows.
  std::shared_ptr<Modules> modules;
  /// The channels that need a row of the pool. Each other one has its `shared` value in every particle.
  std::array<bool, kChannelCount> stored{};
  /// Each fills a vector, so that kernels load it as they would a row.
  std::array<std::array<float, kLanes>, kChannelCount> shared{};
};

}  // namespace fx::sim

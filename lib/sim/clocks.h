#pragma once

#include <cstdint>

#include "effect/effect.h"

/// Time as an emitter sees it: `Pacer` turns frames into steps, and `EmissionClock` turns steps into births.
/// Both are plain data that a snapshot stores field by field. Under fixed timing they count in integers, so
/// the state after a second does not depend on how that second was cut into frames.
namespace fx::sim {

/// Fixed timing's steps in a second.
inline constexpr std::int32_t kTicksPerSecond = 60;

struct FrameSteps {
  std::uint32_t count = 0;
  /// Of each.
  double seconds = 0;
  /// Each one's share of the frame time since the steps before them. The host's moves took that long.
  double span = 0;
};

/// Cuts the caller's frame times into the steps of a timing.
struct Pacer {
  /// A flick divides every usual frame time evenly.
  static constexpr std::int64_t kFlicksPerSecond = 705'600'000;

  /// No steps for a time that is not above 0.
  FrameSteps cut(const Effect& effect, double seconds);

  /// Under fixed timing, how much of the next step's time has passed, from 0 to 1.
  float pendingShare() const;

  /// Under fixed timing, frame time that has not yet filled a step.
  std::int64_t pendingFlicks = 0;
  /// What that was after the latest frame that took a step.
  std::int64_t flicksAfterStep = 0;
};

/// The births of one firing.
std::uint32_t countOf(const Burst& burst, double loopShare);

/// A factor on an emitter's births.
struct EmissionScale {
  float factor = 1;
  /// Whether a burst keeps one particle under any factor above 0. That one may be a rocket, with all its
  /// children.
  bool keepsOne = true;

  std::uint64_t ofBurst(double count) const;
};

/// How many particles a step asks for.
struct BirthsDue {
  /// From `rate`. Under an engine's timing it never exceeds the room.
  std::uint64_t steady = 0;
  std::uint64_t bursts = 0;
  /// When the first of `steady` is born, and the time to each next, as shares of the step.
  double firstMoment = 0;
  double spacing = 0;
  /// How much of the duration had passed when the step began, and when its last burst was due.
  double loopShare = 0;
  double burstShare = 0;
  /// Whether the step lies within the duration.
  bool isEmitting = false;
};

/// Decides how many particles an emitter bears in each step. It is plain data, and the emitter's parameters
/// are passed in, so they may change while it runs.
struct EmissionClock {
  /// The timeline counts thousandths of a tick, so that no error builds up.
  static constexpr std::int64_t kUnitsPerSecond = 60'000;

  /// Moves on by one step, which under fixed timing is a tick. `room` is the number of free slots.
  BirthsDue advance(const Emitter& emitter, Timing timing, double seconds, std::uint32_t room,
                    EmissionScale emission);

  /// Moves on, for an emitter whose births are decided elsewhere.
  void pass(Timing timing, double seconds);

  /// How much of the emitter's duration has passed.
  double loopShare(const Emitter& emitter) const;

  /// True when only a trigger or a parent could bear another particle.
  bool finished(const Emitter& emitter, Timing timing) const;

  /// Call it when the emitter has been edited: under a longer duration the rate applies again.
  void retime(const Emitter& emitter, Timing timing);

  /// Since the start, in units.
  std::int64_t now = 0;
  /// Fixed timing: the part of a birth that is owed, in millionths of a birth times `kUnitsPerSecond`.
  std::uint64_t owed = 0;
  /// An engine's timing: its two accumulators of seconds. Cocos2d-x keeps them as floats, and Creator's 3D
  /// system counts births in the first.
  double sinceLastBirth = 0;
  double elapsed = 0;
  /// Bursts that were asked for by hand, and fire in the next step.
  std::uint32_t triggers = 0;
  /// The duration has passed.
  bool expired = false;
  /// Nothing more is born, except by a trigger.
  bool stopped = false;

  // What version 3 has added.
  /// Where the host had put the emitter at the end of the latest step.
  Vec3 place{};
  /// False until the first step that is no prewarming.
  bool isPlaced = false;
  /// The part of a birth that `rateOverDistance` owes.
  double owedByDistance = 0;
  /// How far the place on a shape's arc has run, in degrees, and for Creator the time of that.
  double arcPlace = 0;
  double arcTime = 0;
};

}  // namespace fx::sim

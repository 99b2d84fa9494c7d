#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "kinds/particles/alignment.h"

/// A replay is short, and an effect may be slow, late or endless. So equal frames say nothing of an edit
/// until it is shown to have no effect at all. This file makes that case, or finds the frame that refutes it.
namespace fx::particles {

/// An effect, and how it is played.
struct EffectReplay {
  const Effect& effect;
  measure::ReplaySettings settings;
};

struct EditReach {
  /// The first difference, if one was found.
  std::optional<FrameDifference> difference;
  /// Without one: why the edit is not shown to be harmless, as a note. Empty if it is.
  std::string doubt;

  bool isHarmless() const { return !difference && doubt.empty(); }
};

/// For two effects whose frames agree as far as `alignment` goes. How particles are drawn plays no part,
/// except for their order. An emitter's edit is harmless if its parameters come to the same thing, or if it
/// plays to its end alike under several seeds, also at the usual frame rate and when it is triggered. The
/// edit of one that is only drawn is the look's. The search goes on for an hour of play at most, and within a
/// limit on work.
EditReach followEdit(const EffectReplay& before, const EffectReplay& after, const Alignment& alignment);

/// Whether the parameters come to the same particles however a game seeds, triggers, stops and thins them. It
/// plays nothing.
bool playAlikeInAnyGame(const Effect& one, const Effect& other, std::uint32_t fps);

/// `before`, with all of `after` that decides when particles are born and die.
Effect withEmissionOf(Effect before, const Effect& after);

/// Whether an edit changes the pace of something that runs on with the effect's time, such as the place on an
/// arc. However small it is, it then adds up.
bool driftsApart(const Effect& before, const Effect& after);

/// Whether another seed gives other particles.
bool drawsRandomNumbers(const Effect& effect);

/// How long an effect takes to show what it is.
struct Showing {
  /// The frame by which each emitter has had its particles, as far as those were found.
  std::uint32_t firstParticles = 0;
  /// The frame by which those have died, or the last that can be afforded.
  std::uint32_t frames = 0;
  /// False if the limit on work cut it short.
  bool complete = false;
};

/// Waits for so many `births` of each emitter, unless it ends first.
Showing showingOf(const EffectReplay& replay, std::uint32_t births = 1);

/// The effect's own length, which is that of plain `replay-hash`, unless an emitter starts later than that.
std::uint32_t framesToRecord(const EffectReplay& replay);

/// How long a replay may be made if it is to be played several times over, as for statistics.
std::uint32_t affordableFrames(const EffectReplay& replay);

}  // namespace fx::particles

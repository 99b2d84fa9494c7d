#pragma once

#include <array>
#include <optional>

#include "replay/comparison.h"
#include "replay/kind.h"
#include "replay/source.h"

namespace fx::replay {

struct ParticleDiff {
  /// The first that the replay hash can see.
  std::optional<ParticleDifference> first;
  std::array<std::optional<ParticleDifference>, kGroupCount> largest;
  /// Whether a tolerance was given, and every particle has a counterpart within it.
  bool withinTolerance = false;
  /// Whether the particles with one id are born so alike that they must have drawn the same random numbers.
  bool sameDraws = false;
  /// Below the replay's length if the search for the largest difference was too costly to finish.
  std::uint32_t framesSearched = 0;
};

/// Plays run 0 of both sources side by side, and pairs their particles by emitter and id. Particles that
/// share both, as in a dump without ids, are paired in the order of their values.
Played<ParticleDiff> diffParticles(FrameSource& before, FrameSource& after, const ReplaySettings& settings,
                                   const std::optional<Tolerance>& tolerance);

}  // namespace fx::replay

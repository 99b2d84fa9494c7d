#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "model/effect.h"
#include "replay/baseline.h"
#include "replay/kind.h"

namespace fx::replay {

/// One side of a comparison of particles: an effect or a dump that can be played, or a baseline.
struct Contender {
  /// A baseline has all of it; anything else only the premises.
  Baseline known;
  /// Null for a baseline.
  std::unique_ptr<FrameSource> source;
  /// With the seed and generator that it is played with.
  std::optional<Effect> effect;
  /// Its length if none were chosen.
  std::uint32_t ownFrames = 0;

  const ReplaySettings& settings() const { return known.premises.settings; }
  bool isDump() const { return !known.premises.identity; }
};

/// Whether a baseline's length carries over even though nobody chose it.
enum class Length : std::uint8_t { Own, Baselines };

/// Prepares an effect or a dump. Settings that the subject leaves open come from `earlier`, which may be
/// null.
Outcome<Contender> openContender(const Subject& subject, const Premises* earlier = nullptr,
                                 Length length = Length::Own);

Outcome<Contender> openContender(const SourceText& baseline);

/// An effect or a dump for playing alone, without the cost of its identity and textures.
Outcome<Playback> openParticles(const Subject& subject);

/// Plays a contender that has a source, and notes all that a baseline holds.
Played<Baseline> recordBaseline(Contender& contender);

}  // namespace fx::replay

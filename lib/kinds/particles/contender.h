#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "effect/effect.h"
#include "gate/kind.h"
#include "kinds/particles/baseline.h"

namespace fx::particles {

/// One side of a comparison of particles: an effect or a dump that can be played, or a baseline.
struct Contender {
  /// A baseline has all of it; anything else only the premises.
  Baseline known;
  /// Null for a baseline.
  std::unique_ptr<measure::FrameSource> source;
  /// With the seed and generator that it is played with.
  std::optional<Effect> effect;
  /// Its length if none were chosen.
  std::uint32_t ownFrames = 0;

  const measure::ReplaySettings& settings() const { return known.premises.settings; }
  bool isDump() const { return !known.premises.identity; }
};

/// Whether a baseline's length carries over even though nobody chose it.
enum class Length : std::uint8_t { Own, Baselines };

/// Prepares an effect or a dump. Settings that the subject leaves open come from `earlier`, which may be
/// null.
OrFindings<Contender> openContender(const gate::Subject& subject, const Premises* earlier = nullptr,
                                    Length length = Length::Own);

OrFindings<Contender> openContender(const SourceText& baseline);

/// An effect or a dump for playing alone, without the cost of its identity and textures.
OrFindings<measure::Playback> openParticles(const gate::Subject& subject);

/// Plays a contender that has a source, and notes all that a baseline holds.
OrFinding<Baseline> recordBaseline(Contender& contender);

}  // namespace fx::particles

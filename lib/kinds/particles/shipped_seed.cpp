#include "kinds/particles/shipped_seed.h"

#include <algorithm>

namespace fx::particles {

OrFinding<measure::LookDifference> compareShippedSeeds(const ComparedSide& before,
                                                       const measure::Trace& beforeTrace,
                                                       const ComparedSide& after,
                                                       const measure::Trace& afterTrace) {
  // Nothing says what generator wrote a dump.
  if (before.isDump() || after.isDump())
    return measure::compareCounts(beforeTrace, afterTrace, measure::Chance::Allowed);
  const EffectIdentity& one = *before.known.inputs.identity;
  const EffectIdentity& other = *after.known.inputs.identity;
  if (!measure::isWeak(one.generator) && !measure::isWeak(other.generator)) return measure::LookDifference();
  // Two baselines cannot be played to see what chance does, and doubt speaks against `reshuffled`.
  const ComparedSide& played = before.effect() != nullptr ? before : after;
  if (played.effect() == nullptr)
    return measure::compareCounts(beforeTrace, afterTrace, measure::Chance::Ignored);

  // The parameters are the same, so a baseline's replay is that of the other side with its seed and
  // generator.
  const auto withStreamsOf = [&](const EffectIdentity& identity) {
    Effect effect = *played.effect();
    effect.seed = identity.seed;
    effect.generator = identity.generator;
    return effect;
  };
  measure::ReplaySettings settings = played.settings();
  settings.seed.reset();
  // The comparison may have gone on to an emitter that starts late.
  settings.frames =
      std::max(settings.frames,
               static_cast<std::uint32_t>(std::min(beforeTrace.frames.size(), afterTrace.frames.size())));
  return measure::compareSingleRuns(played.source->path(), withStreamsOf(one), withStreamsOf(other),
                                    settings);
}

}  // namespace fx::particles

#include "kinds/particles/convert/look_change.h"

#include <fmt/core.h>

#include "base/utf8.h"

namespace fx::particles {
namespace {

constexpr float kFixedStep = 1.0F / 60;

}  // namespace

std::vector<std::string> changePlayback(Effect& effect, const MigrateOptions& options) {
  std::vector<std::string> changes;
  if (options.generator && effect.generator != *options.generator) {
    changes.push_back(fmt::format("rng {} -> {}", kGeneratorNames.of(effect.generator),
                                  kGeneratorNames.of(*options.generator)));
    effect.generator = *options.generator;
  }
  if (!options.fixedTiming || effect.timing == Timing::Fixed) return changes;
  changes.push_back(fmt::format("timing {} -> fixed", kTimingNames.of(effect.timing)));
  effect.timing = Timing::Fixed;
  for (Emitter& emitter : effect.emitters) {
    // An engine emits for one whole frame, however short the duration.
    if (emitter.duration == kEndless || emitter.duration >= kFixedStep) continue;
    changes.push_back(fmt::format("duration of {} {} -> one frame", inQuotes(emitter.id), emitter.duration));
    emitter.duration = kFixedStep;
  }
  return changes;
}

std::string deviationInWords(const measure::LookDifference& difference) {
  return fmt::format("deviation {:.2f}, {}{}", difference.deviation,
                     measure::visibilityInWords(difference.deviation),
                     difference.differs() ? fmt::format(" ({})", difference.largest) : "");
}

}  // namespace fx::particles

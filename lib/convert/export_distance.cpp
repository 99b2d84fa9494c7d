#include "convert/export_distance.h"

#include <algorithm>
#include <cmath>

#include "legacy/parameters.h"

namespace fx::convert {
namespace {

/// Under one id, the emitters of two effects are compared with each other.
Effect withIdOf(const Effect& plist, Effect source) {
  source.emitters[0].id = plist.emitters[0].id;
  return source;
}

}  // namespace

replay::Played<ExportDistance> measureExport(const std::string& path, const Effect& source,
                                             const Effect& plist, const project::ReplayChoices& choices) {
  Effect before = withIdOf(plist, source);
  const auto whole = replay::compareLooks(path, before, plist, choices);
  if (!whole) return whole.error();
  if (whole->deviation < kNoticeable) return ExportDistance{*whole};

  // Not Creator's timing, whose 8-bit colours turn the least rounding into a large difference.
  const Effect after{.timing = Timing::Cocos2dx, .emitters = plist.emitters};
  before = {.timing = after.timing, .emitters = before.emitters};
  Emitter& emitter = before.emitters[0];
  emitter.maxParticles = after.emitters[0].maxParticles;
  emitter.rate = after.emitters[0].rate;
  emitter.duration = after.emitters[0].duration;
  emitter.burst = 0;
  emitter.bursts.clear();
  const auto rest = replay::compareLooks(path, before, after, choices);
  if (!rest) return rest.error();
  return ExportDistance{*whole, rest->deviation < kNoticeable};
}

void tunePool(const std::string& path, const Effect& source, Emitter& fitted,
              const project::Settings& settings) {
  // The shortfall is about half the root of the pool, which a large effect does not show.
  constexpr std::uint32_t kLargePool = 100;
  const Emitter& own = source.emitters[0];
  if (fitted.rate || own.rate.value_or(0) == 0 || fitted.maxParticles > kLargePool) return;
  Effect plist{
      .timing = legacy::timingOf(settings.target),
      .emitters = {legacy::toEmitter(legacy::toParameters(fitted, settings.target), settings.target)}};
  const Effect before = withIdOf(plist, source);
  const std::uint32_t largest = fitted.maxParticles + (fitted.maxParticles + 5) / 10;
  const std::uint32_t step = std::max(1U, fitted.maxParticles / 30);
  double least = HUGE_VAL;
  for (std::uint32_t& pool = plist.emitters[0].maxParticles; pool <= largest && least > kNoticeable / 2;
       pool += step) {
    const auto difference = replay::compareLooks(path, before, plist, settings.replay);
    if (!difference || difference->deviation >= least) return;
    least = difference->deviation;
    fitted.maxParticles = pool;
  }
}

}  // namespace fx::convert

#include "kinds/particles/convert/export_distance.h"

#include <algorithm>
#include <cmath>

#include "formats/legacy/key_values.h"
#include "measure/effect_source.h"

namespace fx::particles {

OrFinding<measure::LookDifference> ExportMeter::compare(Effect source, const Effect& plist) const {
  // Under one id, the emitters of two effects are compared with each other.
  source.emitters[0].id = plist.emitters[0].id;
  measure::ReplaySettings length = measure::replaySettings(settings_.replay, source);
  length.frames = std::max(length.frames, measure::replaySettings(settings_.replay, plist).frames);
  measure::EffectSource before(path_, source, length);
  measure::EffectSource after(path_, plist, length);
  auto beforeTrace = measure::recordTrace(before, length, measure::TraceDetail::Full);
  if (!beforeTrace) return beforeTrace.error();
  auto afterTrace = measure::recordTrace(after, length, measure::TraceDetail::Full);
  if (!afterTrace) return afterTrace.error();
  // The number of seeds follows from the work of one.
  beforeTrace->work *= emitters_;
  afterTrace->work *= emitters_;
  return measure::compareLooks(before, *beforeTrace, after, *afterTrace);
}

bool ExportMeter::differInTimingAlone(const Effect& source, const Effect& plist) const {
  // Not Creator's timing, whose 8-bit colours turn the least rounding into a large difference.
  const Effect after{.timing = Timing::Cocos2dx, .emitters = plist.emitters};
  Effect before{.timing = after.timing, .emitters = source.emitters};
  Emitter& emitter = before.emitters[0];
  emitter.maxParticles = after.emitters[0].maxParticles;
  emitter.rate = after.emitters[0].rate;
  emitter.duration = after.emitters[0].duration;
  emitter.burst = 0;
  emitter.bursts.clear();
  const auto rest = compare(std::move(before), after);
  return rest && rest->deviation < kNoticeable;
}

void ExportMeter::tunePool(const Effect& source, Emitter& fitted) const {
  // The shortfall is about half the root of the pool, which a large effect does not show.
  constexpr std::uint32_t kLargePool = 100;
  // More of them have too few seeds each to tell one pool from the next.
  constexpr std::size_t kMostEmitters = 8;
  const bool replacesRate = !fitted.rate && source.emitters[0].rate.value_or(0) != 0;
  if (!replacesRate || fitted.maxParticles > kLargePool || emitters_ > kMostEmitters) return;
  const Target target = settings_.target();
  Effect plist{.timing = timingOf({target}),
               .emitters = {legacy::toEmitter(legacy::toKeyValues(fitted, target), target)}};
  const std::uint32_t largest = fitted.maxParticles + (fitted.maxParticles + 5) / 10;
  if (largest == fitted.maxParticles) return;
  const std::uint32_t step = std::max(1U, fitted.maxParticles / 30);
  double least = HUGE_VAL;
  for (std::uint32_t& pool = plist.emitters[0].maxParticles; pool <= largest && least > kNoticeable / 2;
       pool += step) {
    const auto difference = compare(source, plist);
    if (!difference || difference->deviation >= least) return;
    least = difference->deviation;
    fitted.maxParticles = pool;
  }
}

double stepsOf(const Effect& effect, std::uint32_t frames) {
  return sim::EffortMeter(effect, measure::kDefaultFps).foreseen(frames);
}

}  // namespace fx::particles

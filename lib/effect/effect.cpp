#include "effect/effect.h"

#include <algorithm>
#include <cmath>

#include "base/number.h"

namespace fx {
namespace {

/// Until the last particle has died. What never ends is shown for one life, or one repeat of a burst.
double secondsToShow(const Emitter& emitter) {
  const double life = std::max(0.0F, emitter.life.max());
  const bool streams = emitter.rate != 0.0;
  double emission = !streams ? 0 : emitter.duration == kEndless ? life : std::max(0.0F, emitter.duration);
  for (const Burst& burst : emitter.bursts) {
    const double repeats = burst.cycles < 0 ? 1 : std::max(0, burst.cycles - 1);
    emission = std::max(emission, burst.time + repeats * burst.interval);
  }
  return emitter.delay + emission + life;
}

/// `exact` if it stands for `value`, and else the decimal that a file would have: 1.2, not 1.2000000477.
double refined(float value, double exact) {
  if (value == 0) return 0;
  if (static_cast<float>(exact) == value) return exact;
  return parseDouble(formatNumber(value)).value_or(value);
}

}  // namespace

double meanLifeOf(const Emitter& emitter) {
  return refined(emitter.life.mean(), emitter.exactLife);
}

double durationOf(const Emitter& emitter) {
  return refined(emitter.duration, emitter.exactDuration);
}

void keepDoubles(Emitter& emitter, double life, double duration) {
  const auto beyond = [](float value, double exact) {
    return refined(value, exact) == refined(value, 0) ? 0 : exact;
  };
  emitter.exactLife = beyond(emitter.life.mean(), life);
  emitter.exactDuration = beyond(emitter.duration, duration);
}

Effect withoutExtras(Effect effect) {
  effect.extras = {};
  for (Emitter& emitter : effect.emitters) emitter.extras = {};
  return effect;
}

double birthRateOf(const Emitter& emitter) {
  if (emitter.rate) return *emitter.rate;
  if (emitter.maxParticles == 0) return 0;
  return emitter.maxParticles / static_cast<double>(std::max(0.0F, emitter.life.mean()));
}

double birthRateOf(const Emitter& emitter, Timing timing) {
  if (emitter.rate || emitter.maxParticles == 0 || !traitsOf(timing).keepsDoubles)
    return birthRateOf(emitter);
  return emitter.maxParticles / std::max(0.0, meanLifeOf(emitter));
}

std::uint64_t capacityOf(const Effect& effect) {
  std::uint64_t capacity = 0;
  for (const Emitter& emitter : effect.emitters) capacity += emitter.maxParticles;
  return capacity;
}

std::uint32_t defaultFrameCount(const Effect& effect, std::uint32_t fps) {
  double seconds = 0;
  for (const Emitter& emitter : effect.emitters) seconds = std::max(seconds, secondsToShow(emitter));
  // A life of 1.2 is a little more as a float, which must not add a frame.
  constexpr double kRoundingSlack = 1e-3;
  return static_cast<std::uint32_t>(std::clamp(std::ceil(seconds * fps - kRoundingSlack), 120.0, 1800.0));
}

}  // namespace fx

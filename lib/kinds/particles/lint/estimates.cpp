#include "kinds/particles/lint/estimates.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/limits.h"

namespace fx::particles {
namespace {

constexpr double kForEver = std::numeric_limits<double>::infinity();

void widen(Interval& interval, double value) {
  interval = {std::min(interval.min, value), std::max(interval.max, value)};
}

}  // namespace

double Interval::magnitude() const {
  return std::max(std::abs(min), std::abs(max));
}

Interval intervalOf(const Random& random) {
  const double first = random.first;
  if (random.form == Random::Form::Range) return {first, random.second};
  return {first - random.second, first + random.second};
}

Interval intervalOf(const Curve& curve, std::size_t component) {
  Interval interval{kForEver, -kForEver};
  for (std::size_t i = 0; i < curve.keys.size(); ++i) {
    const CurveKey& key = curve.keys[i];
    const double from = key.value[component];
    widen(interval, from);
    if (!curve.overshoot || key.interpolation != Interpolation::Bezier || i + 1 == curve.keys.size())
      continue;
    // A Bezier segment stays within its control points.
    const double rise = curve.keys[i + 1].value[component] - from;
    widen(interval, from + rise * key.handles[1]);
    widen(interval, from + rise * key.handles[3]);
  }
  return interval;
}

template <std::size_t N>
Interval intervalOf(const OverLife<N>& quantity, std::size_t component) {
  const Interval start = intervalOf(quantity.start[component]);
  if (quantity.end) {
    const Interval end = intervalOf((*quantity.end)[component]);
    return {std::min(start.min, end.min), std::max(start.max, end.max)};
  }
  if (!quantity.curve) return start;
  const Interval curve = intervalOf(*quantity.curve, component);
  const auto [min, max] = std::minmax(
      {start.min * curve.min, start.min * curve.max, start.max * curve.min, start.max * curve.max});
  return {min, max};
}

template Interval intervalOf(const OverLife<1>&, std::size_t);
template Interval intervalOf(const OverLife<4>&, std::size_t);

double typicalLifeOf(const Emitter& emitter) {
  const Interval life = intervalOf(emitter.life);
  return (std::max(0.0, life.min) + std::max(0.0, life.max)) / 2;
}

double emissionSecondsOf(const Emitter& emitter) {
  return emitter.duration == kEndless ? kForEver : std::max(0.0F, emitter.duration);
}

double demandOf(const Emitter& emitter, double life, double stepSeconds) {
  // A step's births come before its deaths.
  const double window = std::max(0.0, life) + stepSeconds;
  double demand =
      emitter.burst + birthRateOf(emitter) * std::min(window, emissionSecondsOf(emitter) + stepSeconds);
  for (const Burst& burst : emitter.bursts) {
    const double overlapping = burst.cycles == 1 ? 1 : std::floor(window / burst.interval) + 1;
    demand += burst.count * (burst.cycles < 0 ? overlapping : std::min<double>(overlapping, burst.cycles));
  }
  return demand;
}

Effect thinned(Effect effect) {
  constexpr std::size_t kSampleSize = 4096;
  for (Emitter& emitter : effect.emitters) {
    const auto most =
        static_cast<std::uint32_t>(std::max<std::size_t>(64, kSampleSize / effect.emitters.size()));
    if (emitter.maxParticles <= most) continue;
    emitter.rate = std::min(birthRateOf(emitter), limits::kBirthsPerSecond);
    emitter.maxParticles = most;
  }
  return effect;
}

double stepSecondsOf(const Effect& effect, std::uint32_t fps) {
  return 1.0 / (effect.timing == Timing::Fixed ? 60 : fps);
}

}  // namespace fx::particles

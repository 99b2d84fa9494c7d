#include "kinds/particles/lint/estimates.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "base/limits.h"

namespace fx::particles {
namespace {

constexpr double kForEver = std::numeric_limits<double>::infinity();

void widen(Interval& interval, double value) {
  interval = {std::min(interval.min, value), std::max(interval.max, value)};
}

void widenByKeys(Interval& interval, std::span<const CurveKey> keys, bool overshoots, std::size_t component) {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const CurveKey& key = keys[i];
    const double from = key.value[component];
    widen(interval, from);
    if (!overshoots || key.interpolation != Interpolation::Bezier || i + 1 == keys.size()) continue;
    // A Bezier segment stays within its control points.
    const double rise = keys[i + 1].value[component] - from;
    widen(interval, from + rise * key.handles[1]);
    widen(interval, from + rise * key.handles[3]);
  }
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
  widenByKeys(interval, curve.keys, curve.overshoot, component);
  widenByKeys(interval, curve.otherKeys, curve.overshoot, component);
  if (curve.mode != CurveMode::Extend) return interval;
  for (const double time : {0, 1}) {
    for (const double draw : {0, 1}) widen(interval, valueAt(curve, time, draw, component));
  }
  return interval;
}

Interval factorsOf(const std::optional<Curve>& curve) {
  return curve ? intervalOf(*curve, 0) : Interval{1, 1};
}

Interval operator*(const Interval& a, const Interval& b) {
  const auto [min, max] = std::minmax({a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max});
  return {min, max};
}

template <std::size_t N>
Interval intervalOf(const OverLife<N>& quantity, std::size_t component) {
  const Interval start = intervalOf(quantity.start[component]);
  if (quantity.end) {
    const Interval end = intervalOf((*quantity.end)[component]);
    return {std::min(start.min, end.min), std::max(start.max, end.max)};
  }
  return quantity.curve ? start * intervalOf(*quantity.curve, component) : start;
}

template Interval intervalOf(const OverLife<1>&, std::size_t);
template Interval intervalOf(const OverLife<4>&, std::size_t);

double typicalLifeOf(const Emitter& emitter) {
  const Interval life = intervalOf(emitter.life) * factorsOf(emitter.overLoop.life);
  return (std::max(0.0, life.min) + std::max(0.0, life.max)) / 2;
}

double emissionSecondsOf(const Emitter& emitter) {
  const bool goesOn = emitter.duration == kEndless || emitter.loops() || emitter.hasParent();
  return goesOn ? kForEver : std::max(0.0F, emitter.duration);
}

bool fallsPastDuration(const Burst& burst, const Emitter& emitter, Timing timing) {
  const bool endsBursts = emitter.loops() || traitsOf(timing).hasCreator3dHabits;
  return endsBursts && emitter.duration != kEndless && burst.time >= emitter.duration;
}

bool hasKillingPlane(const Emitter& emitter) {
  return emitter.motion == Motion::Cartesian && std::ranges::any_of(emitter.forces.planes, &Plane::kills);
}

bool hasChildren(const Effect& effect, const Emitter& emitter) {
  return std::ranges::any_of(effect.emitters, [&](const Emitter& other) {
    return other.hasParent() && other.descent.parent == emitter.id;
  });
}

const Emitter& founderOf(const Effect& effect, const Emitter& emitter) {
  const Emitter* parent = parentOf(effect, emitter);
  return parent != nullptr ? founderOf(effect, *parent) : emitter;
}

bool followsMovement(const Effect& effect, const Emitter& emitter) {
  const Emitter& founder = founderOf(effect, emitter);
  return founder.rateOverDistance > 0 || (emitter.hasParent() && founder.inheritVelocity != 0);
}

double secondsToSettle(const Effect& effect, const Emitter& emitter) {
  const double life = longestLifeOf(emitter);
  if (const Emitter* parent = parentOf(effect, emitter))
    return secondsToSettle(effect, *parent) + longestLifeOf(*parent) + 2 * life;
  const double duration = std::max(0.0F, emitter.duration);
  const bool varies = variesOverLoop(emitter);
  if (emitter.loops() && (varies || emitter.burst > 0 || !emitter.bursts.empty()))
    return emitter.delay + life + 2 * duration;
  double seconds = std::max(varies ? duration : 0, std::min(emissionSecondsOf(emitter), 2 * life));
  for (const Burst& burst : emitter.bursts) {
    seconds = std::max(seconds, burst.time + (burst.cycles == 1 ? 0 : 2 * (life + burst.interval)));
  }
  return emitter.delay + seconds;
}

double demandOf(const Emitter& emitter, double life, double stepSeconds) {
  // Creator's clock follows such a curve past the first loop.
  const bool grows = emitter.loops() && emitter.rateCurve && emitter.rateCurve->mode == CurveMode::Extend;
  if (emitter.hasParent() || emitter.rateOverDistance > 0 || grows) return kForEver;
  // A step's births come before its deaths.
  const double window = std::max(0.0, life) + stepSeconds;
  const double loops = emitter.loops() ? std::floor(window / emitter.duration) + 1 : 1;
  double demand = emitter.burst * loops;
  if (const double factor = factorsOf(emitter.rateCurve).max; factor > 0)
    demand += birthRateOf(emitter) * factor * std::min(window, emissionSecondsOf(emitter) + stepSeconds);
  for (const Burst& burst : emitter.bursts) {
    const double overlapping = burst.cycles == 1 ? 1 : std::floor(window / burst.interval) + 1;
    const double count = std::ceil(burst.count * std::max(0.0, factorsOf(burst.countCurve).max));
    // A window may take in the last firings of one loop and the first of the next.
    demand += count * (emitter.loops() && burst.cycles != 1 ? loops + 1 : loops) *
              (burst.cycles < 0 ? overlapping : std::min<double>(overlapping, burst.cycles));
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
  return effect.timing == Timing::Fixed ? 1.0 / 60 : double{effect.timeScale} / fps;
}

}  // namespace fx::particles

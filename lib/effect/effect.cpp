#include "effect/effect.h"

#include <algorithm>
#include <cmath>

#include "base/number.h"

namespace fx {
namespace {

/// Until the last particle has died. What never ends is shown for one life, one loop, or one repeat of a
/// burst.
double secondsToShow(const Effect& effect, const Emitter& emitter) {
  const double life = longestLifeOf(emitter);
  if (const Emitter* parent = parentOf(effect, emitter))
    return secondsToShow(effect, *parent) + (emitter.descent.endsWithParent ? 0 : life);
  const bool streams = emitter.rate != 0.0 || emitter.loops();
  double emission = !streams ? 0 : emitter.duration == kEndless ? life : std::max(0.0F, emitter.duration);
  for (const Burst& burst : emitter.bursts) {
    const double repeats = burst.cycles < 0 ? 1 : std::max(0, burst.cycles - 1);
    if (!emitter.loops()) emission = std::max(emission, burst.time + repeats * burst.interval);
  }
  return emitter.delay + emission + life;
}

/// `exact` if it stands for `value`.
double refined(float value, double exact) {
  return value != 0 && static_cast<float>(exact) == value ? exact : decimalOf(value);
}

}  // namespace

double decimalOf(float value) {
  return value == 0 ? 0 : parseDouble(formatNumber(value)).value_or(value);
}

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

const Emitter* parentOf(const Effect& effect, const Emitter& emitter) {
  if (!emitter.hasParent()) return nullptr;
  const auto parent = std::find_if(effect.emitters.begin(), effect.emitters.end(),
                                   [&](const Emitter& each) { return each.id == emitter.descent.parent; });
  return parent == effect.emitters.end() ? nullptr : &*parent;
}

bool isInWorld(const Effect& effect, const Emitter& emitter, bool hostsChoice) {
  if (emitter.space != Space::Host) return emitter.space == Space::World;
  const Emitter* parent = parentOf(effect, emitter);
  return parent != nullptr ? isInWorld(effect, *parent, hostsChoice) : hostsChoice;
}

bool isOnlyDrawn(const Effect& effect, const Emitter& emitter) {
  return traitsOf(effect.timing).hasCreator3dHabits && emitter.hasParent() &&
         emitter.look.facing == Facing::Trail;
}

double longestLifeOf(const Emitter& emitter) {
  const std::optional<Curve>& curve = emitter.overLoop.life;
  if (!curve) return std::max(0.0F, emitter.life.max());
  double factor = std::max({0.0, valueAt(*curve, 0), valueAt(*curve, 1)});
  for (const std::vector<CurveKey>* keys : {&curve->keys, &curve->otherKeys}) {
    for (const CurveKey& key : *keys) factor = std::max<double>(factor, key.value[0]);
  }
  return std::max(0.0F, emitter.life.max()) * factor;
}

bool variesOverLoop(const Emitter& emitter) {
  return emitter.rateCurve || emitter.overLoop != OverLoop() || emitter.shapeDetail.arcSpeedCurve ||
         std::any_of(emitter.bursts.begin(), emitter.bursts.end(),
                     [](const Burst& burst) { return burst.countCurve.has_value(); });
}

std::uint64_t capacityOf(const Effect& effect) {
  std::uint64_t capacity = 0;
  for (const Emitter& emitter : effect.emitters) capacity += emitter.maxParticles;
  return capacity;
}

std::uint32_t defaultFrameCount(const Effect& effect, std::uint32_t fps) {
  double seconds = 0;
  for (const Emitter& emitter : effect.emitters) seconds = std::max(seconds, secondsToShow(effect, emitter));
  if (effect.timeScale > 0) seconds /= effect.timeScale;
  // A life of 1.2 is a little more as a float, which must not add a frame.
  constexpr double kRoundingSlack = 1e-3;
  return static_cast<std::uint32_t>(std::clamp(std::ceil(seconds * fps - kRoundingSlack), 120.0, 1800.0));
}

}  // namespace fx

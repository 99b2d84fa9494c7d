#include "sim/effort.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "effect/parameters.h"

namespace fx::sim {
namespace {

/// All in steps of a plain particle. The first two are paid in every step, however few particles live.
constexpr std::uint64_t kEffortOfAnEmitter = 48;
constexpr std::uint64_t kEffortOfATimedBurst = 5;
constexpr std::uint64_t kEffortOfABirth = 4;
constexpr std::uint64_t kEffortOfSorting = 12;
constexpr std::uint64_t kEffortOfAnOctave = 4;
constexpr std::uint64_t kForcesToAStep = 6;

/// Past one vector of keys, each halving of the search reads memory lane by lane.
std::uint64_t effortOfCurve(const Curve& curve) {
  const std::size_t keys = curve.keys.size();
  const bool eased = std::any_of(curve.keys.begin(), curve.keys.end(), [](const CurveKey& key) {
    return key.interpolation == Interpolation::Bezier;
  });
  return (eased ? 3 : 1) + (keys < kLanes ? 0 : static_cast<std::uint64_t>(std::bit_width(keys)));
}

std::uint64_t effortOfParticle(const Emitter& emitter) {
  std::uint64_t effort =
      1 + (emitter.forces.attractors.size() + emitter.forces.planes.size()) / kForcesToAStep;
  for (const Curve* curve : curvesOf(emitter)) effort += effortOfCurve(*curve);
  const Vec3& noise = emitter.noise.strength;
  effort += kEffortOfAnOctave * emitter.noise.octaves * (3 - std::count(noise.begin(), noise.end(), 0.0F));
  effort += (emitter.steering != Steering() ? 1 : 0) + (emitter.look.tiles() > 1 ? 1 : 0);
  if (emitter.look.facing == Facing::Trail) effort += kEffortOfSorting;
  return effort + (emitter.look.drawOrder == DrawOrder::Pool ? 0 : kEffortOfSorting);
}

/// What its sub-emitters add to each particle.
std::uint64_t effortOfParent(const Effect& effect, const Emitter& parent) {
  std::uint64_t effort = 0;
  for (const Emitter& child : effect.emitters) {
    if (child.hasParent() && child.descent.parent == parent.id)
      effort += child.descent.bornOn == BornOn::Path ? 2 * kEffortOfSorting : 1;
  }
  return effort;
}

/// A sub-emitter takes the steps of its first ancestor.
double prewarmStepsOf(const Effect& effect, const Emitter& emitter) {
  if (const Emitter* parent = parentOf(effect, emitter)) return prewarmStepsOf(effect, *parent);
  return std::ceil(double{emitter.prewarm} *
                   (traitsOf(effect.timing).hasCreator3dHabits ? 1 : kTicksPerSecond));
}

std::uint64_t stepsInAFrame(const Effect& effect, std::uint32_t fps) {
  if (effect.timing != Timing::Fixed) return 1;
  return static_cast<std::uint64_t>(
      std::max(1.0, std::ceil(double{effect.timeScale} * kTicksPerSecond / fps)));
}

/// At most how many births an emitter asks for within any `seconds`.
double birthsWithin(const Emitter& emitter, double seconds) {
  // These have no simple bound but the pool.
  if (emitter.hasParent() || emitter.loops() || emitter.rateCurve) return emitter.maxParticles;
  double births = emitter.burst + birthRateOf(emitter) * seconds;
  for (const Burst& burst : emitter.bursts) {
    const double firings = 1 + seconds / std::max<double>(burst.interval, 1e-9);
    births += burst.count * (burst.cycles < 0 ? firings : std::min<double>(firings, burst.cycles));
  }
  return births;
}

}  // namespace

EffortMeter::EffortMeter(const Effect& effect, std::uint32_t fps) : stepsAFrame_(stepsInAFrame(effect, fps)) {
  const double step =
      std::max(1.0 / kTicksPerSecond, 1.0 * effect.timeScale / fps / static_cast<double>(stepsAFrame_));
  for (const Emitter& emitter : effect.emitters) {
    const double longest = longestLifeOf(emitter);
    const double live = std::min<double>(emitter.maxParticles, birthsWithin(emitter, longest + step));
    // A slot is free again when its particle dies, which a mean life tells well enough.
    const double stepsOfALife = std::max(1.0, emitter.life.mean() / step);
    const std::uint64_t ofParticle = effortOfParticle(emitter) + effortOfParent(effect, emitter);
    emitters_.push_back(
        {.ofParticle = ofParticle,
         .ofEmitter = kEffortOfAnEmitter + kLanes * ofParticle + kEffortOfATimedBurst * emitter.bursts.size(),
         .prewarmSteps = prewarmStepsOf(effect, emitter),
         .mostLive = live,
         .birthsAStep = live / stepsOfALife});
  }
}

double EffortMeter::foreseen(std::uint32_t frames) const {
  double effort = 0;
  for (const Weights& each : emitters_) {
    const double ofStep = each.mostLive * static_cast<double>(each.ofParticle) +
                          each.birthsAStep * kEffortOfABirth + static_cast<double>(each.ofEmitter);
    effort += ofStep * (each.prewarmSteps + static_cast<double>(stepsAFrame_ * frames));
  }
  return effort;
}

std::uint64_t EffortMeter::ofFrame(const Player& player) const {
  std::uint64_t effort = 0;
  for (std::size_t i = 0; i < player.frame().size(); ++i)
    effort += stepsAFrame_ * emitters_[i].ofEmitter + ofParticles(player, i);
  return effort;
}

std::uint64_t EffortMeter::ofParticles(const Player& player, std::size_t emitter) const {
  // Between the steps of one frame, particles may have come and gone.
  const std::uint64_t live =
      stepsAFrame_ == 1 ? player.frame()[emitter].count : player.counters(emitter).peakSlots;
  return stepsAFrame_ * live * emitters_[emitter].ofParticle +
         kEffortOfABirth * player.emitters()[emitter].births;
}

std::uint64_t EffortMeter::ofBirths(const Player& player) {
  std::uint64_t births = 0;
  for (std::size_t i = 0; i < player.frame().size(); ++i) births += player.counters(i).born;
  return kEffortOfABirth * births;
}

std::uint64_t EffortMeter::ofIdleFrame() const {
  std::uint64_t effort = 0;
  for (const Weights& each : emitters_) effort += stepsAFrame_ * each.ofEmitter;
  return effort;
}

}  // namespace fx::sim

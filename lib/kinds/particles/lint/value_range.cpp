#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/rules/lint.h"
#include "base/rules/reading.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/estimates.h"
#include "sim/hash/frame_hash.h"

namespace fx::particles {
namespace {

double sumOfMagnitudes(const Vec3& vector) {
  return double{std::abs(vector[0])} + std::abs(vector[1]) + std::abs(vector[2]);
}

/// How far each setting alone can take a particle from the origin, by the setting's name.
using Reaches = std::vector<std::pair<double, EmitterField>>;

Reaches reachesOf(const Emitter& emitter, std::size_t index, double step) {
  const double seconds = std::max(0.0, intervalOf(emitter.life).max) + step;
  const double flip = std::max(1.0, std::abs(static_cast<double>(emitter.flip)));
  Reaches reaches{{sumOfMagnitudes(emitter.position), {index, "position"}}};
  if (emitter.angle) reaches.push_back({intervalOf(*emitter.angle).magnitude(), {index, "angle"}});
  if (emitter.motion == Motion::Polar) {
    reaches.push_back({intervalOf(emitter.radius).magnitude() * flip, {index, "radius"}});
    reaches.push_back({intervalOf(emitter.angularSpeed).magnitude() * seconds, {index, "angularSpeed"}});
    return reaches;
  }
  const Forces& forces = emitter.forces;
  const double bySpeed =
      seconds * flip * (emitter.speedCurve ? intervalOf(*emitter.speedCurve, 0).magnitude() : 1);
  const double byForce = bySpeed * seconds;
  double pull = 0;
  for (const Attractor& attractor : forces.attractors) {
    pull += std::abs(attractor.strength) * byForce + sumOfMagnitudes(attractor.position);
  }
  double planes = 0;
  for (const Plane& plane : forces.planes) planes += 2 * sumOfMagnitudes(plane.position);
  const bool sideways = std::abs(forces.gravity[0]) > std::abs(forces.gravity[1]);
  reaches.insert(
      reaches.end(),
      {{sumOfMagnitudes(emitter.shapeParams), {index, "shapeParams"}},
       {intervalOf(emitter.speed).magnitude() * bySpeed, {index, "speed"}},
       {sumOfMagnitudes(forces.wind) * seconds * flip, {index, "wind"}},
       {sumOfMagnitudes(forces.gravity) * byForce, {index, "gravity", sideways ? "gravityx" : "gravityy"}},
       {intervalOf(forces.radial).magnitude() * byForce, {index, "radialAcceleration"}},
       {intervalOf(forces.tangential).magnitude() * byForce, {index, "tangentialAcceleration"}},
       {pull, {index, "attractors"}},
       {planes, {index, "planes"}}});
  return reaches;
}

/// No value of the emitter's particles is larger.
double valueBoundOf(const Emitter& emitter, double step) {
  double bound = 0;
  for (const auto& [reach, place] : reachesOf(emitter, 0, step)) bound += reach;
  bound = std::max({bound, intervalOf(emitter.size).magnitude(), intervalOf(emitter.rotation).magnitude()});
  for (std::size_t channel = 0; channel < 4; ++channel) {
    bound = std::max(bound, intervalOf(emitter.color, channel).magnitude());
  }
  return bound;
}

/// The setting that most likely drives an attribute so far.
EmitterField culpritOf(const Effect& effect, std::size_t index, Attribute attribute, double step) {
  if (attribute == Attribute::Size) return {index, "size"};
  if (attribute == Attribute::Rotation) return {index, "rotation"};
  if (attribute > Attribute::Rotation) return {index, "color"};
  const Reaches reaches = reachesOf(effect.emitters[index], index, step);
  const auto byReach = [](const auto& a, const auto& b) { return a.first < b.first; };
  return std::max_element(reaches.begin(), reaches.end(), byReach)->second;
}

struct Excess {
  std::size_t emitter = 0;
  Attribute attribute = Attribute::X;
  float value = 0;
  std::uint32_t frame = 0;
};

/// The first value whose magnitude is not within `limit`.
Excess firstExcess(Frame frame, std::uint32_t number, double limit) {
  for (std::size_t emitter = 0; emitter < frame.size(); ++emitter) {
    for (std::uint32_t slot = 0; slot < frame[emitter].count; ++slot) {
      for (std::size_t attribute = 0; attribute < kAttributeCount; ++attribute) {
        const float value = frame[emitter].columns[attribute][slot];
        if (!(std::abs(value) <= limit)) return {emitter, static_cast<Attribute>(attribute), value, number};
      }
    }
  }
  return {};
}

}  // namespace

void checkValueRange(LintedEffect& subject) {
  const Effect& effect = subject.effect();
  const measure::ReplaySettings settings = subject.wholeReplay();
  const double step = stepSecondsOf(effect, settings.fps);
  const double limit = double{hash::kMostSteps} / settings.scale;
  const auto staysInRange = [&](const Emitter& emitter) { return valueBoundOf(emitter, step) < limit / 2; };
  if (std::all_of(effect.emitters.begin(), effect.emitters.end(), staysInRange)) return;

  Excess huge;
  Excess nonFinite;
  subject.play(thinned(effect), settings, [&](std::uint32_t number, const sim::Simulation& simulation) {
    const hash::FrameDigest digest = hash::digestFrame(simulation.frame(), settings.scale);
    if (digest.nonFinite)
      nonFinite = firstExcess(simulation.frame(), number, std::numeric_limits<float>::max());
    if (digest.clamped && huge.frame == 0) huge = firstExcess(simulation.frame(), number, limit);
    return !digest.nonFinite;
  });

  const Excess& excess = nonFinite.frame > 0 ? nonFinite : huge;
  if (excess.frame == 0) return;
  const EmitterField place = culpritOf(effect, excess.emitter, excess.attribute, step);
  const std::string event =
      fmt::format("on frame {} a particle's {}", excess.frame, kAttributeNames.of(excess.attribute));
  const std::string help =
      fmt::format("look for a slip in {} and the values that go with it", subject.nameOf(place));
  if (nonFinite.frame > 0) {
    subject.report(rules::kValueNonFinite, place, event + " becomes infinite or NaN", help);
    subject.endReplays();
    return;
  }
  subject.report(rules::kValueHuge, place,
                 fmt::format("{} is {:.3g}, past the {:.0f} up to which the replay hash sees changes", event,
                             excess.value, limit),
                 help);
}

}  // namespace fx::particles

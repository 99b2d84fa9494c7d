// The checks on single values: those that an engine misplays, and those that throw particles out of range.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/rules/lint.h"
#include "base/rules/reading.h"
#include "formats/legacy/key_values.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/estimates.h"
#include "sim/hash/frame_hash.h"

namespace fx::particles {
namespace {

/// Gives the finding a fix that writes `number` over a number.
void offerNumber(Finding& finding, const Value* value, std::int32_t number) {
  if (value != nullptr && (value->isNumber() || value->isString())) {
    finding.fix = Fix{value->span, std::to_string(number)};
  }
}

void checkBlendFactor(LintedEffect& subject, const EmitterField& place, std::int32_t factor) {
  if (gl::isBlendFactor(factor) ||
      (legacy::usesBlendColor(factor) && traitsOf(subject.settings().target()).hasBlendColor))
    return;
  const Target target = subject.settings().target();
  std::string cause = traitsOf(target).hasOwnBlendNumbers
                          ? "is no blend factor that Creator's particles can use"
                          : "is no OpenGL blend factor";
  if (legacy::usesBlendColor(factor))
    cause = fmt::format("{} does not pass on to OpenGL", kTargetNames.of(target));
  Finding& finding = subject.report(
      rules::kBlendInvalid, place,
      fmt::format("{} is {}, which {}, so the particles draw wrongly{}", subject.nameOf(place), factor, cause,
                  traitsOf(target).creatorRules ? "" : " or the engine asserts"),
      "write 770 and 1 to add light, or 770 and 771 to blend normally");
  if (factor < 0 || factor >= std::ssize(legacy::kCreatorBlendFactors)) return;
  finding.help =
      fmt::format("only Cocos Creator 3 knows this number; write {}", legacy::kCreatorBlendFactors[factor]);
  if (subject.isLegacy()) offerNumber(finding, subject.valueAt(place), legacy::kCreatorBlendFactors[factor]);
}

void checkFlip(LintedEffect& subject, std::size_t index, const Emitter& emitter) {
  if (emitter.flip == 1 || emitter.flip == -1) return;
  const EmitterField place{index, ParameterId::Flip, legacy::Key::Flip};
  const std::string_view frozen =
      emitter.motion == Motion::Polar ? "flattens the effect to a line" : "freezes every particle";
  Finding& finding =
      subject.report(rules::kFlipInvalid, place,
                     fmt::format("{} is read as {}, which {}", subject.nameOf(place), emitter.flip,
                                 emitter.flip == 0 ? frozen : "multiplies the particles' movement"),
                     "write 1, or -1 to turn the motion round");
  offerNumber(finding, subject.valueAt(place), emitter.flip < 0 ? -1 : 1);
}

void checkDuration(LintedEffect& subject, std::size_t index, const Emitter& emitter) {
  if (emitter.duration > 0 || emitter.duration == kEndless) return;
  const bool fixed = subject.effect().timing == Timing::Fixed;
  const double rate = birthRateOf(emitter);
  // Bursts alone, and a pool that fills in one frame, are the usual ways to make a single puff.
  const bool isPuff =
      rate == 0 || subject.writesZeroLife() || (!fixed && rate >= 60.0 * emitter.maxParticles);
  if (emitter.duration == 0 && isPuff) return;
  const EmitterField place{index, ParameterId::Duration};
  const Value* value = subject.valueAt(place);
  Finding& finding =
      subject.report(rules::kDurationOdd, place,
                     fmt::format("duration is {}, so the emitter {}",
                                 value != nullptr ? fmt::format("{}", emitter.duration) : "absent",
                                 fixed ? "never emits at its rate" : "stops after one frame"),
                     "write -1 for an endless effect, or the seconds of emission");
  if (emitter.duration < 0) offerNumber(finding, value, -1);
}

void checkGenerator(LintedEffect& subject, std::size_t index, const Emitter& emitter) {
  if (subject.effect().generator != Generator::Xorshift32) return;
  if (emitter.life.isConstant() && emitter.speed.isZero() && emitter.shape == Shape::Point) return;
  subject.report(
      rules::kGeneratorWeak, {index, ParameterId::Life},
      fmt::format(
          "version 1's generator gives neighbouring particles almost the same first draw, so {}",
          emitter.life.isConstant() ? "they vary less than they should" : "their lifetimes hardly vary"),
      "in version 2, set \"rng\" to \"counter\"");
}

double sumOfMagnitudes(const Vec3& vector) {
  return double{std::abs(vector[0])} + std::abs(vector[1]) + std::abs(vector[2]);
}

/// How far each setting alone can take a particle from the origin.
using Reaches = std::vector<std::pair<double, EmitterField>>;

/// Adds the forces that have this unit, of which a strength of 1 reaches as far as `reachOfOne`.
void addForces(Reaches& reaches, const Emitter& emitter, std::size_t index, ParameterUnit unit,
               double reachOfOne) {
  for (const Parameter<Emitter>& force : parametersOf<Emitter>()) {
    if (force.group != ParameterGroup::Forces || force.unit != unit) continue;
    double strength = 0;
    if (const auto* number = force.member.as<float>(emitter)) strength = std::abs(*number);
    if (const auto* vector = force.member.as<Vec3>(emitter)) strength = sumOfMagnitudes(*vector);
    if (const auto* random = force.member.as<Random>(emitter)) strength = intervalOf(*random).magnitude();
    EmitterField place{index, force.id};
    if (force.id == ParameterId::Gravity) {
      const bool sideways = std::abs(emitter.forces.gravity[0]) > std::abs(emitter.forces.gravity[1]);
      place.legacyKey = sideways ? legacy::Key::GravityX : legacy::Key::GravityY;
    }
    reaches.emplace_back(strength * reachOfOne, place);
  }
}

/// Upper bounds, as if each setting pushed one way for the longest life.
Reaches reachesOf(const Emitter& emitter, std::size_t index, double step) {
  const double seconds = std::max(0.0, intervalOf(emitter.life).max) + step;
  const double flip = std::max(1.0, std::abs(static_cast<double>(emitter.flip)));
  Reaches reaches{{sumOfMagnitudes(emitter.position), {index, ParameterId::Position}}};
  if (emitter.angle) reaches.push_back({intervalOf(*emitter.angle).magnitude(), {index, ParameterId::Angle}});
  if (emitter.motion == Motion::Polar) {
    reaches.push_back({intervalOf(emitter.radius).magnitude() * flip, {index, ParameterId::Radius}});
    reaches.push_back(
        {intervalOf(emitter.angularSpeed).magnitude() * seconds, {index, ParameterId::AngularSpeed}});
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
  reaches.push_back({sumOfMagnitudes(emitter.shapeParams), {index, ParameterId::ShapeParams}});
  reaches.push_back({intervalOf(emitter.speed).magnitude() * bySpeed, {index, ParameterId::Speed}});
  addForces(reaches, emitter, index, ParameterUnit::Speed, seconds * flip);
  addForces(reaches, emitter, index, ParameterUnit::Acceleration, byForce);
  reaches.push_back({pull, {index, ParameterId::Attractors}});
  reaches.push_back({planes, {index, ParameterId::Planes}});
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
  if (attribute == Attribute::Size) return {index, ParameterId::Size};
  if (attribute == Attribute::Rotation) return {index, ParameterId::Rotation};
  if (attribute > Attribute::Rotation) return {index, ParameterId::Color};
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

void checkSettings(LintedEffect& subject) {
  const std::vector<Emitter>& emitters = subject.effect().emitters;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    checkBlendFactor(subject, {i, ParameterId::Blend, legacy::Key::BlendSource},
                     emitters[i].look.blend.source);
    checkBlendFactor(subject, {i, ParameterId::Blend, legacy::Key::BlendDestination},
                     emitters[i].look.blend.destination);
    checkFlip(subject, i, emitters[i]);
    checkDuration(subject, i, emitters[i]);
    checkGenerator(subject, i, emitters[i]);
  }
}

void checkValueRange(LintedEffect& subject) {
  const Effect& effect = subject.effect();
  const measure::ReplaySettings settings = subject.wholeReplay();
  const double step = stepSecondsOf(effect, settings.fps);
  const double limit = double{hash::kMostSteps} / settings.scale;
  // Nearly every effect stays far within the range by its bound, and needs no replay.
  const auto staysInRange = [&](const Emitter& emitter) { return valueBoundOf(emitter, step) < limit / 2; };
  if (std::all_of(effect.emitters.begin(), effect.emitters.end(), staysInRange)) return;

  Excess huge;
  Excess nonFinite;
  subject.play(thinned(effect), settings, [&](std::uint32_t number, const sim::Player& player) {
    const hash::FrameDigest digest = hash::digestFrame(player.frame(), settings.scale);
    if (digest.nonFinite) nonFinite = firstExcess(player.frame(), number, std::numeric_limits<float>::max());
    if (digest.clamped && huge.frame == 0) huge = firstExcess(player.frame(), number, limit);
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

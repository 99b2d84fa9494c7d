// The checks on single values: those that an engine misplays, and those that throw particles out of range.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/number.h"
#include "base/rules/json.h"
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
  Finding& finding =
      subject.report(rules::kBlendInvalid, place,
                     fmt::format("{} is {}, which {}, so the particles draw wrongly{}", subject.nameOf(place),
                                 factor, cause, traitsOf(target).creatorRules ? "" : " or the game stops"),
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
  if (emitter.duration > 0 || emitter.duration == kEndless || emitter.hasParent()) return;
  const TimingTraits& timing = traitsOf(subject.effect().timing);
  if (timing.hasCreator3dHabits && emitter.loop) return;
  const bool fixed = timing.births == BirthRule::Exact;
  const double rate = birthRateOf(emitter);
  // Bursts alone, and a pool that fills in one frame, are the usual ways to make a single puff.
  const bool isPuff = (rate == 0 && emitter.rateOverDistance == 0) || subject.writesZeroLife() ||
                      (!fixed && rate >= 60.0 * emitter.maxParticles);
  if (emitter.duration == 0 && isPuff) return;
  const EmitterField place{index, ParameterId::Duration};
  const Value* value = subject.valueAt(place);
  Finding& finding = subject.report(
      rules::kDurationOdd, place,
      fmt::format("duration is {}, so the emitter {}",
                  value != nullptr ? fmt::format("{}", emitter.duration) : "absent",
                  fixed ? "never emits at its rate" : "stops after one frame"),
      timing.hasCreator3dHabits ? "switch loop on for an endless effect, or write the seconds of emission"
                                : "write -1 for an endless effect, or the seconds of emission");
  if (emitter.duration < 0) offerNumber(finding, value, -1);
}

void checkBursts(LintedEffect& subject, std::size_t index, const Emitter& emitter) {
  const auto isLate = [&](const Burst& burst) {
    return burst.count > 0 && fallsPastDuration(burst, emitter, subject.effect().timing);
  };
  const auto late = std::ranges::find_if(emitter.bursts, isLate);
  if (late == emitter.bursts.end() || emitter.hasParent()) return;
  subject.report(rules::kBurstTooLate, {index, ParameterId::Bursts},
                 fmt::format("the burst at {} s never fires, because the emitter {} after {} s", late->time,
                             emitter.loop ? "starts again" : "stops", emitter.duration),
                 "give it a time below the duration, or lengthen the duration");
}

/// Keys that have a say, but hardly the one that they were written for.
void checkIdleKeys(LintedEffect& subject, std::size_t index, const Emitter& emitter) {
  if (subject.file().format != Format::Json) return;
  const auto report = [&](ParameterId id, std::string_view fate, std::string help) {
    subject.report(rules::kKeyUnused, {index, id}, fmt::format("{} {}", keyOf(id), fate), std::move(help));
  };
  const auto isOverTime = [](const std::optional<Curve>& curve) {
    return curve && curve->keys.size() > 1 && curve->readAt == ReadAt::Time;
  };
  const OverLoop& factors = emitter.overLoop;
  const bool counts =
      std::ranges::any_of(emitter.bursts, isOverTime, &Burst::countCurve) && !emitter.hasParent();
  for (const auto& [id, varies] : {std::pair(ParameterId::LifeOverLoop, isOverTime(factors.life)),
                                   {ParameterId::SpeedOverLoop, isOverTime(factors.speed)},
                                   {ParameterId::SizeOverLoop, isOverTime(factors.size)},
                                   {ParameterId::HeightOverLoop, isOverTime(factors.height)},
                                   {ParameterId::RotationOverLoop, isOverTime(factors.rotation)},
                                   {ParameterId::ColorOverLoop, isOverTime(factors.color.curve)},
                                   {ParameterId::Bursts, counts}}) {
    if (!varies || (emitter.duration > 0 && !emitter.hasParent())) continue;
    report(id, "has a curve that is read only at its start, because the emitter has no duration",
           emitter.hasParent() ? "put the curve on the parent, and inherit from that"
                               : "give the emitter a duration");
  }
  if (emitter.look.facing == Facing::Stretched && emitter.spin != Emitter().spin)
    report(ParameterId::Spin, "does not show, because a stretched particle lies along its way", "remove it");
  const bool isStream = emitter.burst == 0 && emitter.bursts.empty() && birthRateOf(emitter) <= 60;
  if (emitter.shapeDetail.arcMode == ArcMode::Even && isStream && emitter.rateOverDistance == 0)
    report(ParameterId::ArcMode, "even spreads particles that are born together, but these come one by one",
           "use a burst, or the mode loop");
}

void checkGenerator(LintedEffect& subject, std::size_t index, const Emitter& emitter) {
  if (subject.effect().generator != Generator::Xorshift32) return;
  if (emitter.life.isConstant() && emitter.speed.isZero() && emitter.shape == Shape::Point) return;
  subject.report(rules::kGeneratorWeak, {index, ParameterId::Life},
                 fmt::format("version 1 gives neighbouring particles almost the same random numbers, so {}",
                             emitter.life.isConstant() ? "they vary less than they should"
                                                       : "their lifetimes hardly vary"),
                 "run fxgate migrate, and set \"rng\" to \"counter\"");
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
    const bool pushes = force.group == ParameterGroup::Forces || force.id == ParameterId::Noise ||
                        (force.id >= ParameterId::ForceX && force.id <= ParameterId::VelocityZ);
    if (!pushes || force.unit != unit) continue;
    double strength = 0;
    if (const auto* overLife = force.member.as<OverLife<1>>(emitter))
      strength = intervalOf(*overLife).magnitude();
    if (const auto* number = force.member.as<float>(emitter)) strength = std::abs(*number);
    if (const auto* vector = force.member.as<Vec3>(emitter)) strength = sumOfMagnitudes(*vector);
    if (const auto* random = force.member.as<Random>(emitter)) strength = intervalOf(*random).magnitude();
    EmitterField place{index, force.id};
    if (force.id == ParameterId::Gravity) {
      const bool sideways = std::abs(emitter.forces.gravity[0]) > std::abs(emitter.forces.gravity[1]);
      place.legacyKey = sideways ? legacy::Key::GravityX : legacy::Key::GravityY;
      const double scale = intervalOf(emitter.steering.gravityScale).magnitude();
      if (scale > strength) place = {index, ParameterId::GravityScale};
      strength *= scale;
    }
    reaches.emplace_back(strength * reachOfOne, place);
  }
}

/// Upper bounds, as if each setting pushed one way for the longest life.
Reaches reachesOf(const Emitter& emitter, std::size_t index, double step) {
  const double seconds = longestLifeOf(emitter) + 2 * step;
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
  const double bySpeed = seconds * flip * factorsOf(emitter.speedCurve).magnitude();
  const double byForce = bySpeed * seconds;
  double pull = 0;
  for (const Attractor& attractor : forces.attractors) {
    pull += std::abs(attractor.strength) * byForce + sumOfMagnitudes(attractor.position);
  }
  double planes = 0;
  for (const Plane& plane : forces.planes) planes += 2 * sumOfMagnitudes(plane.position);
  const ShapeDetail& detail = emitter.shapeDetail;
  const double scale =
      std::max({std::abs(detail.scale[0]), std::abs(detail.scale[1]), std::abs(detail.scale[2])});
  const double shape = sumOfMagnitudes(emitter.shapeParams);
  const double speed = (intervalOf(emitter.speed) * factorsOf(emitter.overLoop.speed)).magnitude();
  reaches.push_back(
      {shape * scale, {index, scale > shape ? ParameterId::ShapeScale : ParameterId::ShapeParams}});
  reaches.push_back({sumOfMagnitudes(detail.jitter) * scale, {index, ParameterId::Jitter}});
  reaches.push_back({speed * bySpeed, {index, ParameterId::Speed}});
  addForces(reaches, emitter, index, ParameterUnit::Speed, std::max(seconds * flip, bySpeed));
  addForces(reaches, emitter, index, ParameterUnit::Acceleration, byForce);
  reaches.push_back({pull, {index, ParameterId::Attractors}});
  reaches.push_back({planes, {index, ParameterId::Planes}});
  return reaches;
}

/// The same for a value of a particle, which is named by the parameter that mainly sets it.
Reaches reachesOf(const Emitter& emitter, std::size_t index, ParameterId value, double step) {
  const OverLoop& factors = emitter.overLoop;
  const auto scaled = [&](const OverLife<1>& quantity, const std::optional<Curve>& factor) {
    return Reaches{{(intervalOf(quantity) * factorsOf(factor)).magnitude(), {index, value}}};
  };
  if (value == ParameterId::Position) return reachesOf(emitter, index, step);
  if (value == ParameterId::Size) return scaled(emitter.size, factors.size);
  if (value == ParameterId::Height) return scaled(emitter.height.value_or(OverLife<1>()), factors.height);
  if (value == ParameterId::Rotation) {
    Reaches reaches = scaled(emitter.rotation, factors.rotation);
    reaches.push_back({intervalOf(emitter.spin).magnitude() * (longestLifeOf(emitter) + 2 * step),
                       {index, ParameterId::Spin}});
    return reaches;
  }
  double brightest = 0;
  for (std::size_t c = 0; c < 4; ++c)
    brightest =
        std::max(brightest, (intervalOf(emitter.color, c) * intervalOf(factors.color, c)).magnitude());
  return {{brightest, {index, value}}};
}

/// No value of the emitter's particles is larger.
double valueBoundOf(const Emitter& emitter, Timing timing, double step) {
  // What a parent hands down, and what Creator's speed limit piles up in each step, only a replay tells.
  if (emitter.hasParent() || (emitter.steering.limits() && traitsOf(timing).hasCreator3dHabits))
    return HUGE_VAL;
  double bound = 0;
  for (const ParameterId value : {ParameterId::Position, ParameterId::Size, ParameterId::Height,
                                  ParameterId::Rotation, ParameterId::Color}) {
    double sum = 0;
    for (const auto& [reach, place] : reachesOf(emitter, 0, value, step)) sum += reach;
    bound = std::max(bound, sum);
  }
  return bound;
}

/// The setting that most likely drives a value so far. It may be that of an ancestor who hands the value
/// down.
EmitterField culpritOf(const Effect& effect, std::size_t index, ParameterId value, double step) {
  Reaches reaches;
  for (const Emitter* each = &effect.emitters[index]; each != nullptr;) {
    const Reaches own =
        reachesOf(*each, static_cast<std::size_t>(each - effect.emitters.data()), value, step);
    reaches.insert(reaches.end(), own.begin(), own.end());
    if (value == ParameterId::Height) value = ParameterId::Size;
    const bool inherits = value == ParameterId::Position ||
                          (value == ParameterId::Size && each->descent.inheritSize) ||
                          (value == ParameterId::Color && each->descent.inheritColor);
    each = inherits ? parentOf(effect, *each) : nullptr;
  }
  const auto byReach = [](const auto& a, const auto& b) { return a.first < b.first; };
  return std::max_element(reaches.begin(), reaches.end(), byReach)->second;
}

ParameterId parameterOf(Attribute attribute) {
  if (attribute < Attribute::Size) return ParameterId::Position;
  if (attribute == Attribute::Size) return ParameterId::Size;
  return attribute == Attribute::Rotation ? ParameterId::Rotation : ParameterId::Color;
}

struct Excess {
  std::size_t emitter = 0;
  std::string_view name;
  ParameterId parameter = ParameterId::None;
  float value = 0;
  std::uint32_t frame = 0;
};

/// The first value whose magnitude is not within `limit`.
Excess firstExcess(Frame frame, std::uint32_t number, double limit) {
  const auto exceeds = [&](float value) { return !(std::abs(value) <= limit); };
  for (std::size_t emitter = 0; emitter < frame.size(); ++emitter) {
    const ParticleView& view = frame[emitter];
    for (std::uint32_t slot = 0; slot < view.count && !view.onlyDrawn; ++slot) {
      for (std::size_t column = 0; column < kAttributeCount; ++column) {
        const auto attribute = static_cast<Attribute>(column);
        if (const float value = view[attribute][slot]; exceeds(value))
          return {emitter, kAttributeNames.of(attribute), parameterOf(attribute), value, number};
      }
      if (const float height = view.heights()[slot]; exceeds(height))
        return {emitter, keyOf(ParameterId::Height), ParameterId::Height, height, number};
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
    checkBursts(subject, i, emitters[i]);
    checkIdleKeys(subject, i, emitters[i]);
    checkGenerator(subject, i, emitters[i]);
  }
}

void checkValueRange(LintedEffect& subject) {
  const Effect& effect = subject.effect();
  const measure::ReplaySettings settings = subject.wholeReplay();
  const double step = stepSecondsOf(effect, settings.fps);
  const double limit = double{hash::kMostSteps} / settings.scale;
  // Nearly every effect stays far within the range by its bound, and needs no replay.
  const auto staysInRange = [&](const Emitter& emitter) {
    return valueBoundOf(emitter, effect.timing, step) < limit / 2;
  };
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
  const EmitterField place = culpritOf(effect, excess.emitter, excess.parameter, step);
  const std::string event = fmt::format("on frame {} a particle's {}", excess.frame, excess.name);
  const std::string help =
      fmt::format("look for a slip in {} and the values that go with it", subject.nameOf(place));
  if (nonFinite.frame > 0) {
    subject.report(rules::kValueNonFinite, place,
                   event + " grows without end, so it vanishes or covers the screen", help);
    subject.endReplays();
    return;
  }
  subject.report(rules::kValueHuge, place,
                 fmt::format("{} is {}, far beyond any screen; baselines see no change past {}", event,
                             aboutNumber(excess.value), aboutNumber(limit)),
                 help);
}

}  // namespace fx::particles

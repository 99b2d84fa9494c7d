#include "sim/plan.h"

#include <algorithm>
#include <cmath>

#include "effect/parameters.h"
#include "sim/modules.h"
#include "sim/trig.h"

namespace fx::sim {
namespace {

/// A flat emitter stores no z and runs the cheaper passes, so all that can push along z must count here.
/// The table of parameters answers for the forces that are one vector.
bool movesAlongZ(const Emitter& emitter) {
  if (emitter.motion == Motion::Polar) return false;
  const Shape shape = emitter.shape;
  const ShapeDetail& detail = emitter.shapeDetail;
  const bool solid = shape == Shape::Sphere || shape == Shape::Box || shape == Shape::Cone ||
                     shape == Shape::Hemisphere || detail.jitter[2] != 0 || detail.rotation[0] != 0 ||
                     detail.rotation[1] != 0;
  const OverLife<1> none;
  if (emitter.steering.force[2] != none || emitter.steering.velocity[2] != none ||
      emitter.noise.strength[2] != 0)
    return true;
  const Forces& forces = emitter.forces;
  const bool offPlane = emitter.center()[2] != emitter.position[2];
  return solid || offPlane || (shape == Shape::Point && !emitter.angle) || hasForceAlongZ(emitter) ||
         std::any_of(forces.attractors.begin(), forces.attractors.end(),
                     [](const Attractor& attractor) { return attractor.position[2] != 0; }) ||
         std::any_of(forces.planes.begin(), forces.planes.end(),
                     [](const Plane& plane) { return plane.normal[2] != 0; });
}

/// Whether a birth can lie off the emitter's own plane, or get a velocity out of it from elsewhere.
bool isBornOffPlane(const Effect& effect, const Emitter& emitter, bool hostsChoice) {
  const bool inWorld = isInWorld(effect, emitter, hostsChoice);
  const Emitter* parent = parentOf(effect, emitter);
  if (parent == nullptr) return inWorld && emitter.inheritVelocity != 0;
  return inWorld || isInWorld(effect, *parent, hostsChoice) || movesAlongZ(*parent) ||
         parent->position[2] != 0 || isBornOffPlane(effect, *parent, hostsChoice);
}

/// Scaling by the largest component first keeps the squares from overflowing or vanishing.
Vec3 unitVector(Vec3 v) {
  const float largest = std::max({std::fabs(v[0]), std::fabs(v[1]), std::fabs(v[2])});
  for (float& component : v) component /= largest;
  const float length = std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  for (float& component : v) component /= length;
  return v;
}

void keep(Plan& plan, Channel channel, bool needed = true) {
  if (needed) plan.stored[indexOf(channel)] = true;
}

/// A constant needs no row. The shared value is set either way, and only read when there is none.
void keepOrShare(Plan& plan, Channel channel, const Random& random, float factor = 1) {
  keep(plan, channel, !random.isConstant());
  plan.share(channel, random.first * factor);
}

/// A ramp whose ends are the same constant is no ramp, and one that is not stored is not run at all.
void planRamp(Plan& plan, Ramp ramp) {
  const auto clamped = [&](const Random& random) {
    return std::clamp(random.first, ramp.floor, ramp.ceiling);
  };
  const bool certain = ramp.start.isConstant() && ramp.end.isConstant();
  if (certain && clamped(ramp.start) == clamped(ramp.end)) ramp.changes = false;
  keep(plan, ramp.channel, ramp.changes || !ramp.start.isConstant() || ramp.isScaled);
  keep(plan, slopeOf(ramp.channel), ramp.changes);
  const float value = clamped(ramp.start);
  const float level =
      ramp.steps == ColorSteps::Rounded ? std::nearbyint(value * 255) : std::floor(value * 255);
  plan.share(ramp.channel, ramp.steps == ColorSteps::Smooth ? value : level / 255);
  if (ramp.changes && ramp.steps != ColorSteps::Smooth) {
    if (certain && !plan.modules && plan.stores(Channel::RemainingTail))
      ramp.exactSlope = (double{clamped(ramp.end) * 255} - value * 255) / meanLifeOf(plan.emitter);
    keep(plan, levelOf(ramp.channel), ramp.steps == ColorSteps::ShownCut);
    keep(plan, levelOf(ramp.channel) + 1, ramp.steps == ColorSteps::ShownCut && ramp.exactSlope);
  }
  if (plan.stores(ramp.channel)) plan.ramps.push_back(ramp);
}

/// The ramp of a later component.
Ramp rampOf(const Ramp& first, std::uint32_t component) {
  Ramp ramp = first;
  ramp.channel = first.channel + 2 * component;
  ramp.draw = first.draw + 2 * component;
  ramp.factor = static_cast<BirthFactor>(static_cast<std::uint32_t>(first.factor) + component);
  return ramp;
}

/// `first` describes the first component.
template <std::size_t N>
void planCurve(Plan& plan, const Curve& curve, const std::array<Random, N>& scale, const Ramp& first,
               Draw draw) {
  // A colour curve is not clamped, so only a size has a floor.
  CurveUse use{CurveTable(curve), {}, isExtent(first.channel) ? first.floor : -kUnbounded};
  const bool isModule = curve.isRandom() || (N == 4 && traitsOf(plan.timing).hasCreator3dHabits);
  for (std::uint32_t c = 0; c < N; ++c) {
    const Ramp own = rampOf(first, c);
    planRamp(plan, {.channel = slopeOf(own.channel),
                    .draw = own.draw,
                    .start = scale[c],
                    .end = scale[c],
                    .floor = -kUnbounded,
                    .ceiling = kUnbounded,
                    .factor = own.factor,
                    .isScaled = own.isScaled});
    const float value = curve.keys.front().value[c];
    const bool flat = std::all_of(curve.keys.begin(), curve.keys.end(),
                                  [&](const CurveKey& key) { return key.value[c] == value; });
    keep(plan, own.channel, !flat || isModule || plan.stores(slopeOf(own.channel)));
    plan.share(own.channel, std::max(value * scale[c].first, use.floor));
    if (plan.stores(own.channel)) use.outputs.push_back({own.channel, c});
  }
  if (use.outputs.empty()) return;
  keep(plan, Channel::Lifetime);
  if (isModule) {
    const OverLife<N> unscaled{OverLife<N>::constant(1).start, {}, curve};
    modulesOf(plan).curves.push_back({varyingOf(plan, unscaled, draw), first.channel, use.floor});
  } else {
    plan.curves.push_back(std::move(use));
  }
}

/// `draw` is for a curve that differs between particles.
template <std::size_t N>
void planOverLife(Plan& plan, const OverLife<N>& quantity, const Ramp& first, Draw draw) {
  if (quantity.curve) return planCurve(plan, *quantity.curve, quantity.start, first, draw);
  for (std::uint32_t c = 0; c < N; ++c) {
    Ramp ramp = rampOf(first, c);
    ramp.start = quantity.start[c];
    ramp.end = quantity.end.value_or(quantity.start)[c];
    ramp.changes = quantity.end.has_value();
    planRamp(plan, ramp);
  }
}

void planCartesian(Plan& plan) {
  Emitter& emitter = plan.emitter;
  keep(plan, Channel::VelocityX);
  keep(plan, Channel::VelocityY);
  keep(plan, Channel::VelocityZ, plan.hasDepth);
  keepOrShare(plan, Channel::Radial, emitter.forces.radial);
  keepOrShare(plan, Channel::Tangential, emitter.forces.tangential);
  plan.share(Channel::Pace, static_cast<float>(emitter.flip));
  if (emitter.speedCurve) {
    if (!emitter.speedCurve->isRandom()) plan.speedCurve.emplace(*emitter.speedCurve);
    keep(plan, Channel::Pace);
    keep(plan, Channel::Lifetime);
  }
  keep(plan, Channel::Rotation, emitter.alignToLaunch);
  keep(plan, Channel::LaunchRotation, emitter.alignToLaunch && emitter.rotation.curve);
  for (Plane& plane : emitter.forces.planes) plane.normal = unitVector(plane.normal);
}

void planPolar(Plan& plan) {
  keep(plan, Channel::Angle);
  keepOrShare(plan, Channel::AngularSpeed, plan.emitter.angularSpeed, kRadiansPerDegree);
  planOverLife(
      plan, plan.emitter.radius,
      {.channel = Channel::Radius, .draw = Draw::Radius, .floor = -kUnbounded, .ceiling = kUnbounded},
      Draw::RadiusCurve);
}

void planAppearance(Plan& plan) {
  const Emitter& emitter = plan.emitter;
  const OverLoop& factors = emitter.overLoop;
  const bool inheritsSize = emitter.hasParent() && emitter.descent.inheritSize;
  const bool inheritsColor = emitter.hasParent() && emitter.descent.inheritColor;
  Ramp extent{.channel = Channel::Size,
              .draw = Draw::Size,
              .floor = traitsOf(plan.timing).hasCreator3dHabits ? -kUnbounded : 0,
              .ceiling = kUnbounded,
              .factor = BirthFactor::Size,
              .isScaled = inheritsSize || factors.size};
  planOverLife(plan, emitter.size, extent, Draw::SizeCurve);
  planOverLife(plan, emitter.rotation,
               {.channel = Channel::Rotation,
                .draw = Draw::Rotation,
                .floor = -kUnbounded,
                .ceiling = kUnbounded,
                .factor = BirthFactor::Rotation,
                .isScaled = factors.rotation.has_value()},
               Draw::RotationCurve);
  planOverLife(plan, emitter.color,
               {.channel = Channel::Red,
                .draw = Draw::Color,
                .floor = 0,
                .ceiling = 1,
                .steps = traitsOf(plan.timing).colors,
                .factor = BirthFactor::Red,
                .isScaled = inheritsColor || factors.color != OverLife<4>::constant(1)},
               Draw::ColorCurve);
  if (!emitter.height) return;
  modulesOf(plan);
  extent.channel = Channel::Height;
  extent.factor = BirthFactor::Height;
  extent.isScaled = inheritsSize || factors.height;
  planOverLife(plan, *emitter.height, extent, Draw::SizeCurve);
}

/// Only a life that is certain can end exactly on a step. Creator's 3D system adds a step to each.
bool countsLifeInDoubles(const Emitter& emitter, Timing timing) {
  const bool isLengthened = traitsOf(timing).hasCreator3dHabits && !emitter.hasParent();
  return emitter.life.isConstant() && !(emitter.overLoop.life && emitter.overLoop.life->isRandom()) &&
         (emitter.exactLife > 0 || isLengthened);
}

}  // namespace

Plan::Plan(const Effect& effect, const Emitter& source, bool worldSpace)
    : emitter(source),
      timing(effect.timing),
      generator(effect.generator),
      hasDepth(movesAlongZ(source) || traitsOf(timing).hasCreator3dHabits ||
               isBornOffPlane(effect, source, worldSpace)),
      orbits(!source.forces.radial.isZero() || !source.forces.tangential.isZero()),
      onlyDrawn(isOnlyDrawn(effect, source)) {
  emitter.extras = {};
  keep(*this, Channel::Remaining);
  if (traitsOf(timing).keepsDoubles) {
    emitter.exactLife = meanLifeOf(source);
    emitter.exactDuration = durationOf(source);
    keep(*this, Channel::RemainingTail, countsLifeInDoubles(emitter, timing));
  }
  const bool inWorld = isInWorld(effect, source, worldSpace);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    keep(*this, Channel::X + axis, axis < 2 || hasDepth || inWorld);
    keep(*this, Channel::CenterX + axis, inWorld);
    share(Channel::X + axis, emitter.position[axis]);
    share(Channel::CenterX + axis, emitter.center()[axis]);
  }
  planModules(*this, effect);
  if (emitter.motion == Motion::Polar) {
    planPolar(*this);
  } else {
    planCartesian(*this);
  }
  planAppearance(*this);
}

}  // namespace fx::sim

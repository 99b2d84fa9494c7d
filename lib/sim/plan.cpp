#include "sim/plan.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "effect/parameters.h"
#include "sim/trig.h"

namespace fx::sim {
namespace {

constexpr float kUnbounded = std::numeric_limits<float>::infinity();

/// A flat emitter stores no z and runs the cheaper passes, so all that can push along z must count here.
/// The table of parameters answers for the forces that are one vector.
bool movesAlongZ(const Emitter& emitter) {
  if (emitter.motion == Motion::Polar) return false;
  const Shape shape = emitter.shape;
  const bool solid = shape == Shape::Sphere || shape == Shape::Box || shape == Shape::Cone;
  const Forces& forces = emitter.forces;
  const bool offPlane = emitter.center()[2] != emitter.position[2];
  return solid || offPlane || (shape == Shape::Point && !emitter.angle) || hasForceAlongZ(emitter) ||
         std::any_of(forces.attractors.begin(), forces.attractors.end(),
                     [](const Attractor& attractor) { return attractor.position[2] != 0; }) ||
         std::any_of(forces.planes.begin(), forces.planes.end(),
                     [](const Plane& plane) { return plane.normal[2] != 0; });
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
  plan.shared[indexOf(channel)] = random.first * factor;
}

/// A ramp whose ends are the same constant is no ramp, and one that is not stored is not run at all.
void planRamp(Plan& plan, Ramp ramp) {
  const auto clamped = [&](const Random& random) {
    return std::clamp(random.first, ramp.floor, ramp.ceiling);
  };
  const bool certain = ramp.start.isConstant() && ramp.end.isConstant();
  if (certain && clamped(ramp.start) == clamped(ramp.end)) ramp.changes = false;
  keep(plan, ramp.channel, ramp.changes || !ramp.start.isConstant());
  keep(plan, slopeOf(ramp.channel), ramp.changes);
  const float value = clamped(ramp.start);
  const float level =
      ramp.steps == ColorSteps::Rounded ? std::nearbyint(value * 255) : std::floor(value * 255);
  plan.shared[indexOf(ramp.channel)] = ramp.steps == ColorSteps::Smooth ? value : level / 255;
  if (ramp.changes && ramp.steps != ColorSteps::Smooth) {
    if (certain && plan.stores(Channel::RemainingTail))
      ramp.exactSlope = (double{clamped(ramp.end) * 255} - value * 255) / meanLifeOf(plan.emitter);
    keep(plan, levelOf(ramp.channel), ramp.steps == ColorSteps::ShownCut);
    keep(plan, levelOf(ramp.channel) + 1, ramp.steps == ColorSteps::ShownCut && ramp.exactSlope);
  }
  if (plan.stores(ramp.channel)) plan.ramps.push_back(ramp);
}

/// `first` describes the first component.
template <std::size_t N>
void planCurve(Plan& plan, const Curve& curve, const std::array<Random, N>& scale, const Ramp& first) {
  // A colour curve is not clamped, so only a size has a floor.
  CurveUse use{CurveTable(curve), {}, first.channel == Channel::Size ? 0 : -kUnbounded};
  for (std::uint32_t c = 0; c < N; ++c) {
    const Channel channel = first.channel + 2 * c;
    planRamp(plan,
             {slopeOf(channel), first.draw + 2 * c, scale[c], scale[c], false, -kUnbounded, kUnbounded});
    const float value = curve.keys.front().value[c];
    const bool flat = std::all_of(curve.keys.begin(), curve.keys.end(),
                                  [&](const CurveKey& key) { return key.value[c] == value; });
    keep(plan, channel, !flat || !scale[c].isConstant());
    plan.shared[indexOf(channel)] = std::max(value * scale[c].first, use.floor);
    if (plan.stores(channel)) use.outputs.push_back({channel, c});
  }
  if (use.outputs.empty()) return;
  keep(plan, Channel::Lifetime);
  plan.curves.push_back(std::move(use));
}

template <std::size_t N>
void planOverLife(Plan& plan, const OverLife<N>& quantity, const Ramp& first) {
  if (quantity.curve) return planCurve(plan, *quantity.curve, quantity.start, first);
  for (std::uint32_t c = 0; c < N; ++c) {
    Ramp ramp = first;
    ramp.channel = first.channel + 2 * c;
    ramp.draw = first.draw + 2 * c;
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
  plan.shared[indexOf(Channel::Pace)] = static_cast<float>(emitter.flip);
  if (emitter.speedCurve) {
    plan.speedCurve.emplace(*emitter.speedCurve);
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
      {.channel = Channel::Radius, .draw = Draw::Radius, .floor = -kUnbounded, .ceiling = kUnbounded});
}

}  // namespace

Plan::Plan(const Effect& effect, const Emitter& source, bool worldSpace)
    : emitter(source),
      timing(effect.timing),
      generator(effect.generator),
      hasDepth(movesAlongZ(source)),
      orbits(!source.forces.radial.isZero() || !source.forces.tangential.isZero()) {
  emitter.extras = {};
  keep(*this, Channel::Remaining);
  if (traitsOf(timing).keepsDoubles) {
    emitter.exactLife = meanLifeOf(source);
    emitter.exactDuration = durationOf(source);
    keep(*this, Channel::RemainingTail, emitter.life.isConstant() && emitter.exactLife > 0);
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    keep(*this, Channel::X + axis, axis < 2 || hasDepth || worldSpace);
    keep(*this, Channel::CenterX + axis, worldSpace);
    shared[indexOf(Channel::X + axis)] = emitter.position[axis];
    shared[indexOf(Channel::CenterX + axis)] = emitter.center()[axis];
  }
  if (emitter.motion == Motion::Polar) {
    planPolar(*this);
  } else {
    planCartesian(*this);
  }
  planOverLife(*this, emitter.size,
               {.channel = Channel::Size, .draw = Draw::Size, .floor = 0, .ceiling = kUnbounded});
  planOverLife(
      *this, emitter.rotation,
      {.channel = Channel::Rotation, .draw = Draw::Rotation, .floor = -kUnbounded, .ceiling = kUnbounded});
  planOverLife(*this, emitter.color,
               {.channel = Channel::Red,
                .draw = Draw::Color,
                .floor = 0,
                .ceiling = 1,
                .steps = traitsOf(timing).colors});
}

}  // namespace fx::sim

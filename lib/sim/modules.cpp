#include "sim/modules.h"

#include <algorithm>

#include "effect/parameter_use.h"
#include "effect/parameters.h"
#include "sim/trig.h"

namespace fx::sim {
namespace {

void keepRows(Plan& plan, Channel first, std::size_t count = 1) {
  std::fill_n(&plan.stored[indexOf(first)], count, true);
}

bool isAlways(const OverLife<1>& quantity, float value) {
  return !quantity.curve && !quantity.end && quantity.start[0] == Random::constant(value);
}

/// Turns a module on, which then needs each particle's age.
void useModule(Plan& plan, std::optional<Varying>& module, const OverLife<1>& quantity, Draw draw) {
  module = varyingOf(plan, quantity, draw);
  keepRows(plan, Channel::Lifetime);
}

/// The rows of the matrix that turns about x, then z, then y.
std::array<Vec3, 3> turnOf(const Vec3& degrees) {
  const auto [sx, cx] = sineCosine(degrees[0] * kRadiansPerDegree);
  const auto [sy, cy] = sineCosine(degrees[1] * kRadiansPerDegree);
  const auto [sz, cz] = sineCosine(degrees[2] * kRadiansPerDegree);
  return {{{cy * cz, sy * sx - cy * sz * cx, sy * cx + cy * sz * sx},
           {sz, cz * cx, -cz * sx},
           {-sy * cz, cy * sx + sy * sz * cx, cy * cx - sy * sz * sx}}};
}

ShapeRule shapeRuleOf(const Emitter& emitter, Timing timing) {
  const Shape shape = emitter.shape;
  const ShapeDetail& detail = emitter.shapeDetail;
  const bool isCreators = shape <= Shape::Circle || shape == Shape::Hemisphere;
  if (isCreators && traitsOf(timing).hasCreator3dHabits) return ShapeRule::Creator3d;
  if (shape == Shape::Point || shape == Shape::Edge) return ShapeRule::Plain;
  const auto hasSay = [&](ParameterId id) {
    return reasonIgnored(parametersOf<Emitter>()[static_cast<std::size_t>(id)], emitter).empty();
  };
  const bool isRefined =
      shape == Shape::Hemisphere || (shape == Shape::Cone && emitter.shapeParams[2] != 0) ||
      (detail.emitFrom != EmitFrom::Volume && hasSay(ParameterId::EmitFrom)) ||
      ((detail.arc != 360 || detail.arcMode != ArcMode::Random) && hasSay(ParameterId::Arc));
  return isRefined ? ShapeRule::Refined : ShapeRule::Plain;
}

void planShape(Plan& plan) {
  const ShapeDetail& detail = plan.emitter.shapeDetail;
  if (const ShapeRule rule = shapeRuleOf(plan.emitter, plan.timing); rule != ShapeRule::Plain)
    modulesOf(plan).shapeRule = rule;
  if (detail.jitter != Vec3{} || detail.scale != Vec3{1, 1, 1} || detail.rotation != Vec3{} ||
      detail.outward != 0)
    modulesOf(plan).shapeTurn = turnOf(detail.rotation);
}

void planSteering(Plan& plan) {
  Emitter& emitter = plan.emitter;
  const Steering& steering = emitter.steering;
  for (std::uint32_t axis = 0; axis < 3; ++axis) {
    if (!isAlways(steering.force[axis], 0))
      useModule(plan, modulesOf(plan).force[axis], steering.force[axis], Draw::Force + axis);
    if (!isAlways(steering.velocity[axis], 0)) {
      useModule(plan, modulesOf(plan).velocity[axis], steering.velocity[axis], Draw::Velocity + axis);
      plan.steers = true;
    }
    if (steering.axisLimit[axis])
      useModule(plan, modulesOf(plan).axisLimit[axis], *steering.axisLimit[axis], Draw::SpeedLimit);
  }
  if (steering.speedLimit)
    useModule(plan, modulesOf(plan).speedLimit, *steering.speedLimit, Draw::SpeedLimit);
  plan.steers = plan.steers || steering.limits();
  if (emitter.speedCurve && emitter.speedCurve->isRandom()) {
    const OverLife<1> pace{{Random::constant(static_cast<float>(emitter.flip))}, {}, emitter.speedCurve};
    modulesOf(plan).curves.push_back({varyingOf(plan, pace, Draw::SpeedCurve), Channel::Pace, -kUnbounded});
  }
  const auto kills = [](const Plane& plane) { return plane.kills; };
  if (emitter.noise.isOn() || std::any_of(emitter.forces.planes.begin(), emitter.forces.planes.end(), kills))
    modulesOf(plan);
  if (isAlways(steering.gravityScale, 1)) return;
  useModule(plan, modulesOf(plan).gravityScale, steering.gravityScale, Draw::GravityScale);
  emitter.forces.gravity = {};
}

void planFlipbook(Plan& plan) {
  const Emitter& emitter = plan.emitter;
  if (emitter.look.tiles() == 1) return;
  Modules& modules = modulesOf(plan);
  const auto tiles = static_cast<float>(emitter.cellRow ? emitter.look.tileColumns : emitter.look.tiles());
  const OverLife<1> once{{Random::constant(0)}, {{Random::constant(tiles)}}};
  useModule(plan, modules.cell, emitter.cell.value_or(once), Draw::Cell);
  if (!isAlways(emitter.cellOffset, 0)) useModule(plan, modules.cellOffset, emitter.cellOffset, Draw::Cell);
  if (emitter.cellRow) useModule(plan, modules.cellRow, {{*emitter.cellRow}}, Draw::CellRow);
  keepRows(plan, Channel::Cell);
}

void planOverLoop(Plan& plan) {
  const OverLoop& factors = plan.emitter.overLoop;
  const std::array curves{&factors.life, &factors.speed, &factors.size, &factors.height, &factors.rotation};
  for (std::size_t f = 0; f < curves.size(); ++f) {
    if (*curves[f])
      modulesOf(plan).overLoop[f] =
          varyingOf(plan, OverLife<1>{{Random::constant(1)}, {}, *curves[f]}, Draw::Start);
  }
  if (factors.color != OverLife<4>::constant(1))
    modulesOf(plan).overLoop.back() = varyingOf(plan, factors.color, Draw::Start);
}

void keepHeading(Plan& plan) {
  modulesOf(plan);
  keepRows(plan, Channel::HeadingX, plan.stores(Channel::Z) ? 3 : 2);
  keepRows(plan, Channel::Lifetime);
}

void planFamily(Plan& plan, const Effect& effect) {
  const Emitter& emitter = plan.emitter;
  for (const Emitter& child : effect.emitters) {
    if (!child.hasParent() || child.descent.parent != emitter.id) continue;
    keepHeading(plan);
    if (child.descent.bornOn == BornOn::Collision) keepRows(plan, Channel::Hit);
    if (child.descent.bornOn == BornOn::Path && child.rateOverDistance > 0)
      keepRows(plan, Channel::Travelled, 2);
  }
  if (!emitter.hasParent()) return;
  modulesOf(plan);
  keepRows(plan, Channel::Key, 2);
  if (emitter.motion == Motion::Polar) keepRows(plan, Channel::CenterX, 3);
}

}  // namespace

Modules& modulesOf(Plan& plan) {
  if (!plan.modules)
    plan.modules = std::make_shared<Modules>(Modules{.gravity = plan.emitter.forces.gravity});
  return *plan.modules;
}

void planModules(Plan& plan, const Effect& effect) {
  const Emitter& emitter = plan.emitter;
  if (traitsOf(plan.timing).hasCreator3dHabits || emitter.inheritVelocity != 0) modulesOf(plan);
  if (emitter.motion == Motion::Cartesian) {
    planShape(plan);
    planSteering(plan);
  }
  if (emitter.hasParent() ? emitter.descent.bornOn == BornOn::Path
                          : emitter.smoothBirths || emitter.rateOverDistance > 0) {
    modulesOf(plan).bornWithinStep = true;
    modulesOf(plan).firstPace =
        static_cast<float>(emitter.flip * (emitter.speedCurve ? valueAt(*emitter.speedCurve, 0) : 1));
  }
  if (!isAlways(emitter.spin, 0)) {
    useModule(plan, modulesOf(plan).spin, emitter.spin, Draw::Spin);
    keepRows(plan, Channel::Rotation);
    if (emitter.rotation.curve) keepRows(plan, Channel::LaunchRotation);
  }
  planFlipbook(plan);
  planOverLoop(plan);
  planFamily(plan, effect);
  if (emitter.look.followsVelocity()) keepHeading(plan);
  if (emitter.look.facing == Facing::Trail) keepRows(plan, Channel::Older, 3);
}

}  // namespace fx::sim

#include <gtest/gtest.h>

#include <algorithm>

#include "sim/play.h"

namespace fx::sim {
namespace {

Emitter thrown(float angle, float speed, Forces forces = {}) {
  Emitter emitter = puff(1);
  emitter.angle = Random::constant(angle);
  emitter.speed = Random::constant(speed);
  emitter.forces = std::move(forces);
  return emitter;
}

void expectAt(const Player& player, double x, double y, double z = 0) {
  EXPECT_NEAR(firstOf(player, Attribute::X), x, 2e-3);
  EXPECT_NEAR(firstOf(player, Attribute::Y), y, 2e-3);
  EXPECT_NEAR(firstOf(player, Attribute::Z), z, 2e-3);
}

/// The way that a unit acceleration covers in 60 semi-implicit Euler steps: 60 * 61 / 2 / 60^2.
constexpr double kFall = 61.0 / 120;

}  // namespace

TEST(Motion, GravityAndWind) {
  expectAt(played(thrown(0, 10, {.gravity = {0, -100, 20}, .wind = {5, 0, 1}}), 60), 15, -100 * kFall,
           20 * kFall + 1);
}

TEST(Motion, DragIsAGeometricSeries) {
  const double kept = 1 - 2.0 / 60;
  expectAt(played(thrown(0, 60, {.drag = 2}), 60), kept * (1 - std::pow(kept, 60)) / (1 - kept), 0);
  expectAt(played(thrown(0, 60, {.drag = 1000}), 60), 0, 0);
}

TEST(Motion, RadialAndTangentialForcesActAroundTheEmitter) {
  Emitter emitter = thrown(0, 120, {.radial = Random::constant(3600), .tangential = Random::constant(7200)});
  emitter.position = {100, 200, 7};
  // No force at the centre; then one unit outward and two counter-clockwise.
  expectAt(played(emitter, 2), 105, 202, 7);
}

TEST(Motion, OnlyCocos2dxHasNoForceAtDistanceOne) {
  const Emitter emitter = thrown(90, 60, {.radial = Random::constant(3600)});
  expectAt(played(emitter, 2, Timing::Cocos2dx), 0, 2);
  expectAt(played(emitter, 2, Timing::Creator3), 0, 3);
}

TEST(Motion, FlipIsAHalfTurn) {
  Emitter emitter = thrown(0, 10, {.gravity = {0, -100, 0}});
  emitter.flip = -1;
  expectAt(played(emitter, 60), -10, 100 * kFall);
}

TEST(Motion, AttractorsPullAndFadeWithDistance) {
  expectAt(played(thrown(0, 0, {.attractors = {{{300, 0, 400}, 10, 0}}}), 60), 6 * kFall, 0, 8 * kFall);
  expectAt(played(thrown(0, 0, {.attractors = {{{0, 75, 0}, 3600, 100}}}), 1), 0, 0.25);
  expectAt(played(thrown(0, 0, {.attractors = {{{0, 200, 0}, 3600, 100}, {{0, 0, 0}, 50, 0}}}), 9), 0, 0);
}

TEST(Motion, PlanesReflectWithLosses) {
  // One unit a step on each axis until the floor is passed in step 11; then a half up and three quarters
  // along.
  const Plane floor{.position = {0, -10.5F, 0}, .normal = {0, 3, 0}, .bounce = 0.5F, .friction = 0.25F};
  expectAt(played(thrown(-45, 60 * std::sqrt(2.0F), {.planes = {floor}}), 31), 26, -0.5);
}

TEST(Motion, ASpeedCurveScalesTheWay) {
  Emitter emitter = thrown(0, 60);
  emitter.speedCurve = Curve{.keys = {{0, {2}, Interpolation::Step}, {0.1F, {0}}}};
  expectAt(played(emitter, 300), 2 * 59, 0);
}

TEST(Motion, PolarStartsOppositeItsAngleAndTurnsCounterClockwise) {
  Emitter emitter = puff(1, 2);
  emitter.motion = Motion::Polar;
  emitter.radius = {.start = {Random::constant(100)}, .end = {{Random::constant(0)}}};
  emitter.angularSpeed = Random::constant(30);
  expectAt(played(emitter, 60), -25 * std::sqrt(3.0), -25);
  emitter.flip = -1;
  expectAt(played(emitter, 60), -25 * std::sqrt(3.0), 25);
}

TEST(Motion, AlignmentReplacesTheStartButKeepsTheTurn) {
  Emitter emitter = thrown(30, 5);
  emitter.alignToLaunch = true;
  emitter.rotation = {.start = {Random::constant(500)}, .end = {{Random::constant(600)}}};
  EXPECT_NEAR(firstOf(played(emitter, 60), Attribute::Rotation), -20, 1e-3);
  emitter.rotation = {.start = {Random::constant(1)}, .curve = Curve{.keys = {{0, {0}}, {1, {100}}}}};
  EXPECT_NEAR(firstOf(played(emitter, 60), Attribute::Rotation), -20, 1e-3);
}

TEST(Motion, InWorldSpaceParticlesStayBehind) {
  Player player({.emitters = {thrown(0, 120, {.radial = Random::constant(3600)})}},
                {.worldSpace = true, .origin = {0, 50, 3}});
  player.advance(1.0 / 60);
  player.moveTo({900, 900, 900});
  player.advance(1.0 / 60);
  expectAt(player, 5, 50, 3);
}

}  // namespace fx::sim

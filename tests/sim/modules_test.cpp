// The passes of version 3 that act on one particle, each against a formula.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "sim/play.h"

namespace fx::sim {
namespace {

OverLife<1> always(float value) {
  return OverLife<1>::constant(value);
}

OverLife<1> along(Curve curve) {
  return {{Random::constant(1)}, {}, std::move(curve)};
}

/// One particle that flies along +x and lives two seconds.
Emitter flying(float speed) {
  Emitter emitter = puff(1, 2);
  emitter.speed = Random::constant(speed);
  return emitter;
}

double cellAfter(const Emitter& emitter, int frames) {
  return played(emitter, frames).frame()[0].cells()[0];
}

}  // namespace

TEST(Flipbook, PlaysItsTilesOnceOverTheLife) {
  Emitter emitter = flying(0);
  emitter.look = {.tileColumns = 7, .tileRows = 1};
  for (const int frame : {1, 17, 18, 61, 119}) EXPECT_EQ(cellAfter(emitter, frame), frame * 7 / 120) << frame;
}

TEST(Flipbook, WrapsWithinTheSheetOrARow) {
  Emitter emitter = flying(0);
  emitter.look = {.tileColumns = 4, .tileRows = 3};
  emitter.cell = along(lineOf(0, -40));
  emitter.cellOffset = always(2.5F);
  // At half the life: -17.5, which rounds down to -18.
  EXPECT_EQ(cellAfter(emitter, 60), 6);
  emitter.cellRow = Random::constant(2);
  EXPECT_EQ(cellAfter(emitter, 60), 2 * 4 + 2);
}

TEST(Flipbook, ARandomTileIsKeptForLife) {
  Emitter emitter = puff(400);
  emitter.look = {.tileColumns = 4, .tileRows = 2};
  emitter.cell = {{Random::range(0, 8)}};
  const Player early = played(emitter, 1);
  const std::vector<double> cells = valuesOf(early.frame()[0], early.frame()[0].cells());
  const Player late = played(emitter, 50);
  EXPECT_EQ(cells, valuesOf(late.frame()[0], late.frame()[0].cells()));
  EXPECT_EQ(std::set(cells.begin(), cells.end()), (std::set<double>{0, 1, 2, 3, 4, 5, 6, 7}));
}

TEST(Height, RunsByItselfAndSharesTheDrawOfTheSize) {
  Emitter emitter = puff(50, 2);
  emitter.size = {{Random::range(10, 20)}};
  emitter.height = {{Random::range(40, 80)}, {{Random::constant(0)}}};
  const Player player = played(emitter, 30);
  const ParticleView& view = player.frame()[0];
  for (std::uint32_t i = 0; i < view.count; ++i)
    EXPECT_NEAR(view.heights()[i], 3 * view[Attribute::Size][i], 1e-3);
  EXPECT_FALSE(played(puff(1), 1).frame()[0].height);
}

TEST(Spin, AddsUpOnTopOfTheRotation) {
  Emitter emitter = flying(0);
  emitter.spin = along(lineOf(0, 240));
  // Step k turns by 240 (k / 120) / 60 degrees.
  EXPECT_NEAR(firstOf(played(emitter, 60), Attribute::Rotation), 61, 1e-3);
  emitter.rotation = along(lineOf(10, 30));
  EXPECT_NEAR(firstOf(played(emitter, 60), Attribute::Rotation), 81, 1e-3);
}

TEST(Steering, AVelocityOverLifeMovesWithoutBuildingUp) {
  Emitter emitter = flying(10);
  emitter.steering.velocity = {always(5), along(lineOf(0, 120)), always(-3)};
  const Player player = played(emitter, 60);
  EXPECT_NEAR(firstOf(player, Attribute::X), 15, 1e-3);
  EXPECT_NEAR(firstOf(player, Attribute::Y), 30.5, 1e-3);
  EXPECT_NEAR(firstOf(player, Attribute::Z), -3, 1e-3);
}

TEST(Steering, ForcesAndScaledGravityAreIntegratedTwice) {
  Emitter emitter = flying(0);
  emitter.steering.force[0] = along(lineOf(0, 120));
  emitter.forces.gravity = {0, -100, 0};
  emitter.steering.gravityScale = always(0.25F);
  const Player player = played(emitter, 60);
  // The force in step k is k, so the way is a sum of triangular numbers.
  EXPECT_NEAR(firstOf(player, Attribute::X), 60.0 * 61 * 62 / 6 / 3600, 1e-3);
  EXPECT_NEAR(firstOf(player, Attribute::Y), -25 * 61.0 / 120, 1e-3);
}

TEST(Steering, ALimitTakesItsShareInEachStepDownToTheLimit) {
  Emitter emitter = flying(600);
  emitter.steering.speedLimit = always(100);
  emitter.steering.damping = 0.5F;
  EXPECT_NEAR(firstOf(played(emitter, 5), Attribute::X), (300.0 + 150 + 100 + 100 + 100) / 60, 1e-3);

  emitter.steering = {.axisLimit = {std::nullopt, always(60), std::nullopt}};
  emitter.angle = Random::constant(-30);
  const Player player = played(emitter, 6);
  EXPECT_NEAR(firstOf(player, Attribute::X), 60 * std::sqrt(0.75), 1e-3);
  EXPECT_NEAR(firstOf(player, Attribute::Y), -6, 1e-3);
}

TEST(Steering, OnlyCreatorsLimitCompoundsTheVelocityOverLife) {
  Emitter emitter = flying(0);
  emitter.steering.velocity[0] = always(6);
  emitter.steering.speedLimit = always(1e6F);
  EXPECT_NEAR(firstOf(played(emitter, 10), Attribute::X), 1, 1e-4);
  EXPECT_NEAR(firstOf(played(emitter, 10, Timing::Creator3d), Attribute::X), 5.5, 1e-4);
}

// Perlin's reference implementation gives 0.13691995878400012 at (3.14, 42, 7).
TEST(Noise, IsPerlinsField) {
  const auto pushAt = [](const Vec3& place, const Noise& noise) {
    Emitter emitter = flying(0);
    emitter.position = place;
    emitter.noise = noise;
    return firstOf(played(emitter, 1), Attribute::X) - place[0];
  };
  // His reference gives 0.13691996 at (3.14, 42, 7). The field for x is read at (z, y, x), and moved.
  const Noise plain{.strength = {600, 0, 0}, .frequency = 1};
  EXPECT_NEAR(pushAt({7 - 0.25F, 42 - 0.625F, 3.14F - 0.375F}, plain), 1.3691996, 1e-4);
  EXPECT_GT(std::abs(pushAt({0, 0, 0}, plain)), 0.1) << "a particle at the origin must move too";

  // It has scrolled by 1 along z after a step.
  const Noise layered{.strength = {600, 0, 0},
                      .frequency = 1,
                      .scroll = {60, 0, 0},
                      .octaves = 2,
                      .octaveWeight = 3,
                      .octaveScale = 2};
  EXPECT_NEAR(pushAt({1.2F, 2.3F, 0.4F}, layered),
              (pushAt({1.2F, 2.3F, 1.4F}, plain) + 3 * pushAt({2.4F, 4.6F, 2.8F}, plain)) / 4, 1e-3);
}

TEST(RandomCurves, EachParticleKeepsOneMixOfTheTwo) {
  Emitter emitter = puff(2000, 2);
  Curve both = lineOf(0, 10);
  both.otherKeys = lineOf(100, 50).keys;
  emitter.size = along(both);
  const std::vector<double> early = valuesOf(played(emitter, 30), Attribute::Size);
  const std::vector<double> late = valuesOf(played(emitter, 90), Attribute::Size);
  for (std::size_t i = 0; i < early.size(); ++i)
    ASSERT_NEAR((early[i] - 2.5) / 85, (late[i] - 7.5) / 55, 1e-5);
  EXPECT_NEAR(std::accumulate(early.begin(), early.end(), 0.0) / 2000, 45, 2);
}

TEST(RandomCurves, AGradientIsReadAtOnePlaceOrAtEverNewOnes) {
  Emitter emitter = puff(100);
  emitter.color.curve = Curve{.keys = {{0, {1, 0, 0, 1}}, {1, {0, 0, 1, 1}}}, .readAt = ReadAt::Random};
  const std::vector<double> reds = valuesOf(played(emitter, 1), Attribute::Red);
  const std::vector<double> blues = valuesOf(played(emitter, 9), Attribute::Blue);
  for (std::size_t i = 0; i < reds.size(); ++i) ASSERT_NEAR(reds[i] + blues[i], 1, 1e-6);
  EXPECT_GT(std::set(reds.begin(), reds.end()).size(), 90U);
  emitter.color.curve->readAt = ReadAt::Flicker;
  EXPECT_NE(valuesOf(played(emitter, 1), Attribute::Red), valuesOf(played(emitter, 2), Attribute::Red));
}

TEST(CurveModes, PingPongAndExtendGoOnPastTheKeys) {
  Curve curve{.keys = {{0.25F, {10}}, {0.5F, {20}}}, .mode = CurveMode::PingPong};
  const auto expectAt = [&](int frame, double value) {
    Emitter emitter = flying(0);
    emitter.rotation = along(curve);
    EXPECT_NEAR(firstOf(played(emitter, frame), Attribute::Rotation), value, 1e-3) << frame;
    EXPECT_NEAR(valueAt(curve, frame / 120.0), value, 1e-5) << frame;
  };
  expectAt(6, 18);
  expectAt(66, 18);
  expectAt(96, 12);
  curve.mode = CurveMode::Extend;
  expectAt(6, 2);
  expectAt(96, 32);
}

TEST(Planes, OneThatKillsEndsAParticleInTheStepThatMeetsIt) {
  Emitter emitter = flying(60);
  emitter.forces.planes = {{.position = {10.5F, 0, 0}, .normal = {-1, 0, 0}, .kills = true}};
  EXPECT_EQ(played(emitter, 10).frame()[0].count, 1U);
  EXPECT_TRUE(played(emitter, 11).finished());
}

TEST(Heading, IsTheWayOfTheLatestStep) {
  Emitter emitter = flying(30);
  emitter.forces = {.gravity = {0, -60, 0}, .wind = {0, 0, 4}};
  emitter.look.facing = Facing::Stretched;
  const Player player = played(emitter, 20);
  const std::array<Column, 3>& heading = player.frame()[0].heading;
  EXPECT_NEAR(heading[0][0], 30, 1e-3);
  EXPECT_NEAR(heading[1][0], -20, 1e-3);
  EXPECT_NEAR(heading[2][0], 4, 1e-3);

  // On a circle it is the tangent from the first step on. The angle 0 lies on the -x side.
  emitter.motion = Motion::Polar;
  emitter.radius = always(100);
  emitter.angularSpeed = Random::constant(6);
  for (const int frames : {1, 2})
    EXPECT_NEAR(played(emitter, frames).frame()[0].heading[1][0], -10.472, 1e-2) << frames;
}

}  // namespace fx::sim

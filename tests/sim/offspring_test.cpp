#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "sim/hash/frame_hash.h"
#include "sim/play.h"

namespace fx::sim {
namespace {

/// Flies along +x at a unit a step, and is last seen in frame 29.
Emitter rocket(std::uint32_t count = 1) {
  Emitter emitter = puff(count, 0.5F);
  emitter.speed = Random::constant(60);
  return emitter;
}

Emitter childOn(BornOn event, std::uint32_t burst = 1) {
  return {.id = "child",
          .maxParticles = 1000,
          .burst = burst,
          .life = Random::constant(10),
          .angle = Random(),
          .descent = {.parent = "puff", .bornOn = event}};
}

void play(Player& player, int frames) {
  for (int frame = 0; frame < frames; ++frame) player.advance(1.0 / 60);
}

/// The child comes first, since a parent need not.
Player family(const Emitter& parent, const Emitter& child, int frames) {
  Player player({.emitters = {child, parent}});
  play(player, frames);
  return player;
}

using Numbers = std::vector<double>;

testing::AssertionResult areAt(const Player& player, const Numbers& expected) {
  const Numbers places = valuesOf(player, Attribute::X);
  const auto near = [](double a, double b) { return std::abs(a - b) < 1e-3; };
  if (std::equal(places.begin(), places.end(), expected.begin(), expected.end(), near))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(places);
}

}  // namespace

TEST(SubEmitter, OnDeathIsBornWhereItsParentWasLastSeen) {
  EXPECT_TRUE(areAt(family(rocket(), childOn(BornOn::Death, 2), 29), {}));
  EXPECT_TRUE(areAt(family(rocket(), childOn(BornOn::Death, 2), 30), {29, 29}));
}

TEST(SubEmitter, OnBirthIsBornWithItsParent) {
  Emitter parent = rocket();
  parent.position = {100, 0, 7};
  Emitter child = childOn(BornOn::Birth);
  child.position = {5, 0, 0};
  const Player player = family(parent, child, 20);
  EXPECT_TRUE(areAt(player, {105}));
  EXPECT_EQ(firstOf(player, Attribute::Z), 7);
}

TEST(SubEmitter, OnCollisionIsBornOnThePlaneWithTheVelocityOfTheBounce) {
  Emitter parent = rocket();
  parent.forces.planes = {{.position = {10.5F, 0, 0}, .normal = {-1, 0, 0}, .bounce = 0.5F}};
  Emitter child = childOn(BornOn::Collision);
  EXPECT_TRUE(areAt(family(parent, child, 10), {}));
  EXPECT_TRUE(areAt(family(parent, child, 29), {10.5}));
  child.inheritVelocity = 1;
  EXPECT_TRUE(areAt(family(parent, child, 20), {5.5}));
  parent.forces.planes[0].kills = true;
  EXPECT_TRUE(areAt(family(parent, childOn(BornOn::Collision), 11), {10.5}));
  EXPECT_TRUE(areAt(family(parent, childOn(BornOn::Death), 11), {10.5}));
}

TEST(SubEmitter, LyingOnAPlaneIsNoCollision) {
  Emitter parent = puff(1);
  parent.forces = {.gravity = {0, -500, 0}, .planes = {{.position = {0, -20, 0}, .bounce = 0}}};
  EXPECT_EQ(family(parent, childOn(BornOn::Collision), 200).counters(0).born, 1U);
}

TEST(SubEmitter, AlongAPathGoesByItsParentsAgeAndWay) {
  Emitter child = childOn(BornOn::Path, 0);
  child.rate = 8.0;
  EXPECT_TRUE(areAt(family(rocket(), child, 40), {0, 7.5, 15, 22.5}));
  child.rate = 0.0;
  child.rateOverDistance = 0.16F;
  EXPECT_TRUE(areAt(family(rocket(), child, 40), {6.25, 12.5, 18.75, 25}));
}

TEST(SubEmitter, InheritsSizeColourAndVelocity) {
  Emitter parent = rocket();
  parent.size = OverLife<1>::constant(4);
  parent.color.start[1] = Random::constant(0.5F);
  Emitter child = childOn(BornOn::Death);
  child.size = OverLife<1>::constant(3);
  child.color.start[1] = Random::constant(0.5F);
  child.descent.inheritSize = child.descent.inheritColor = true;
  child.inheritVelocity = 0.5F;
  const Player player = family(parent, child, 39);
  EXPECT_TRUE(areAt(player, {34}));
  EXPECT_EQ(firstOf(player, Attribute::Size), 12);
  EXPECT_EQ(firstOf(player, Attribute::Green), 0.25);
}

TEST(SubEmitter, MayEndWithItsOwnParentOnly) {
  Emitter parent = rocket();
  parent.maxParticles = 2;
  parent.bursts = {{.time = 0.25F, .count = 1}};
  Emitter child = childOn(BornOn::Birth, 3);
  child.descent.endsWithParent = true;
  EXPECT_EQ(idsOf(family(parent, child, 29)).size(), 6U);
  const std::vector<std::uint32_t> left = idsOf(family(parent, child, 30));
  EXPECT_EQ(std::set(left.begin(), left.end()), (std::set<std::uint32_t>{3, 4, 5}));
  EXPECT_TRUE(family(parent, child, 45).finished());
}

TEST(SubEmitter, TheOrderOfTheParentsPoolHasNoSay) {
  Emitter parent = rocket(200);
  parent.life = Random::range(0.1F, 0.3F);
  parent.angle = Random::range(0, 360);
  Emitter child = childOn(BornOn::Death, 4);
  child.speed = Random::range(0, 99);
  child.maxParticles = 500;
  Player plain = family(parent, child, 2);
  Player reversed = family(parent, child, 2);
  Pool& pool = reversed.emitters()[1].system->behaviour().pool();
  std::reverse(pool.ids(), pool.ids() + pool.count());
  for (std::uint32_t row = 0; row < pool.rows(); ++row)
    std::reverse(pool.row(row), pool.row(row) + pool.count());
  play(plain, 30);
  play(reversed, 30);
  EXPECT_EQ(plain.counters(0).dropped, 300U);
  EXPECT_EQ(hash::digestFrame(plain.frame()).sums, hash::digestFrame(reversed.frame()).sums);
}

TEST(SubEmitter, AChildsDrawsFollowFromItsParentAlone) {
  Emitter parent = rocket(3);
  parent.life = Random::range(0.1F, 0.4F);
  Emitter child = childOn(BornOn::Death, 5);
  child.size = {{Random::range(0, 1)}};
  const Numbers few = valuesOf(family(parent, child, 40), Attribute::Size);
  // More parents die in between, which gives the same children other ids.
  parent.maxParticles = parent.burst = 50;
  const Numbers many = valuesOf(family(parent, child, 40), Attribute::Size);
  EXPECT_EQ(std::set(many.begin(), many.end()).size(), 250U);
  ASSERT_EQ(few.size(), 15U);
  for (const double size : few) EXPECT_EQ(std::count(many.begin(), many.end(), size), 1);
}

TEST(SubEmitter, ItsPoolBoundsTheWork) {
  const Player player = family(rocket(1000), childOn(BornOn::Death, 4'000'000'000), 30);
  EXPECT_EQ(player.counters(0).born, 1000U);
  EXPECT_EQ(player.counters(0).dropped, 4'000'000'000'000 - 1000);
}

TEST(SubEmitter, IsPrewarmedWithItsParentAndAfterARestart) {
  Emitter parent = rocket();
  parent.prewarm = 1;
  Player player = family(parent, childOn(BornOn::Death), 0);
  EXPECT_TRUE(areAt(player, {29}));
  player.restart(5);
  EXPECT_TRUE(areAt(player, {29}));
}

TEST(SubEmitter, TakesNoTriggerAndOutlastsAStopOfAll) {
  Player player = family(rocket(), childOn(BornOn::Death), 5);
  player.trigger("child");
  player.stop();
  play(player, 30);
  EXPECT_TRUE(areAt(player, {29}));

  Player silenced = family(rocket(), childOn(BornOn::Death), 5);
  silenced.stop("child");
  play(silenced, 30);
  EXPECT_TRUE(silenced.finished());
}

TEST(SubEmitter, ComesAndGoesWithAReload) {
  Player player({.emitters = {rocket()}});
  play(player, 10);
  player.reload(definitionOf({.emitters = {childOn(BornOn::Death), rocket()}}));
  play(player, 20);
  EXPECT_TRUE(areAt(player, {29}));

  // Parent and child swap while the old parent drains.
  Emitter former = rocket(2);
  former.descent.parent = "child";
  Emitter latter = childOn(BornOn::Death);
  latter.descent = {};
  Player swapped = family(rocket(), childOn(BornOn::Death), 10);
  swapped.reload(definitionOf({.emitters = {latter, former}}));
  play(swapped, 30);
  EXPECT_TRUE(swapped.finished());
}

TEST(Trail, LinksEachParentsPointsInTheOrderOfBirth) {
  Emitter parent = rocket(3);
  parent.shape = Shape::Rectangle;
  parent.shapeParams = {0, 50};
  Emitter trail = childOn(BornOn::Path, 0);
  trail.rate = 60.0;
  trail.life = Random::constant(10.5F / 60);
  trail.look.facing = Facing::Trail;
  const Player player = family(parent, trail, 25);
  const ParticleView& points = player.frame()[0];
  ASSERT_EQ(points.count, 3U * 11);
  for (std::uint32_t i = 0; i < points.count; ++i) {
    const double x = points[Attribute::X][i];
    const std::uint32_t older = points.linked(points.links->older, i);
    const std::uint32_t newer = points.linked(points.links->newer, i);
    EXPECT_NEAR(points[Attribute::X][older], std::max(15.0, x - 1), 1e-3);
    EXPECT_NEAR(points[Attribute::X][newer], std::min(25.0, x + 1), 1e-3);
    EXPECT_EQ(points[Attribute::Y][older], points[Attribute::Y][i]);
    EXPECT_NEAR(points.links->along[i], (25 - x) / 10, 1e-4);
  }
}

TEST(SubEmitter, CollidesOnceHoweverItsParentIsPressedIn) {
  const auto push = [](Emitter& parent, int way) {
    if (way == 0) parent.forces.gravity = {600, 0, 0};
    if (way == 1) parent.steering.force[0] = OverLife<1>::constant(600);
    if (way == 2) parent.steering.velocity[0] = OverLife<1>::constant(60);
    if (way == 3) parent.forces.wind = {60, 0, 0};
    if (way == 4) parent.forces.attractors = {{.position = {900, 300, 0}, .strength = 600}};
  };
  for (int way = 0; way < 5; ++way) {
    Emitter parent = puff(1, 2);
    parent.forces.planes = {{.position = {10.3F, 0, 0}, .normal = {-3, 1, 0}, .bounce = 0}};
    push(parent, way);
    EXPECT_EQ(family(parent, childOn(BornOn::Collision), 110).counters(0).born, 1U) << way;
  }
}

TEST(SubEmitter, CollidesWithAWallWhileItSlidesOnTheFloor) {
  Emitter parent = rocket();
  parent.forces.gravity = {0, -600, 0};
  // It reaches the wall exactly at the end of a step.
  parent.forces.planes = {{.bounce = 0}, {.position = {10, 0, 0}, .normal = {-1, 0, 0}}};
  EXPECT_TRUE(areAt(family(parent, childOn(BornOn::Collision), 25), {1, 10}));
}

TEST(SubEmitter, OnBirthIsAtTheBirthOfAParentWithinTheStep) {
  Emitter parent = rocket(0);
  parent.maxParticles = 8;
  parent.rate = 240.0;
  parent.smoothBirths = true;
  EXPECT_TRUE(areAt(family(parent, childOn(BornOn::Birth), 1), {0, 0, 0, 0}));
}

TEST(SubEmitter, AParentThatIsNeverSeenHasTheChildrenOfItsBirth) {
  Emitter parent = rocket();
  parent.life = Random::constant(0.01F);
  parent.position = {5, 0, 0};
  EXPECT_TRUE(areAt(family(parent, childOn(BornOn::Birth, 2), 3), {5, 5}));
  Emitter child = childOn(BornOn::Path, 0);
  child.rate = 60.0;
  EXPECT_TRUE(areAt(family(parent, child, 3), {5}));
}

TEST(SubEmitter, AlongAPathIsBornInOrderByTimeAndDistance) {
  Emitter child = childOn(BornOn::Path, 0);
  child.rate = 60.0;
  child.rateOverDistance = 2.5F;
  EXPECT_TRUE(areAt(family(rocket(), child, 1), {0, 0.4, 0.8, 1}));
}

TEST(SubEmitter, AlongAPathRunsRoundItsArcWithinTheStep) {
  Emitter child = childOn(BornOn::Path, 0);
  child.rate = 120.0;
  child.shape = Shape::Circle;
  child.shapeParams = {10};
  child.shapeDetail = {.emitFrom = EmitFrom::Shell, .arcMode = ArcMode::Loop, .arcSpeed = 120 * 60};
  EXPECT_TRUE(areAt(family(puff(1, 1), child, 1), {10, 5, -5}));
}

}  // namespace fx::sim

// When and where particles are born under the keys of version 3.
#include <gtest/gtest.h>

#include <algorithm>

#include "sim/play.h"

namespace fx::sim {
namespace {

Emitter stream(double rate) {
  return {
      .id = "stream", .maxParticles = 5000, .rate = rate, .life = Random::constant(100), .angle = Random()};
}

/// Moves the effect along x at 600 units a second, for half a second.
Player dragged(const Emitter& emitter, int fps) {
  Player player({.emitters = {emitter}});
  player.advance(1.0 / 60);
  for (int frame = 1; frame <= fps / 2; ++frame) {
    player.moveTo({static_cast<float>(600.0 * frame / fps), 0, 0});
    player.advance(1.0 / fps);
  }
  return player;
}

}  // namespace

TEST(Loop, StartsBurstsAgainAndNeverFinishes) {
  Emitter emitter = stream(10);
  emitter.duration = 0.5F;
  emitter.delay = 1;
  emitter.loop = true;
  emitter.burst = 100;
  emitter.bursts = {{.time = 0.25F, .count = 7, .cycles = 9, .interval = 0.2F},
                    {.time = 0.6F, .count = 1000}};
  // A loop has 5 of the rate, the burst, and the firings at 0.25 and 0.45.
  EXPECT_EQ(bornAfter(emitter, 60 + 4 * 30), 4U * (5 + 100 + 14));
  emitter.rate = 0.0;
  emitter.life = Random::constant(0.01F);
  EXPECT_FALSE(played(emitter, 60 + 29).finished());
}

TEST(RateCurve, BearsTheAreaUnderIt) {
  Emitter emitter = stream(1000.1);
  emitter.duration = 2;
  emitter.rateCurve = lineOf(0, 2);
  EXPECT_EQ(bornAfter(emitter, 60), 500U);
  EXPECT_EQ(bornAfter(emitter, 200), 2000U);
  EXPECT_NEAR(static_cast<double>(bornAfter(emitter, 60, Timing::Cocos2dx)), 500, 1);
  emitter.loop = true;
  EXPECT_EQ(bornAfter(emitter, 180), 2500U);
}

TEST(CountCurve, ScalesEachFiringAndRoundsUp) {
  Emitter emitter = stream(0);
  emitter.duration = 1;
  emitter.bursts = {{.count = 10, .cycles = 3, .interval = 0.25F, .countCurve = lineOf(0.3F, 1.3F)}};
  EXPECT_EQ(bornAfter(emitter, 60), 3U + 6 + 8);
}

TEST(OverLoop, AParticleKeepsTheFactorsOfItsBirth) {
  Emitter emitter = stream(0);
  emitter.duration = 1;
  emitter.bursts = {{.time = 0.5F, .count = 1}};
  emitter.life = Random::constant(1);
  emitter.speed = Random::constant(60);
  emitter.size = {{Random::constant(8)}, {{Random::constant(0)}}};
  emitter.height = OverLife<1>::constant(2);
  emitter.rotation = OverLife<1>::constant(10);
  emitter.overLoop = {lineOf(0, 1), lineOf(1, 3), lineOf(2, 4), lineOf(5, 9), lineOf(0, -2)};
  emitter.overLoop.color.curve = Curve{.keys = {{0, {1, 1, 1, 1}}, {1, {0, 1, 1, 1}}}};
  // Half of its life of half a second.
  const Player player = played(emitter, 45);
  EXPECT_NEAR(firstOf(player, Attribute::X), 30, 1e-3);
  EXPECT_NEAR(firstOf(player, Attribute::Size), 12, 1e-3);
  EXPECT_NEAR(player.frame()[0].heights()[0], 14, 1e-3);
  EXPECT_NEAR(firstOf(player, Attribute::Rotation), -10, 1e-3);
  EXPECT_NEAR(firstOf(player, Attribute::Red), 0.5, 1e-6);
  EXPECT_EQ(played(emitter, 60).frame()[0].count, 0U);
}

TEST(SmoothBirths, PutEachParticleWhereItsOwnAgeBringsIt) {
  Emitter emitter = stream(250);
  emitter.smoothBirths = true;
  emitter.speed = Random::constant(500);
  emitter.forces.gravity = {0, -900, 0};
  emitter.size = {{Random::constant(0)}, {{Random::constant(1000)}}};
  const Player player = played(emitter, 12);
  const ParticleView& view = player.frame()[0];
  ASSERT_EQ(view.count, 50U);
  for (std::uint32_t i = 0; i < view.count; ++i) {
    const double age = 0.2 - (view.ids[i] + 1) / 250.0;
    EXPECT_NEAR(view[Attribute::X][i], 500 * age, 1e-3);
    EXPECT_NEAR(view[Attribute::Y][i], -450 * age * (age + 1.0 / 60), 1e-3);
    EXPECT_NEAR(view[Attribute::Size][i], 10 * age, 1e-4);
  }
}

TEST(MovingEmitter, BearsEvenlyAlongItsWayAtAnyFrameRate) {
  Emitter byDistance = stream(0);
  byDistance.space = Space::World;
  byDistance.rateOverDistance = 0.25F;
  Emitter byTime = stream(150);
  byTime.space = Space::World;
  byTime.smoothBirths = true;
  byTime.delay = 1.0F / 60;
  for (const Emitter& emitter : {byDistance, byTime}) {
    for (const int fps : {20, 60, 120}) {
      const std::vector<double> places = valuesOf(dragged(emitter, fps), Attribute::X);
      ASSERT_EQ(places.size(), 75U) << fps;
      for (std::size_t i = 0; i < places.size(); ++i)
        EXPECT_NEAR(places[i], 4.0 * static_cast<double>(i + 1), 1e-3) << fps;
    }
  }
}

TEST(MovingEmitter, WhereItIsPutFirstIsNoWay) {
  Emitter emitter = stream(0);
  emitter.rateOverDistance = 1;
  Player player({.emitters = {emitter}});
  player.moveTo({500, 0, 0});
  player.advance(0.1);
  EXPECT_EQ(player.counters(0).born, 0U);
  EXPECT_FALSE(player.finished());
}

TEST(MovingEmitter, PassesOnItsVelocityOnlyInWorldSpace) {
  Emitter emitter = stream(0);
  emitter.bursts = {{.time = 1.0F / 60, .count = 1}};
  emitter.inheritVelocity = 0.5F;
  emitter.space = Space::World;
  // Born at 10, and then half a second at 300.
  EXPECT_NEAR(firstOf(dragged(emitter, 60), Attribute::X), 160, 1e-3);
  emitter.space = Space::Local;
  EXPECT_EQ(firstOf(dragged(emitter, 60), Attribute::X), 0);
}

TEST(Space, OverridesTheHostsChoice) {
  for (const bool hostsChoice : {false, true}) {
    Effect effect{.emitters = {puff(1), puff(1), puff(1)}};
    effect.emitters[1].space = Space::Local;
    effect.emitters[2].space = Space::World;
    effect.emitters[1].id = "local";
    effect.emitters[2].id = "world";
    Player player(effect, {.worldSpace = hostsChoice, .origin = {5, 0, 0}});
    player.advance(1.0 / 60);
    player.moveTo({70, 0, 0});
    player.advance(1.0 / 60);
    const auto placeOf = [&](std::size_t i) {
      return player.frame()[i][Attribute::X][0] + player.offsetOf(player.emitters()[i])[0];
    };
    EXPECT_EQ(placeOf(0), hostsChoice ? 5 : 70);
    EXPECT_EQ(placeOf(1), 70);
    EXPECT_EQ(placeOf(2), 5);
  }
}

TEST(TimeScale, MultipliesTheFrameTime) {
  Emitter emitter = puff(1);
  emitter.speed = Random::constant(10);
  for (const Timing timing : {Timing::Fixed, Timing::Creator3d}) {
    Player player({.timing = timing, .emitters = {emitter}, .timeScale = 2.5F});
    for (int frame = 0; frame < 60; ++frame) player.advance(1.0 / 60);
    EXPECT_NEAR(firstOf(player, Attribute::X), 25, 1e-3);
  }
}

// The counts are the engine's own.
TEST(Creator3dClock, ARateBearsOnlyOnceItsCounterIsAboveOne) {
  std::vector<std::uint64_t> born;
  for (int frames = 1; frames <= 5; ++frames)
    born.push_back(bornAfter(stream(60), frames, Timing::Creator3d));
  EXPECT_EQ(born, (std::vector<std::uint64_t>{0, 2, 2, 4, 4}));
  EXPECT_EQ(bornAfter(stream(10), 6, Timing::Creator3d), 0U);
  EXPECT_EQ(bornAfter(stream(10), 7, Timing::Creator3d), 1U);
}

TEST(Creator3dClock, ARepeatPastTheDurationSilencesItsBurst) {
  Emitter emitter = stream(0);
  emitter.duration = 1;
  emitter.loop = true;
  emitter.bursts = {{.time = 0.11F, .count = 1, .cycles = 2, .interval = 0.5F}};
  EXPECT_EQ(bornAfter(emitter, 300, Timing::Creator3d), 10U);
  emitter.bursts[0].cycles = 3;
  EXPECT_EQ(bornAfter(emitter, 300, Timing::Creator3d), 2U);
}

TEST(Loop, ABurstReadsItsCurvesAtItsOwnTime) {
  Emitter emitter = stream(0);
  emitter.duration = 0.51F;
  emitter.loop = true;
  emitter.bursts = {{.count = 10, .countCurve = lineOf(1, 0)}};
  emitter.overLoop.size = lineOf(1, 10);
  EXPECT_EQ(valuesOf(played(emitter, 200), Attribute::Size), std::vector(70, 1.0));
}

TEST(SmoothBirths, HoldForVelocityAndSpinOverTheLife) {
  Emitter emitter = stream(240);
  emitter.smoothBirths = true;
  emitter.steering.velocity[0] = emitter.spin = OverLife<1>::constant(240);
  const Player player = played(emitter, 1);
  for (const Attribute attribute : {Attribute::X, Attribute::Rotation}) {
    const std::vector<double> values = valuesOf(player, attribute);
    ASSERT_EQ(values.size(), 4U);
    for (std::size_t k = 0; k < 4; ++k) EXPECT_NEAR(values[k], 3.0 - static_cast<double>(k), 1e-4);
  }
}

TEST(Moving, TheInheritedVelocityIsTheGamesAtAnyFrameRate) {
  Emitter emitter = stream(60);
  emitter.space = Space::World;
  emitter.inheritVelocity = 1;
  for (const int fps : {30, 90, 144}) {
    Player player = dragged(emitter, fps);
    const std::vector<double> before = valuesOf(player, Attribute::X);
    player.stop();
    player.advance(1.0 / 60);
    const std::vector<double> after = valuesOf(player, Attribute::X);
    // The first was born at rest.
    for (std::size_t k = 1; k < before.size(); ++k) EXPECT_NEAR(after[k] - before[k], 10, 1e-3) << fps;
  }
}

TEST(Moving, ATriggerFiresWhereTheGameHasPutTheEmitter) {
  Emitter emitter = stream(0);
  emitter.space = Space::World;
  emitter.burst = 1;
  emitter.smoothBirths = true;
  Player player = played(emitter, 1);
  player.moveTo({500, 0, 0});
  player.trigger();
  player.advance(1.0 / 20);
  EXPECT_EQ(valuesOf(player, Attribute::X), (std::vector<double>{0, 500}));
}

TEST(Moving, APrewarmedEmitterStartsWhereItIsFirstPut) {
  Emitter emitter = stream(0);
  emitter.prewarm = emitter.rateOverDistance = 1;
  Player player = played(emitter, 0);
  player.moveTo({500, 0, 0});
  player.advance(1.0 / 60);
  EXPECT_EQ(player.counters(0).born, 0U);
  player.moveTo({510, 0, 0});
  player.advance(1.0 / 60);
  EXPECT_EQ(player.counters(0).born, 10U);
}

}  // namespace fx::sim

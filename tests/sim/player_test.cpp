#include "sim/player.h"

#include <gtest/gtest.h>

#include "sim/effort.h"

namespace fx::sim {
namespace {

/// Bears 60 particles a second, which never die within a test.
Emitter undying(const char* id, std::uint32_t capacity) {
  return {.id = id, .maxParticles = capacity, .rate = 60, .life = Random::constant(99)};
}

}  // namespace

TEST(Player, TriggerStopScaleAndLimit) {
  Player player({.emitters = {{.maxParticles = 900, .rate = 60, .burst = 10, .life = Random::constant(99)}}});
  player.scaleEmission(0.5F);
  player.advance(1);
  EXPECT_EQ(player.frame()[0].count, 35U);
  player.scaleEmission(1);
  player.stop();
  player.trigger();
  player.advance(1);
  EXPECT_EQ(player.frame()[0].count, 45U);
  player.limitParticles(20);
  player.trigger();
  player.advance(1);
  EXPECT_EQ(player.frame()[0].count, 20U);
}

TEST(Player, TheScaleAndTheLimitOutlastAReload) {
  Player player({.emitters = {undying("a", 100)}});
  player.scaleEmission(0.5F);
  player.limitParticles(40);
  player.advance(1);
  player.reload(definitionOf({.emitters = {undying("a", 100), undying("b", 100)}}));
  EXPECT_EQ(player.frame()[0].count, 20U);
  player.advance(0.5);
  EXPECT_EQ(player.frame()[1].count, 15U);
  player.advance(1);
  EXPECT_EQ(liveCount(player.frame()), 40U);
}

TEST(Player, ARestartUndoesAStopAndDropsWhatDrains) {
  Player player({.emitters = {undying("a", 100), undying("b", 100)}});
  player.advance(1);
  player.reload(definitionOf({.emitters = {undying("a", 30)}}));
  player.stop();
  player.restart(1);
  player.advance(1);
  ASSERT_EQ(player.frame().size(), 1U);
  EXPECT_EQ(player.frame()[0].count, 30U);
}

TEST(Player, AFramesEffortCountsItsOwnBirthsAndNotThePrewarming) {
  Effect effect{.emitters = {undying("a", 900)}};
  effect.emitters[0].prewarm = 1;
  Player emitting(effect);
  Player stopped(effect);
  stopped.stop();
  emitting.advance(1.0 / 60);
  stopped.advance(1.0 / 60);
  EXPECT_EQ(emitting.emitters()[0].births, 1U);
  // One birth, which weighs 4, and its first step.
  const EffortMeter meter(effect, 60);
  EXPECT_EQ(meter.ofFrame(emitting) - meter.ofFrame(stopped), 5U);
}

}  // namespace fx::sim

#include <gtest/gtest.h>

#include "sim/play.h"

namespace fx::sim {
namespace {

Emitter engineEmitter(std::uint32_t capacity, float life, float duration = kEndless) {
  return {.id = "main",
          .maxParticles = capacity,
          .rate = std::nullopt,
          .duration = duration,
          .life = Random::constant(life)};
}

}  // namespace

TEST(FixedTiming, CountsBirthsExactly) {
  EXPECT_EQ(bornAfter({.maxParticles = 99, .rate = 10}, 59), 9U);
  EXPECT_EQ(bornAfter({.maxParticles = 99, .rate = 10}, 60), 10U);
  EXPECT_EQ(bornAfter({.maxParticles = 99, .rate = 0.7}, 600), 7U);
  EXPECT_EQ(bornAfter({.maxParticles = 99, .rate = 6000, .duration = 0.01F}, 60), 60U);
  EXPECT_EQ(bornAfter({.maxParticles = 99, .rate = 30, .duration = 0.7F, .delay = 0.3F}, 600), 21U);
}

TEST(FixedTiming, ShowsTheSameStatesAtEveryFrameRate) {
  const Emitter emitter{.id = "a", .maxParticles = 99, .rate = 40, .speed = Random::range(5, 90)};
  const auto expected = valuesOf(played(emitter, 180), Attribute::X);
  for (const int fps : {1, 11, 30, 50, 144}) {
    EXPECT_EQ(valuesOf(played(emitter, 3 * fps, Timing::Fixed, fps), Attribute::X), expected) << fps;
  }
}

TEST(FixedTiming, AFullPoolDropsBirths) {
  const EmitterCounters counters =
      played({.maxParticles = 10, .rate = 60, .life = Random::constant(5)}, 60).counters(0);
  EXPECT_EQ(counters.born, 10U);
  EXPECT_EQ(counters.dropped, 50U);
  EXPECT_EQ(counters.peakSlots, 10U);
}

TEST(FixedTiming, BurstsFireAtTheirTimesAfterTheDelay) {
  const Emitter emitter{.maxParticles = 99, .burst = 5, .bursts = {{1, 2, 3, 0.5F}}, .delay = 0.5F};
  EXPECT_EQ(bornAfter(emitter, 30), 0U);
  EXPECT_EQ(bornAfter(emitter, 31), 5U);
  EXPECT_EQ(bornAfter(emitter, 90), 5U);
  EXPECT_EQ(bornAfter(emitter, 91), 7U);
  EXPECT_EQ(bornAfter(emitter, 900), 11U);
  EXPECT_FALSE(played(emitter, 150).finished());
  EXPECT_TRUE(played(emitter, 300).finished());
}

TEST(FixedTiming, PrewarmingIsPlayingAhead) {
  Emitter emitter{.id = "a", .maxParticles = 99, .rate = 40, .speed = Random::range(5, 90)};
  const auto expected = valuesOf(played(emitter, 100), Attribute::Y);
  emitter.prewarm = 1.5F;
  EXPECT_EQ(valuesOf(played(emitter, 10), Attribute::Y), expected);
}

// The figures in the next three tests were recorded from Cocos2d-x 3.17.2.
TEST(Cocos2dxTiming, EmitsWhenTheEngineDoes) {
  EXPECT_EQ(bornAfter(engineEmitter(1, 1), 60, Timing::Cocos2dx), 0U);
  EXPECT_EQ(bornAfter(engineEmitter(1, 1), 61, Timing::Cocos2dx), 1U);
  EXPECT_EQ(bornAfter(engineEmitter(60, 1), 1, Timing::Cocos2dx), 1U);
  EXPECT_EQ(bornAfter(engineEmitter(100, 2), 1, Timing::Cocos2dx), 0U);
  EXPECT_EQ(bornAfter(engineEmitter(0, 0), 9, Timing::Cocos2dx), 0U);
}

TEST(Cocos2dxTiming, SumsTheDurationInFloats) {
  for (const auto& [duration, updates] : {std::pair{0.5F, 30U}, {1, 61}, {2, 121}, {0, 1}, {-2, 1}}) {
    // With a life of 0, each update that emits fills the pool.
    EXPECT_EQ(bornAfter(engineEmitter(1, 0, duration), 200, Timing::Cocos2dx), updates) << duration;
  }
}

TEST(Cocos2dxTiming, CountsLifeDownInFloats) {
  for (const auto& [life, frames] : {std::pair{0.1F, 6}, {0.25F, 15}, {0.5F, 29}, {1, 60}, {3, 180}}) {
    EXPECT_EQ(idsOf(played(puff(1, life), frames, Timing::Cocos2dx)).size(), 1U) << life;
    EXPECT_EQ(idsOf(played(puff(1, life), frames + 1, Timing::Cocos2dx)).size(), 0U) << life;
  }
}

TEST(CreatorTiming, NeedsMoreThanAWholeIntervalAndCapsTheStep) {
  EXPECT_EQ(bornAfter(engineEmitter(60, 1), 1, Timing::Creator3), 0U);
  EXPECT_EQ(bornAfter(engineEmitter(60, 1), 2, Timing::Creator3), 1U);
  Emitter emitter = puff(1);
  emitter.speed = Random::constant(60);
  EXPECT_NEAR(firstOf(played(emitter, 1, Timing::Creator3, 10), Attribute::X), 2, 1e-5);
}

// Recorded from Creator 3.8.5: a rise and a fall at half life, which would ideally both be 127.5.
TEST(CreatorTiming, RoundsColoursToBytesInEachStep) {
  for (const auto& [life, rise, fall] : {std::tuple{1, 120, 135}, {3, 90, 165}, {10, 0, 255}}) {
    Emitter emitter = puff(1, static_cast<float>(life));
    emitter.color.start[0] = Random::constant(0);
    emitter.color.end = {Random::constant(1), Random::constant(0), Random::constant(1), Random::constant(1)};
    const Player player = played(emitter, 30 * life, Timing::Creator3);
    EXPECT_NEAR(firstOf(player, Attribute::Red) * 255, rise, 1e-3);
    EXPECT_NEAR(firstOf(player, Attribute::Green) * 255, fall, 1e-3);
  }
}

}  // namespace fx::sim

#include "measure/forecast.h"

#include <gtest/gtest.h>

#include "measure/effect_source.h"
#include "measure/look_difference.h"
#include "measure/play.h"

namespace fx::measure {
namespace {

Effect stream(std::uint32_t particles, float life) {
  Effect effect{.timing = Timing::Cocos2dx, .emitters = {{.id = "a", .maxParticles = particles}}};
  effect.emitters[0].rate.reset();
  effect.emitters[0].life = Random::constant(life);
  effect.emitters[0].speed = Random::range(1, 9);
  return effect;
}

TEST(Forecast, IsCloseToTheEffortOfTheReplay) {
  Effect varied = stream(200'000, 1);
  varied.emitters[0].life = Random::spread(1, 1.5F);
  Effect drumming = stream(200'000, 1);
  drumming.timing = Timing::Fixed;
  drumming.emitters[0].rate = 0;
  drumming.emitters[0].bursts = {{.count = 2000, .cycles = -1, .interval = 0.01F},
                                 {.count = 1, .cycles = -1, .interval = 0.01F}};
  // Few parents with many children, and the other way round.
  const auto family = [](double parents, BornOn event, std::uint32_t children) {
    Effect effect{.emitters = {{.id = "a", .maxParticles = 100'000, .rate = parents},
                               {.id = "b", .maxParticles = 400'000, .rate = children, .burst = children}}};
    effect.emitters[1].descent = {.parent = "a", .bornOn = event};
    return effect;
  };
  for (const Effect& effect : {stream(200'000, 2), varied, drumming, family(3, BornOn::Death, 50'000),
                               family(50'000, BornOn::Death, 3), family(5, BornOn::Path, 20'000)}) {
    const sim::EffortMeter meter(effect, 60);
    sim::Player player(effect);
    double effort = 0;
    for (int frame = 0; frame < 240; ++frame) {
      player.advance(1.0 / 60);
      effort += static_cast<double>(meter.ofFrame(player));
    }
    EXPECT_NEAR(forecastOf(effect, 60, 240, 1e18).effortOf(240) / effort, 1, kForecastSlack - 1);
  }
}

// A pool of n that fills in 600 of 1,200 frames takes 900 n steps.
TEST(Forecast, RefusesBeforeAFrameIsPlayed) {
  const ReplaySettings settings{.frames = 1200};
  EffectSource tooLong("a", stream(1'900'000, 10), settings);
  EXPECT_FALSE(hashReplay(tooLong, settings));
  EXPECT_EQ(tooLong.work(), 0U);

  // One run fits, but not four of them.
  EffectSource heavy("a", stream(1'600'000, 10), settings, EffectSource::Bound::AllRuns);
  EXPECT_FALSE(heavy.refusalOfRuns(1, 1200));
  EXPECT_FALSE(measureStatistics(heavy, {.places = {{1200, ""}}, .runs = 4}));
  EXPECT_TRUE(refusalOfStatistics(heavy, {1, 1200}, planBaselineStatistics));
  EXPECT_EQ(heavy.work(), 0U);

  // Sides that agree need no statistics.
  EffectSource same("a", stream(1'600'000, 10), settings, EffectSource::Bound::AllRuns);
  EffectSource reseeded("a", stream(1'600'000, 10), {.frames = 1200, .seed = 77},
                        EffectSource::Bound::AllRuns);
  EXPECT_FALSE(refusalOfComparing(heavy, same, settings));
  EXPECT_TRUE(refusalOfComparing(heavy, reseeded, settings));
  EXPECT_LT(heavy.work(), 1'000'000U);
}

}  // namespace
}  // namespace fx::measure

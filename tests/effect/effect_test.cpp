#include "effect/effect.h"

#include <gtest/gtest.h>

namespace fx {

TEST(DefaultFrameCount, ShowsTheEmissionAndTheLongestLife) {
  const auto frames = [](const Emitter& emitter) { return defaultFrameCount({.emitters = {emitter}}, 60); };
  EXPECT_EQ(frames({.rate = 10, .duration = 1.5F, .life = Random::range(0.4F, 1.2F)}), 162U);
  EXPECT_EQ(frames({.rate = 10, .life = Random::spread(2, 0.5F)}), 300U);
  EXPECT_EQ(frames({.bursts = {{.time = 1, .count = 1, .cycles = 3, .interval = 2}}, .delay = 1}), 420U);
  EXPECT_EQ(frames({.rate = 10, .life = Random::constant(0.1F)}), 120U);
  EXPECT_EQ(frames({.rate = 10, .life = Random::constant(1e30F)}), 1800U);
}

}  // namespace fx

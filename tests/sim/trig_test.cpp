#include "sim/trig.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace fx::sim {

TEST(Trig, SineAndCosineKeepTheirStatedError) {
  std::mt19937 random(1);
  for (const float reach : {1.0F, 7.0F, 10000.0F}) {
    for (int i = 0; i < 20000; ++i) {
      const float angle = std::uniform_real_distribution<float>(-reach, reach)(random);
      const SineCosine turn = sineCosine(angle);
      ASSERT_NEAR(turn.sine, std::sin(double{angle}), 2e-7) << angle;
      ASSERT_NEAR(turn.cosine, std::cos(double{angle}), 2e-7) << angle;
    }
  }
}

TEST(Trig, AxesAreExactAndHugeAnglesStayFinite) {
  EXPECT_EQ(sineCosine(0).cosine, 1);
  EXPECT_EQ(sineCosine(90 * kRadiansPerDegree).sine, 1);
  EXPECT_EQ(sineCosine(180 * kRadiansPerDegree).cosine, -1);
  EXPECT_LE(std::fabs(sineCosine(1e30F).sine), 1);
}

TEST(Trig, ArcTangentKeepsItsStatedError) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> coordinate(-100, 100);
  for (int i = 0; i < 50000; ++i) {
    const float y = coordinate(random);
    const float x = coordinate(random);
    ASSERT_NEAR(arcTangent(y, x), std::atan2(double{y}, double{x}), 4e-7);
  }
  for (const float y : {0.0F, -0.0F}) {
    for (const float x : {0.0F, -0.0F, 1.0F, -1.0F}) EXPECT_EQ(arcTangent(y, x), std::atan2(y, x));
  }
}

}  // namespace fx::sim

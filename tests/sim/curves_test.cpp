#include <gtest/gtest.h>

#include <algorithm>

#include "sim/play.h"

namespace fx::sim {
namespace {

/// The curve at 1/600, 2/600 and so on up to 599/600 of a life; entry 0 is unused.
std::vector<double> traceOf(const Curve& curve) {
  Emitter emitter = puff(1, 10);
  emitter.rotation = {.start = {Random::constant(1)}, .curve = curve};
  Player player = played(emitter, 0);
  std::vector<double> trace(600);
  for (std::size_t tick = 1; tick < trace.size(); ++tick) {
    player.advance(1.0 / 60);
    trace[tick] = firstOf(player, Attribute::Rotation);
  }
  return trace;
}

double bezierByHand(const std::array<float, 4>& handles, double time) {
  const auto cubic = [](double a, double b, double s) {
    return 3 * (1 - s) * s * ((1 - s) * a + s * b) + s * s * s;
  };
  double low = 0;
  double high = 1;
  for (int i = 0; i < 50; ++i)
    (cubic(handles[0], handles[2], (low + high) / 2) < time ? low : high) = (low + high) / 2;
  return cubic(handles[1], handles[3], low);
}

}  // namespace

TEST(Curves, HoldOutsideTheKeysAndJumpWhereTwoShareATime) {
  const auto trace =
      traceOf({.keys = {{0.25F, {10}}, {0.5F, {20}}, {0.5F, {-5}, Interpolation::Step}, {0.75F, {7}}}});
  EXPECT_EQ(trace[100], 10);
  EXPECT_EQ(trace[225], 15);
  EXPECT_NEAR(trace[299], 20, 0.1);
  EXPECT_EQ(trace[300], -5);
  EXPECT_EQ(trace[449], -5);
  EXPECT_EQ(trace[450], 7);
  EXPECT_EQ(trace[599], 7);
}

TEST(Curves, LoopRepeatsTheKeysSpanOnBothSides) {
  const auto trace = traceOf({.keys = {{0.25F, {0}}, {0.5F, {150}}}, .mode = CurveMode::Loop});
  for (const int tick : {30, 180, 330, 480}) EXPECT_NEAR(trace[tick], 30, 1e-3) << tick;
  EXPECT_EQ(traceOf({.keys = {{0.5F, {1}}, {0.5F, {2}}}, .mode = CurveMode::Loop})[400], 2);
}

TEST(Curves, AnyNumberOfKeysIsSearchedRightly) {
  for (const int segments : {1, 2, 3, 4, 7, 8, 15, 16, 17, 1023}) {
    Curve zigzag;
    for (int k = 0; k <= segments; ++k) {
      zigzag.keys.push_back(
          {static_cast<float>(k) / static_cast<float>(segments), {static_cast<float>(k % 2)}});
    }
    const auto trace = traceOf(zigzag);
    for (int tick = 1; tick < 600; ++tick) {
      ASSERT_NEAR(trace[tick], 1 - std::abs(std::fmod(tick * segments / 600.0, 2) - 1), 3e-4) << segments;
    }
  }
}

TEST(Curves, BezierFollowsItsHandles) {
  for (const std::array<float, 4>& handles :
       {std::array{0.42F, 0.0F, 0.58F, 1.0F}, {0, 1, 0, 1}, {0.3F, -1, 0.6F, 2}}) {
    const auto trace =
        traceOf({.keys = {{0, {0}, Interpolation::Bezier, handles}, {1, {1}}}, .overshoot = true});
    for (int tick = 1; tick < 600; ++tick)
      ASSERT_NEAR(trace[tick], bezierByHand(handles, tick / 600.0), 2e-5);
  }
}

TEST(Curves, BezierStaysBetweenItsKeysUnlessAllowedOut) {
  const auto trace = traceOf({.keys = {{0, {3}, Interpolation::Bezier, {0.3F, -1, 0.6F, 2}}, {1, {1}}}});
  EXPECT_EQ(*std::min_element(trace.begin() + 1, trace.end()), 1);
  EXPECT_EQ(*std::max_element(trace.begin() + 1, trace.end()), 3);
}

TEST(Curves, EachParticleScalesThemAndSizesStopAtZero) {
  Emitter emitter = puff(200, 1);
  emitter.size = {.start = {Random::range(1, 2)}, .curve = Curve{.keys = {{0, {30}}, {1, {-10}}}}};
  emitter.color.curve = Curve{.keys = {{0, {0.25F, 0, 1, 1}}, {1, {0.25F, 1, 1, 0}}}};
  const Player half = played(emitter, 30);
  const auto sizes = valuesOf(half, Attribute::Size);
  EXPECT_NEAR(*std::min_element(sizes.begin(), sizes.end()), 10.2, 0.2);
  EXPECT_NEAR(*std::max_element(sizes.begin(), sizes.end()), 19.8, 0.2);
  EXPECT_EQ(firstOf(half, Attribute::Red), 0.25);
  EXPECT_EQ(firstOf(half, Attribute::Green), 0.5);
  EXPECT_EQ(firstOf(played(emitter, 59), Attribute::Size), 0);
}

}  // namespace fx::sim

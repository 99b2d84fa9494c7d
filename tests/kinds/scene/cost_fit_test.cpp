#include "kinds/scene/cost_fit.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <vector>

namespace fx::scene {
namespace {

constexpr CostModel kGuess{20, 0.015F, 0.1F, 0.02F, 2.5F, 0.1F, 2};

/// A device that takes 5 ms, 4 µs a particle, 0.05 ms an effect and 0.7 ms a light, give or take half a
/// millisecond. There are always two voices.
std::vector<TimedFrame> framesOfADevice() {
  std::mt19937 random(1);
  std::vector<TimedFrame> frames;
  for (std::uint32_t frame = 0; frame < 3000; ++frame) {
    const auto wave = [&](double height, double period) {
      return static_cast<std::uint32_t>(height * (1 + std::sin(frame / period)));
    };
    const DeviceLoad load{
        .particles = wave(900, 23), .effects = wave(20, 9), .lights = wave(2, 71), .voices = 2};
    const double noise = static_cast<double>(random() % 1001) / 1000 - 0.5;
    frames.push_back({load, 5 + 0.004 * load.particles + 0.05 * load.effects + 0.7 * load.lights + noise});
  }
  return frames;
}

void expectTheDevice(const CostFit& fit) {
  EXPECT_NEAR(fit.model.particleMs, 0.004, 0.0001);
  EXPECT_NEAR(fit.model.effectMs, 0.05, 0.002);
  EXPECT_NEAR(fit.model.lightMs, 0.7, 0.05);
  EXPECT_NEAR(fit.model.baseMs + 2 * fit.model.voiceMs, 5, 0.25);
}

TEST(CostFit, FindsTheCostsAndLeavesThoseThatNeverVary) {
  const CostFit fit = fitCosts(framesOfADevice(), kGuess);
  expectTheDevice(fit);
  EXPECT_LT(std::abs(fit.model.lightMs - 0.7), 4 * fit.errors[4].value_or(0));
  EXPECT_FALSE(fit.errors[3] || fit.errors[5] || fit.errors[6]);
  EXPECT_EQ(fit.model.voiceMs, kGuess.voiceMs);
  // The median size of noise that is even from -0.5 to 0.5.
  EXPECT_NEAR(fit.missAfter, 0.25, 0.02);
  EXPECT_GT(fit.missBefore, 20);
}

TEST(CostFit, HitchesAndABusyMinuteAreNotBlamedOnEffects) {
  std::vector<TimedFrame> frames = framesOfADevice();
  for (std::size_t i = 0; i < frames.size(); ++i)
    frames[i].ms += (i % 97 == 0 ? 200 : 0) + (i / 500 == 2 ? 9 : 0);
  expectTheDevice(fitCosts(frames, kGuess));
}

TEST(CostFit, EffectsNeverCostMoreThanWholeFramesTake) {
  // Each further particle costs more than the mean one, as when a cache runs out.
  std::vector<TimedFrame> frames;
  for (std::uint32_t i = 0; i < 600; ++i) {
    const std::uint32_t particles = 3000 + i % 200;
    frames.push_back({{.particles = particles}, 1e-7 * particles * particles});
  }
  const CostFit fit = fitCosts(frames, {});
  EXPECT_NEAR(costOf({.particles = 3100}, fit.model), 0.961, 0.01);
}

TEST(CostFit, NoCostIsNegative) {
  std::vector<TimedFrame> frames = framesOfADevice();
  for (TimedFrame& frame : frames) frame.ms -= 0.06 * frame.load.effects;
  const CostFit fit = fitCosts(frames, kGuess);
  EXPECT_EQ(fit.model.effectMs, 0);
  EXPECT_NEAR(fit.model.particleMs, 0.004, 0.0001);
  EXPECT_NEAR(fitCosts(std::span(frames).first(1), {}).model.baseMs, frames[0].ms, 1e-5);
}

}  // namespace
}  // namespace fx::scene

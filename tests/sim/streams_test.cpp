#include "sim/streams.h"

#include <gtest/gtest.h>

#include "sim/play.h"

namespace fx::sim {
namespace {

constexpr std::size_t kSamples = 1 << 16;

std::vector<float> counterDraws(std::uint32_t seed, std::string_view emitter, std::uint32_t firstId,
                                Draw draw) {
  std::vector<float> values(kSamples);
  drawUnits(streamsOf(Generator::Counter, seed, emitter, 0), firstId, draw, values);
  return values;
}

/// Pairs fall evenly into a 16 x 16 grid only if both are uniform and independent. Chi-squared with 255
/// degrees of freedom lies outside these bounds less than once in 100,000.
void expectUniformAndIndependent(const std::vector<float>& a, const std::vector<float>& b) {
  std::array<double, 256> cells{};
  for (std::size_t i = 0; i < a.size(); ++i) {
    ++cells.at(static_cast<std::size_t>(a[i] * 16) * 16 + static_cast<std::size_t>(b[i] * 16));
  }
  const double expected = static_cast<double>(a.size()) / 256;
  double chiSquared = 0;
  for (const double cell : cells) chiSquared += (cell - expected) * (cell - expected) / expected;
  EXPECT_GT(chiSquared, 160);
  EXPECT_LT(chiSquared, 375);
}

}  // namespace

TEST(Counter, NeighbouringParticlesSeedsAndEmittersAreIndependent) {
  const auto draws = counterDraws(0, "a", 0, Draw::Life);
  for (const std::uint32_t gap : {1U, 2U, 1024U, 8192U}) {
    expectUniformAndIndependent(draws, counterDraws(0, "a", gap, Draw::Life));
    expectUniformAndIndependent(draws, counterDraws(gap, "a", 0, Draw::Life));
  }
  expectUniformAndIndependent(draws, counterDraws(0, "b", 0, Draw::Life));
}

TEST(Counter, EveryPairOfAttributesIsIndependent) {
  std::vector<std::vector<float>> draws;
  for (std::uint32_t n = 0; n < 25; ++n) {
    draws.push_back(counterDraws(7, "main", 0, Draw::Life + n));
    draws.back().resize(kSamples / 4);
    for (std::uint32_t earlier = 0; earlier < n; ++earlier)
      expectUniformAndIndependent(draws[earlier], draws[n]);
  }
}

TEST(Counter, OneParticleIsUniformOverSeeds) {
  std::vector<float> first(kSamples / 4), second(kSamples / 4);
  for (std::uint32_t i = 0; i < first.size(); ++i) {
    drawUnits(streamsOf(Generator::Counter, 2 * i, "main", 0), 0, Draw::Life, {&first[i], 1});
    drawUnits(streamsOf(Generator::Counter, 2 * i + 1, "main", 0), 0, Draw::Life, {&second[i], 1});
  }
  expectUniformAndIndependent(first, second);
}

TEST(Counter, ADrawDependsNeitherOnOtherAttributesNorOnOtherEmitters) {
  Emitter emitter = puff(50);
  emitter.size.start = {Random::range(1, 9)};
  const auto expected = valuesOf(played(emitter, 1), Attribute::Size);
  emitter.speed = Random::range(1, 2);
  Player player({.emitters = {{.id = "other", .maxParticles = 5, .burst = 5}, emitter}});
  player.advance(1.0 / 60);
  for (std::size_t i = 0; i < 50; ++i) EXPECT_EQ(player.frame()[1][Attribute::Size][i], expected[i]);
}

TEST(Xorshift32, FollowsTheSequencesOfVersion1Runtimes) {
  struct Case {
    std::uint32_t seed, emitter, particle;
    std::array<double, 3> states;
  };
  for (const Case& known : {Case{0, 0, 0, {1359758873, 3761132862, 2075758394}},
                            Case{42, 1, 7, {2497543377, 1404006194, 2003268310}},
                            Case{4000000000, 2, 70000, {4172213049, 2633163389, 3608766019}}}) {
    for (std::uint32_t n = 0; n < 3; ++n) {
      float value = 0;
      drawUnits(streamsOf(Generator::Xorshift32, known.seed, "", known.emitter), known.particle,
                Draw::Life + n, {&value, 1});
      EXPECT_EQ(value, static_cast<float>(known.states[n] / 0x1p32));
    }
  }
}

TEST(Xorshift32, DrawsLifeFirstAndHardlyVariesIt) {
  // With seed 42 the first draws of 100 particles lie in 0.703..0.711: lives of 421.8 to 426.6 ticks.
  Emitter emitter = puff(100);
  emitter.life = Random::range(0, 10);
  Player player({.seed = 42, .generator = Generator::Xorshift32, .emitters = {emitter}});
  player.advance(421.0 / 60);
  EXPECT_EQ(player.frame()[0].count, 100U);
  player.advance(6.0 / 60);
  EXPECT_EQ(player.frame()[0].count, 0U);
}

}  // namespace fx::sim

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>
#include <limits>
#include <vector>

#include "measure/cost.h"
#include "measure/effect_source.h"
#include "measure/measure_kernels.h"
#include "measure/seed_statistics.h"
#include "sim/streams.h"

namespace fx::measure {
namespace {

/// Particles given as x, y, size and rotation. What lies past them is NaN, which no result may show.
class Particles {
 public:
  explicit Particles(const std::vector<std::array<float, 4>>& rows) {
    constexpr std::array<std::size_t, 4> kAttributes{0, 1, 3, 4};
    view_.count = static_cast<std::uint32_t>(rows.size());
    for (std::size_t i = 0; i < 4; ++i) {
      for (const auto& row : rows) values_[i].push_back(row[i]);
      values_[i].resize(rows.size() + kLanes, std::numeric_limits<float>::quiet_NaN());
      view_.columns[kAttributes[i]] = Column::varying(values_[i].data());
    }
  }

  const ParticleView& view() const { return view_; }
  double overdraw() const { return meanOverdraw({&view_, 1}, {}); }

 private:
  std::array<std::vector<float>, 4> values_;
  ParticleView view_;
};

std::vector<std::array<float, 4>> scattered(std::uint32_t count) {
  std::vector<std::array<float, 4>> rows(count);
  std::uint32_t state = count;
  for (auto& row : rows) {
    for (float& value : row)
      value = std::ldexp(static_cast<float>(sim::mix(++state)) - 2e9F, -static_cast<int>(state % 40));
  }
  return rows;
}

TEST(MeasureKernels, EveryVectorTargetGivesTheSameBits) {
  for (const std::uint32_t count : {1U, 7U, 8U, 17U, 1003U}) {
    const Particles particles(scattered(count));
    const Moments moments = momentsOf(particles.view()[Attribute::X], count);
    const BoundingBox bounds = boundsOf(particles.view());
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(momentsOf(particles.view()[Attribute::X], count).sum, moments.sum) << hwy::TargetName(target);
      EXPECT_EQ(momentsOf(particles.view()[Attribute::X], count).squares, moments.squares);
      EXPECT_EQ(boundsOf(particles.view()).min, bounds.min);
      EXPECT_EQ(boundsOf(particles.view()).max, bounds.max);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(MeasureKernels, ProductsAreAddedOneByOneOnEveryVectorTarget) {
  std::vector<VariableRow> plain(37);
  std::vector<VariableRow> weighted(plain.size());
  const auto values = scattered(37 * 3);
  ProductSums expected;
  for (std::size_t row = 0; row < plain.size(); ++row) {
    for (std::size_t i = 0; i < plain[row].size(); ++i) {
      plain[row][i] = values[3 * row + i / 4][i % 4];
      weighted[row][i] = plain[row][i] * 1.1;
      expected.sum[i] += weighted[row][i];
      for (std::size_t j = 0; j <= i; ++j) expected.product[i][j] += weighted[row][i] * plain[row][j];
    }
  }
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    ProductSums sums;
    addProducts(std::span(weighted).first(5), std::span(plain).first(5), sums);
    addProducts(std::span(weighted).subspan(5), std::span(plain).subspan(5), sums);
    EXPECT_EQ(sums.sum, expected.sum) << hwy::TargetName(target);
    for (std::size_t i = 0; i < sums.sum.size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) EXPECT_EQ(sums.product[i][j], expected.product[i][j]);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(SeedSampler, StagesEndInTheFiguresOfOneMeasurement) {
  Effect effect;
  Emitter& emitter = effect.emitters.emplace_back();
  emitter.maxParticles = emitter.burst = 70;
  emitter.life = Random::range(0.1F, 0.5F);
  EffectSource source("", effect, {.frames = 20});
  const StatisticsPlan plan{{{5, ""}, {15, ""}}, 96};
  const Estimate whole = measureStatistics(source, plan)->checkpoints[1].count;
  ASSERT_GT(whole.error, 0);
  SeedSampler sampler(source, plan);
  for (const std::uint32_t runs : {8U, 32U, 64U}) EXPECT_EQ(sampler.measure(runs)->runs, runs);
  const SeedStatistics staged = *sampler.measure(128);
  EXPECT_EQ(staged.runs, 96U);
  EXPECT_EQ(staged.checkpoints[1].count.value, whole.value);
  EXPECT_EQ(staged.checkpoints[1].count.error, whole.error);
}

TEST(MeasureKernels, SumsFollowTheFormulasForWholeNumbers) {
  std::vector<std::array<float, 4>> rows;
  for (int i = 1; i <= 101; ++i) rows.push_back({static_cast<float>(i), 0.1F, 0, 0});
  const Particles particles(rows);
  const Moments moments = momentsOf(particles.view()[Attribute::X], 101);
  EXPECT_EQ(moments.sum, 101.0 * 102 / 2);
  EXPECT_EQ(moments.squares, 101.0 * 102 * 203 / 6);
  EXPECT_NEAR(deviationOf(moments, 101), std::sqrt((101.0 * 101 - 1) / 12), 1e-9);
  EXPECT_EQ(deviationOf(momentsOf(particles.view()[Attribute::Y], 101), 101), 0);
}

TEST(MeasureKernels, BoundsHoldUprightAndTurnedQuads) {
  const BoundingBox bounds = boundsOf(Particles({{-10, 0, 4, 0}, {20, 5, 10, 45}}).view());
  EXPECT_EQ(bounds.min[0], -12);
  EXPECT_NEAR(bounds.max[0], 20 + 5 * std::sqrt(2), 1e-5);
  EXPECT_NEAR(bounds.max[1], 5 + 5 * std::sqrt(2), 1e-5);
  EXPECT_EQ(bounds.max[2], 0);
}

double screensOf(const std::vector<std::array<float, 4>>& rows, std::vector<sim::QuadShape> shapes = {}) {
  const Particles particles(rows);
  return screenFillOf({&particles.view(), 1}, shapes, {100, 50}) / 5000;
}

TEST(ScreenFill, CountsOnlyWhatOneScreenHolds) {
  EXPECT_EQ(screensOf({}), 0);
  EXPECT_DOUBLE_EQ(screensOf({{0, 0, 1e6F, 0}, {900, 0, 1e5F, 30}}), 2);
  EXPECT_DOUBLE_EQ(screensOf({{0, 0, 50, 0}, {0, 1e4F, 50, 0}, {-1e4F, 0, 50, 0}}), 0.5);
  EXPECT_NEAR(screensOf({{7000, 0, 50, 0}, {7050, 0, 50, 0}, {0, 0, 50, 0}}), 1, 0.02);
  // A bar of 400 x 10 crosses the screen's width, and when it stands, its height.
  EXPECT_NEAR(screensOf({{0, 0, 400, 0}}, {{.aspect = 40}}), 0.2, 1e-6);
  EXPECT_NEAR(screensOf({{0, 0, 400, 90}}, {{.aspect = 40}}), 0.1, 1e-4);
}

TEST(ScreenFill, FindsASmallKnotInAWideCrowd) {
  std::vector<std::array<float, 4>> rows;
  for (int y = 0; y < 90; ++y) {
    for (int x = 0; x < 100; ++x)
      rows.push_back({static_cast<float>(x * 900), static_cast<float>(y * 900), 50, 0});
  }
  rows.insert(rows.begin() + 4000, 40, {31'050, 40'050, 50, 0});
  EXPECT_NEAR(screensOf(rows), 20, 0.4);
}

TEST(ScreenFill, FindsAKnotThatOnlyJustBeatsWhatIsKnown) {
  // Two knots of quads of 10 x 10, which fill 8 and 8.4 screens.
  std::vector<std::array<float, 4>> rows(400, {0, 0, 10, 0});
  rows.insert(rows.end(), 420, {5000, 5000, 10, 0});
  const Particles particles(rows);
  EXPECT_NEAR(screenFillOf({&particles.view(), 1}, {}, {100, 50}, 8.2 * 5000), 8.4 * 5000, 1);
}

TEST(ScreenFill, FindsTheFullerOfTwoKnotsWhoseQuadsAreMixed) {
  std::uint32_t state = 0;
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<std::array<float, 4>> rows(2000);
    std::array<double, 2> areas{};
    for (auto& row : rows) {
      const std::uint32_t knot = sim::mix(++state) % 2;
      row = {static_cast<float>(knot * 5000), 0, static_cast<float>(10 + sim::mix(++state) % 30), 0};
      areas[knot] += double{row[2]} * row[2];
    }
    const double best = std::max(areas[0], areas[1]);
    const Particles particles(rows);
    EXPECT_GE(screenFillOf({&particles.view(), 1}, {}, {100, 50}, best / 1.03), best / 1.02) << trial;
  }
}

TEST(ScreenFill, AgreesWithTryingEveryPlace) {
  std::uint32_t state = 0;
  const auto draw = [&](std::uint32_t below) { return static_cast<float>(sim::mix(++state) % below); };
  for (int trial = 0; trial < 12; ++trial) {
    // Edges lie on multiples of 5, so the best place does too.
    std::vector<std::array<float, 4>> rows(1 + trial * 4);
    for (auto& row : rows) row = {5 * draw(60), 5 * draw(40), 10 + 10 * draw(trial % 2 == 0 ? 3 : 20), 0};
    double best = 0;
    for (int place = 0; place < 60 * 50; ++place) {
      const int left = place % 60 * 5 - 50;
      const int bottom = place / 60 * 5 - 50;
      const auto overlap = [](double centre, double size, double from, double to) {
        return std::max(0.0, std::min(centre + size / 2, to) - std::max(centre - size / 2, from));
      };
      double area = 0;
      for (const auto& [x, y, size, turn] : rows)
        area += overlap(x, size, left, left + 100) * overlap(y, size, bottom, bottom + 50);
      best = std::max(best, area / 5000);
    }
    EXPECT_LE(screensOf(rows), best * 1.000001) << trial;
    EXPECT_GE(screensOf(rows), best / 1.02) << trial;
  }
}

TEST(Overdraw, IsTheSumOfAreasOverTheirUnion) {
  EXPECT_EQ(Particles({}).overdraw(), 0);
  EXPECT_EQ(Particles({{0, 0, 0, 0}}).overdraw(), 0);
  EXPECT_NEAR(Particles({{0, 0, 2, 0}, {1e4F, -1e4F, 2, 30}}).overdraw(), 1, 1e-9);
  EXPECT_NEAR(Particles({{3, 3, 2, 0}, {3, 3, 2, 90}, {3, 3, 2, 0}}).overdraw(), 3, 0.01);
  EXPECT_NEAR(Particles({{0, 0, 2, 0}, {1, 1, 2, 0}}).overdraw(), 8.0 / 7, 0.01);
  // A square and its copy turned by 45 degrees share a regular octagon.
  const double octagon = 8 * (std::sqrt(2) - 1);
  EXPECT_NEAR(Particles({{0, 0, 2, 0}, {0, 0, 2, 45}}).overdraw(), 8 / (8 - octagon), 0.01);
}

}  // namespace
}  // namespace fx::measure

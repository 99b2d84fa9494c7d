#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "playing.h"
#include "scene/geometry.h"

namespace fx::scene {
namespace {

constexpr std::uint32_t kTrials = 2000;

/// A source in the middle of 9 by 9 targets.
Scene ringed(const std::string& source, const std::string& target, const std::string& more = "") {
  return withFire(R"("size": [9, 9], "ignite": [{"cell": [4, 4]}], "objects": [{"material": ")" + target +
                  R"(", "cell": [0, 0], "size": [9, 9]}, {"material": ")" + source +
                  R"(", "cell": [4, 4]}])" + more);
}

/// Holds the share of targets at each distance that the first attempt lights to four standard errors.
void expectChances(const Scene& scene, Tick firstAttempt, const std::array<double, 4>& chances) {
  std::array<double, 5> lit{};
  for (std::uint32_t seed = 0; seed < kTrials; ++seed) {
    for (const Event& event : burn(scene, firstAttempt + 1, seed).of(EventKind::Spread)) {
      ASSERT_EQ(event.tick, firstAttempt);
      ++lit.at(cellsBetween(event.cell, {4, 4}));
    }
  }
  for (std::size_t distance = 1; distance <= 4; ++distance) {
    const double draws = 8.0 * static_cast<double>(distance) * kTrials;
    const double chance = chances[distance - 1];
    EXPECT_NEAR(lit[distance] / draws, chance, 4 * std::sqrt(chance * (1 - chance) / draws)) << distance;
  }
}

TEST(Spread, IgnitionFrequenciesMatchTheFormula) {
  const auto formula = [](double source, double target) {
    const double chance = 0.35 * source * target;
    return std::array{chance, chance * 0.6, chance * 0.3, 0.0};
  };
  expectChances(ringed("crate", "crate"), 12, formula(0.8, 0.8));
  expectChances(ringed("oil-barrel", "wet-grass"), 12, formula(1, 0.2));
  expectChances(ringed("wet-grass", "oil-barrel"), 12, formula(0.2, 1));
}

TEST(Spread, IntervalAndConstantsAreSettings) {
  const std::string rules = R"(, "materials": {"oil-barrel": {"spreadRadius": 4}},
    "rules": {"spreadInterval": 0.05, "spreadChance": 0.5, "distanceFactors": [0.2, 1, 0, 0.5]})";
  expectChances(ringed("oil-barrel", "crate", rules), 3, {0.08, 0.4, 0, 0.2});
}

TEST(Spread, StopsAtTheSourcesRadius) {
  expectChances(ringed("hay", "crate", R"(, "materials": {"hay": {"spreadRadius": 1}})"), 12,
                {0.35 * 0.9 * 0.8});
}

TEST(Spread, AConductorTriesTwiceAsOften) {
  expectChances(ringed("oil", "crate"), 6, {0.28, 0.168, 0.084, 0});
}

TEST(Spread, AttemptsAreIndependentOverTime) {
  const Scene scene = withFire(R"("map": ["cc"], "ignite": [{"cell": [0, 0]}])");
  double spared = 0;
  for (std::uint32_t seed = 0; seed < kTrials; ++seed)
    spared += burn(scene, 61, seed).of(EventKind::Spread).empty();
  EXPECT_NEAR(spared / kTrials, std::pow(1 - 0.35 * 0.8 * 0.8, 5), 0.04);
}

TEST(Spread, ADrawDoesNotDependOnOtherObjects) {
  const Scene alone = withFire(R"("map": ["cc........"], "ignite": [{"cell": [0, 0]}])");
  const Scene crowded = withFire(R"("map": ["cc.....hhh"], "ignite": [{"cell": [0, 0]}, {"cell": [9, 0]}])");
  for (std::uint32_t seed = 0; seed < 50; ++seed) {
    EXPECT_EQ(burn(alone, 240, seed).of(EventKind::Ignited, 1),
              burn(crowded, 240, seed).of(EventKind::Ignited, 1));
  }
}

TEST(Spread, StoneNeverBurns) {
  const Scene scene = withFire(R"("map": ["BoBoB", "oT#hB", "BoBoB"], "rules": {"spreadChance": 1},
    "materials": {"trap": {"symbol": "T", "flammability": 1, "behavior": "special", "jet": {}}},
    "ignite": [{"cell": [2, 1]}, {"cell": [1, 1]}])");
  constexpr Id kStone = 7;
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    const Burn result = burn(scene, 400, seed);
    ASSERT_EQ(result.of(EventKind::Ignited).size(), 14U);
    EXPECT_TRUE(result.of(EventKind::Ignited, kStone).empty());
    EXPECT_EQ(result.state.tiles[kStone].condition, Condition::Intact);
  }
}

TEST(Spread, WorkFollowsTheFiresAndNotTheGrid) {
  const auto workOn = [](const std::string& size) {
    const Scene scene = withFire(R"("map": ["", "", "", "   ccc"], "rules": {"spreadChance": 0},
      "ignite": [{"cell": [4, 3]}], "size": )" +
                                 size);
    Logic logic(scene, startingState(scene, 0));
    for (int tick = 0; tick < 300; ++tick) logic.step();
    return logic.work();
  };
  EXPECT_EQ(workOn("[10, 10]"), workOn("[500, 500]"));
}

std::map<std::string, double> sharesIn(const Scene& scene, std::uint32_t seed) {
  std::map<std::string, double> shares;
  const FireGrid grid = scene.fire.value_or(FireGrid{});
  const LogicState state = startingState(scene, seed);
  for (const CellState& tile : state.tiles)
    shares[grid.materials[tile.material].name] += 1.0 / static_cast<double>(state.tiles.size());
  return shares;
}

TEST(Generator, FillsByTheme) {
  auto cellar =
      sharesIn(withFire(R"("size": [200, 200], "generate": {"theme": "dry-cellar", "wall": "floor"})"), 1);
  EXPECT_NEAR(cellar["floor"], 0.75, 0.02);
  EXPECT_NEAR(cellar["crate"], 0.25 * 0.45, 0.015);
  EXPECT_NEAR(cellar["hay"], 0.25 * 0.35, 0.015);
  EXPECT_EQ(cellar["wet-grass"] + cellar["oil"], 0);
  auto cave = sharesIn(withFire(R"("size": [200, 200], "generate": {"theme": "damp-cave"})"), 1);
  EXPECT_NEAR(cave["wet-grass"], 0.4 * 0.55, 0.02);
  EXPECT_NEAR(cave["oil"], 0.4 * 0.25, 0.015);
  EXPECT_EQ(cave["crate"] + cave["hay"], 0);
}

TEST(Generator, FollowsTheSeedAndAlwaysLightsSomething) {
  const Scene scene = withFire(R"("size": [16, 12], "generate": {"theme": "damp-cave"})");
  for (std::uint32_t seed = 0; seed < 50; ++seed) {
    EXPECT_EQ(startingState(scene, seed).tiles, startingState(scene, seed).tiles);
    EXPECT_NE(startingState(scene, seed).tiles, startingState(scene, seed + 1).tiles);
    EXPECT_EQ(burn(scene, 1, seed).state.fires.size(), 1U);
  }
}

TEST(Generator, AnIgnitionTakesTheFirstOfTheNearestFuel) {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    const Cell from{static_cast<std::int32_t>(seed % 19), static_cast<std::int32_t>(seed % 11)};
    const Scene scene = withFire(fmt::format(
        R"("size": [19, 11], "generate": {{"theme": "dry-cellar", "density": 0.03}}, "ignite": [{{"cell": [{}, {}]}}])",
        from.x, from.y));
    const FireGrid& grid = scene.fire.value();
    const LogicState state = startingState(scene, seed);
    Cell nearest = from;
    std::int32_t least = 99;
    for (std::uint32_t index = 0; index < state.tiles.size(); ++index) {
      const Cell cell = grid.cellAt(index);
      const std::int32_t ring = std::max(std::abs(cell.x - from.x), std::abs(cell.y - from.y));
      if (ring >= least || fuelOf(grid, state, index).flammability <= 0) continue;
      least = ring;
      nearest = cell;
    }
    EXPECT_EQ(state.ignitions[0].cell, nearest) << seed;
  }
}

}  // namespace
}  // namespace fx::scene

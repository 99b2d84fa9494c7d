// What version 2 adds to the fire: weather, walls, healing, scorch and the main path.
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "playing.h"
#include "scene/geometry.h"

namespace fx::scene {
namespace {

Scene withFire2(const std::string& members) {
  return parsed(R"({"version": 2, "fire": {"effects": {"burning": "spark.fx.json"}, )" + members + "}}");
}

/// Holds how often the first attempt, at tick 12, lights each cell to four standard errors.
void expectChancesByCell(const Scene& scene, const std::vector<double>& chances) {
  constexpr std::uint32_t kSeeds = 3000;
  std::vector<double> lit(chances.size());
  for (std::uint32_t seed = 0; seed < kSeeds; ++seed) {
    for (const Event& event : burn(scene, 13, seed).of(EventKind::Spread)) ++lit.at(event.subject);
  }
  for (std::size_t cell = 0; cell < chances.size(); ++cell) {
    const double chance = chances[cell];
    EXPECT_NEAR(lit[cell] / kSeeds, chance, 4 * std::sqrt(chance * (1 - chance) / kSeeds)) << cell;
  }
}

/// The grid's rows, joined by slashes, with an x for each object that is the subject of such an event.
std::string cellsWith(EventKind kind, const Scene& scene, Tick ticks) {
  const Cell size = scene.fire.value().size;
  std::string rows(static_cast<std::size_t>(size.x), '.');
  for (std::int32_t y = 1; y < size.y; ++y) rows += '/' + rows.substr(0, size.x);
  for (const Event& event : burn(scene, ticks).of(kind)) {
    if (isObject(event.subject)) rows.at(event.cell.y * (size.x + 1) + event.cell.x) = 'x';
  }
  return rows;
}

/// Every attempt within three cells succeeds, and stone and doors stop fire.
Scene walled(const std::string& map, const std::string& lit, const std::string& more = "") {
  return withFire2(R"("rules": {"spreadChance": 1, "distanceFactors": [1, 1, 1]}, "materials": {
    "crate": {"flammability": 1}, "stone": {"stopsFire": true},
    "door": {"like": "crate", "symbol": "D", "stopsFire": true, "burnTime": 0.5, "spreadRadius": 0, "health": 9},
    "oil-barrel": {"spreadRadius": 0, "threshold": 0, "blastRadius": 3},
    "trap": {"like": "oil-barrel", "symbol": "T", "behavior": "special", "jet": {}}},
    "map": )" + map +
                   R"(, "ignite": [{"cell": )" + lit + "}]" + more);
}

TEST(Weather, RainTakesItsShareOfTheChance) {
  const std::string level = R"("map": ["cccc"], "ignite": [{"cell": [0, 0]}], "rules": {"rain": )";
  // 0.35 x 0.8 x 0.8 x 0.25, and the distance factors.
  expectChancesByCell(withFire2(level + "0.75}"), {0, 0.056, 0.0336, 0.0168});
  expectChancesByCell(withFire2(level + "1}"), {0, 0, 0, 0});
}

TEST(Weather, WindLeansTheSpreadWithYUp) {
  const Scene scene = withFire2(R"("map": ["BBBB", "BBBB", "BBBB"], "ignite": [{"cell": [1, 1]}],
    "rules": {"spreadChance": 0.4, "distanceFactors": [1, 0.5], "wind": [0.75, 0.5]})");
  expectChancesByCell(scene, {0.3, 0.6, 0.9, 0.4, 0.1, 0, 0.7, 0.35, 0, 0.2, 0.5, 0.3});
}

TEST(Walls, CastAShadowOnTheSpread) {
  const Scene scene = walled(R"(["cccc", "cccc", "c#cc", "cccc", "cccc"])", "[0, 2]");
  // The wall's near corners lie on the diagonals, so it hides every line that is flatter than those.
  EXPECT_EQ(cellsWith(EventKind::Spread, scene, 13), "xxx./xx../..../xx../xxx.");
}

TEST(Walls, ADiagonalOneHasNoGaps) {
  const Scene scene = walled(R"(["ccc#c", "cc#cc", "c#ccc", "#cccc"])", "[1, 1]");
  EXPECT_EQ(cellsWith(EventKind::Ignited, scene, 300), "xxx../xx.../x..../.....");
  const std::string actor = R"(, "actors": [{"cell": [1, 1], "fear": 0}])";
  EXPECT_TRUE(burn(walled(R"(["c#", "#."])", "[0, 0]", actor), 13).of(EventKind::Damage).empty());
  EXPECT_EQ(burn(walled(R"(["c#", ".."])", "[0, 0]", actor), 13).of(EventKind::Damage).size(), 1U);
}

TEST(Walls, ADoorHoldsUntilItHasBurntAway) {
  // The door is lit at tick 12 and gone at 42, so the attempt at 48 is the first to pass.
  EXPECT_EQ(burn(walled(R"(["cDc"])", "[0, 0]"), 60).of(EventKind::Ignited, 2).at(0).tick, 48U);
}

TEST(Walls, TakeTheBlastOrJetThatTheyStop) {
  EXPECT_EQ(cellsWith(EventKind::Damage, walled(R"(["c#cBDcc"])", "[3, 0]"), 3), ".xx.x..");
  EXPECT_EQ(cellsWith(EventKind::Damage, walled(R"(["TcDcc"])", "[0, 0]"), 3), ".xx..");
  const Scene felled = withFire2(R"("map": ["c#B#c"], "ignite": [{"cell": [2, 0]}], "materials": {
    "stone": {"stopsFire": true, "health": 1}, "oil-barrel": {"threshold": 0}})");
  EXPECT_EQ(cellsWith(EventKind::Destroyed, felled, 3), ".x.x.");
  EXPECT_EQ(cellsWith(EventKind::Ignited, felled, 3), "..x..");
}

TEST(Healing, FlamesGiveHealthUpToTheLimitAndBlastsStillHurt) {
  const std::string actors = R"(, "actors": [
    {"cell": [1, 0], "fear": 0, "health": 50, "healing": 4, "maxHealth": 60}, {"cell": [0, 1], "fear": 0}])";
  const Burn beside = burn(walled(R"(["c.", ".."])", "[0, 0]", actors), 61);
  const std::vector<Event> healed{{12, EventKind::Healed, kFirstActor, 0, {1, 0}, 4},
                                  {24, EventKind::Healed, kFirstActor, 0, {1, 0}, 4},
                                  {36, EventKind::Healed, kFirstActor, 0, {1, 0}, 2}};
  EXPECT_EQ(beside.of(EventKind::Healed), healed);
  EXPECT_EQ(beside.state.actors[0].health, 60);
  EXPECT_EQ(beside.state.actors[1].health, 100 - 5 * 5);
  EXPECT_EQ(burn(walled(R"(["T.", ".."])", "[0, 0]", actors), 3).state.actors[0].health, 54);
  EXPECT_EQ(burn(walled(R"(["B.", ".."])", "[0, 0]", actors), 3).state.actors[0].health, 10);
}

TEST(Scorch, MarksTheGroundThatFiresBlastsAndJetsReach) {
  const auto marks = [](const std::string& map, Tick ticks) {
    return cellsWith(EventKind::Scorched,
                     withFire2(R"("rules": {"scorch": {}}, "ignite": [{"cell": [2, 0]}],
      "materials": {"stone": {"stopsFire": true},
        "trap": {"like": "crate", "symbol": "T", "behavior": "special", "jet": {"length": 3}}}, "map": )" +
                               map),
                     ticks);
  };
  EXPECT_EQ(marks(R"(["..h..", "", ""])", 120), "...../...../.....");
  EXPECT_EQ(marks(R"(["..h..", "", ""])", 121), ".xxx./.xxx./.....");
  EXPECT_EQ(marks(R"([".#B..."])", 60), ".xxxx.");
  EXPECT_EQ(marks(R"(["..T...."])", 60), "...xxx.");
}

TEST(Scorch, ChangesTheChanceOfWhatStandsOnItLater) {
  // The hay is gone after one tick, and has marked the crate on the fire's left but not that on its right.
  const Scene scene = withFire2(R"("map": ["hccc"], "materials": {"hay": {"burnTime": 0.01}},
    "rules": {"scorch": {"spreadFactor": 0.25}}, "ignite": [{"cell": [0, 0]}, {"cell": [2, 0]}])");
  expectChancesByCell(scene, {0, 0.056, 0, 0.224});
}

TEST(MainPath, JoinsItsEndsAndHasATrapInEachStretch) {
  const Scene scene =
      withFire2(R"("size": [12, 9], "generate": {"theme": "dry-cellar", "density": 1, "mainPath":
    {"from": [10, 1], "to": [2, 6], "material": "oil", "traps": {"material": "wet-grass", "count": 3}}})");
  const FireGrid& grid = scene.fire.value();
  std::set<std::string> ways;
  std::set<int> places;
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    const LogicState state = startingState(scene, seed);
    const auto symbolAt = [&](Cell cell) {
      return grid.materials[state.tiles[grid.indexOf(cell)].material].symbol;
    };
    const auto isPath = [&](Cell cell) { return symbolAt(cell) == 'o' || symbolAt(cell) == 'g'; };
    std::string way;
    std::vector<int> stretches;
    Cell cell{10, 1};
    // 8 steps to the left and 5 down, with 12 cells between the ends.
    for (int step = 0; step < 13; ++step) {
      const bool left = isPath({cell.x - 1, cell.y});
      cell = stepFrom(cell, left ? Direction::Left : Direction::Down);
      ASSERT_TRUE(isPath(cell)) << seed;
      way += left ? '<' : 'v';
      if (symbolAt(cell) != 'g') continue;
      stretches.push_back(step / 4);
      places.insert(step);
    }
    EXPECT_EQ(cell, (Cell{2, 6}));
    EXPECT_EQ(stretches, (std::vector{0, 1, 2}));
    ways.insert(way);
  }
  EXPECT_EQ(places.size(), 12U);
  // Of 1,287 equally likely ways, 100 draws give about 96.
  EXPECT_GT(ways.size(), 88U);
}

TEST(MainPath, NoTrapLiesUnderAnActor) {
  const Scene scene = withFire2(R"("size": [7, 3], "actors": [{"cell": [3, 1]}], "generate":
    {"theme": "dry-cellar", "density": 1, "mainPath": {"traps": {"material": "oil", "count": 3}}})");
  const FireGrid& grid = scene.fire.value();
  const LogicState state = startingState(scene, 0);
  std::string row;
  for (std::uint32_t index = 7; index < 14; ++index)
    row += grid.materials[state.tiles[index].material].symbol;
  EXPECT_EQ(row, "#.o.o.#");
}

TEST(MainPath, FitsTheSmallestGrid) {
  const Scene scene = withFire2(R"("size": [1, 1], "generate": {"theme": "dry-cellar", "mainPath": {}})");
  EXPECT_EQ(startingState(scene, 0).tiles.at(0).material, kFloor);
}

TEST(LongPlay, NeitherIgnitionsNorWorkPileUp) {
  const Scene scene = withFire(R"("map": ["c.c"], "ignite": [{"cell": [2, 0], "time": 30}])");
  Logic logic(scene, startingState(scene, 0));
  for (int tick = 0; tick < 1000; ++tick) {
    logic.forgetWork();
    logic.ignite({1, 0});
    logic.step();
  }
  EXPECT_EQ(logic.work(), 1U);
  ASSERT_EQ(logic.state().ignitions.size(), 1U);
  EXPECT_EQ(logic.state().ignitions[0].tick, 1800U);
}

}  // namespace
}  // namespace fx::scene

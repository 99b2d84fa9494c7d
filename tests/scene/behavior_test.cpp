#include <gtest/gtest.h>

#include "playing.h"
#include "scene/geometry.h"

namespace fx::scene {
namespace {

using Log = std::vector<std::string>;

/// Lit at its first cell, and without spread, so that only behaviour shows.
Scene unspread(const std::string& members, const std::string& others = "") {
  return withFire(R"("rules": {"spreadChance": 0}, "ignite": [{"cell": [0, 0]}], )" + members, others);
}

Log logOf(const Scene& scene, Tick ticks) {
  const Burn result = burn(scene, ticks);
  Log log;
  for (const Event& event : result.events)
    log.push_back(std::to_string(event.tick) + " " + describe(event, scene, result.state));
  return log;
}

TEST(Behavior, AnOrdinaryObjectBurnsAwayAndLeavesAsh) {
  const Scene scene = unspread(R"("map": ["c"], "materials": {"crate": {"burnRate": 0.5, "burnTime": 2.5}})");
  EXPECT_EQ(logOf(scene, 600), (Log{"0 ignited crate(0,0)", "60 burning crate(0,0) 0.5",
                                    "120 burning crate(0,0) 1", "150 burnt-out crate(0,0)"}));
  EXPECT_EQ(burn(scene, 600).state.tiles[0].condition, Condition::Ash);
}

TEST(Behavior, AnExplosiveDamagesAndIgnitesAllInRangeAtItsThreshold) {
  const Scene scene =
      unspread(R"("map": ["Bu.c", "..gc"], "actors": [{"cell": [0, 1], "name": "rat", "fear": 0,
    "flammability": 0.1}], "materials": {"oil-barrel": {"threshold": 0.5, "damage": 0}, "urn": {"symbol": "u", "health": 40}})");
  EXPECT_EQ(logOf(scene, 31),
            (Log{"0 ignited oil-barrel(0,0)", "30 exploded oil-barrel(0,0)",
                 "30 damage urn(1,0) 40 from oil-barrel(0,0)", "30 destroyed urn(1,0) from oil-barrel(0,0)",
                 "30 ignited rat#0 at (0,1) from oil-barrel(0,0)",
                 "30 damage rat#0 at (0,1) 40 from oil-barrel(0,0)",
                 "30 ignited wet-grass(2,1) from oil-barrel(0,0)",
                 "30 damage wet-grass(2,1) 40 from oil-barrel(0,0)", "30 burnt-out oil-barrel(0,0)"}));
}

TEST(Behavior, BarrelsGoOffOneAfterAnother) {
  const std::vector<Event> blasts = burn(unspread(R"("map": ["B.B.B..B"])"), 600).of(EventKind::Exploded);
  ASSERT_EQ(blasts.size(), 3U);
  for (Tick i = 0; i < 3; ++i) EXPECT_EQ(blasts[i].tick, 36 * (i + 1));
}

TEST(Behavior, AConductorDoesNoDamageAndLeavesAScorchMark) {
  const std::string bystander = R"(, "actors": [{"cell": [1, 0], "fear": 0}])";
  const Burn oil = burn(unspread(R"("map": ["o."])" + bystander), 200);
  EXPECT_TRUE(oil.of(EventKind::Damage).empty());
  EXPECT_EQ(oil.state.tiles[0].condition, Condition::Scorched);
  EXPECT_EQ(burn(unspread(R"("map": ["h."])" + bystander), 200).state.actors[0].health, 100 - 10 * 5);
}

TEST(Behavior, ATrapJetsFireOneWayUntilAWall) {
  const Scene scene = unspread(R"("map": ["Tc.c#c", "cc...."], "materials": {"trap": {"symbol": "T",
    "flammability": 1, "behavior": "special", "jet": {"direction": "right", "length": 8, "damage": 0}}})");
  EXPECT_EQ(logOf(scene, 59),
            (Log{"0 ignited trap(0,0)", "36 special trap(0,0) trap", "36 ignited crate(1,0) from trap(0,0)",
                 "36 ignited crate(3,0) from trap(0,0)"}));
}

TEST(Behavior, AStatueReleasesAnActorAndStartsWhatWaitsForIt) {
  const Scene scene = unspread(R"("map": ["S."], "materials": {"statue": {"symbol": "S", "flammability": 1,
    "damage": 0, "behavior": "special", "event": "crack", "releases": {"name": "imp", "fear": 0}}})",
                               R"(, "timeline": [{"id": "dust", "effect": "puff.fx.json", "on": "crack",
    "start": 0.1, "triggers": [0.2], "stop": 0.3}])");
  EXPECT_EQ(logOf(scene, 59), (Log{"0 ignited statue(0,0)", "36 special statue(0,0) crack",
                                   "36 released imp#0 at (1,0) from statue(0,0)", "42 started dust",
                                   "48 triggered dust", "54 stopped dust"}));
}

TEST(Actors, WeighTheirFearEveryHalfSecond) {
  // Two cells from a fire the threat is 3/4, so the threshold of 0.3 lies at a fear of 0.4.
  const auto fleesAt = [](const std::string& fear) {
    const Scene scene = withFire(R"("map": ["c........"], "ignite": [{"cell": [0, 0], "time": 0.1}],
      "actors": [{"cell": [2, 0], "fear": )" +
                                 fear + "}]");
    const std::vector<Event> fled = burn(scene, 200).of(EventKind::Fled);
    return fled.empty() ? kNever : fled[0].tick;
  };
  EXPECT_EQ(fleesAt("0.41"), 30U);
  EXPECT_EQ(fleesAt("0.39"), kNever);
}

TEST(Actors, FleeAlongFreeCellsAndCalmDown) {
  const Burn result =
      burn(unspread(R"("map": ["c.#.....", "#.#.####", "#...####"], "actors": [{"cell": [1, 0], "fear": 1,
    "speed": 10}])"),
           200);
  std::vector<Cell> way;
  for (const Event& event : result.of(EventKind::Moved)) way.push_back(event.cell);
  EXPECT_EQ(way, (std::vector<Cell>{{1, 1}, {1, 2}, {2, 2}, {3, 2}, {3, 1}, {3, 0}, {4, 0}, {5, 0}}));
  EXPECT_EQ(result.of(EventKind::Calmed).size(), 1U);
}

TEST(Actors, NeverShareACellOrEnterAWall) {
  const Scene scene = everything();
  const FireGrid grid = scene.fire.value_or(FireGrid{});
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    Logic logic(scene, startingState(scene, seed));
    for (Tick tick = 0; tick < scene.duration; ++tick) {
      logic.step();
      for (const Event& event : logic.events()) {
        if (event.kind != EventKind::Moved) continue;
        const CellState tile = logic.state().tiles[grid.indexOf(event.cell)];
        ASSERT_EQ(tile.actor, event.subject - kFirstActor + 1);
        ASSERT_NE(tile.condition, Condition::Burning);
        ASSERT_FALSE(tile.condition == Condition::Intact && grid.materials[tile.material].solid);
      }
    }
  }
}

TEST(Actors, AFlammableOneCarriesFire) {
  const auto hayLitBy = [](const std::string& flammability) {
    const Scene scene = withFire(R"("map": ["c.....h"], "rules": {"spreadChance": 1, "spreadInterval": 0.05},
      "materials": {"crate": {"flammability": 1}}, "ignite": [{"cell": [0, 0]}],
      "actors": [{"cell": [1, 0], "health": 1000, "flammability": )" +
                                 flammability + "}]");
    const std::vector<Event> lit = burn(scene, 300).of(EventKind::Ignited, 6);
    return lit.empty() ? kNobody : lit[0].source;
  };
  EXPECT_EQ(hayLitBy("1"), kFirstActor);
  EXPECT_EQ(hayLitBy("0"), kNobody);
}

}  // namespace
}  // namespace fx::scene

// Times a tick of fire logic with 1,000 to 100,000 burning objects, each on a small and a large grid.

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <vector>

#include "scene/json/fire_reader.h"
#include "scene/logic/logic.h"
#include "scene/scene.h"

namespace {

using namespace fx::scene;

constexpr std::int32_t kSmallGrid = 512;
constexpr int kRounds = 7;
/// Fires times ticks, for one measurement.
constexpr std::uint32_t kFireTicks = 6'000'000;

/// Crates in every cell. Each draw is made, but none lights anything, so the number of fires holds.
Scene warehouse(std::int32_t side) {
  FireGrid grid{.size = {side, side}, .rules = {.spreadChance = 0}, .materials = builtInMaterials()};
  const auto crate = std::find_if(grid.materials.begin(), grid.materials.end(),
                                  [](const GridMaterial& material) { return material.name == "crate"; });
  grid.placements.push_back({static_cast<MaterialIndex>(crate - grid.materials.begin()), {}, grid.size});
  return {.fire = std::move(grid)};
}

/// Every other crate of the top left corner burns, and their attempts to spread fall on all ticks alike.
LogicState burning(const Scene& scene, std::int32_t side, std::uint32_t fires) {
  constexpr std::uint32_t kFiresInARow = 250;
  LogicState state = startingState(scene, 1);
  state.tick = kTicksPerSecond;
  for (std::uint32_t i = 0; i < fires; ++i) {
    const std::uint32_t row = i / kFiresInARow;
    const Id id = (row + 3) * static_cast<Id>(side) + 3 + 2 * (i % kFiresInARow) + row % 2;
    state.tiles[id].condition = Condition::Burning;
    state.fires.push_back(
        {.id = id, .litAt = i % kTicksPerSecond, .timeLeft = kNever, .cooldown = 1 + i % 12});
  }
  return state;
}

struct Case {
  std::uint32_t fires;
  std::int32_t side;
  double tickNs = 1e30;
};

/// Keeps the least CPU time. False if the fires did not hold.
bool measure(Case& one) {
  const Scene scene = warehouse(one.side);
  Logic logic(scene, burning(scene, one.side, one.fires));
  const std::uint32_t ticks = kFireTicks / one.fires;
  const std::clock_t start = std::clock();
  for (std::uint32_t tick = 0; tick < ticks; ++tick) logic.step();
  one.tickNs = std::min(one.tickNs, 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / ticks);
  return logic.state().fires.size() == one.fires && !logic.exhausted();
}

}  // namespace

int main() {
  std::vector<Case> cases;
  for (const std::uint32_t fires : {1'000U, 10'000U, 100'000U}) {
    for (const std::int32_t side : {kSmallGrid, most::kGridSide}) cases.push_back({fires, side});
  }
  for (int round = 0; round < kRounds; ++round) {
    if (std::all_of(cases.begin(), cases.end(), measure)) continue;
    fmt::print(stderr, "the number of fires changed, so the times mean nothing\n");
    return 1;
  }
  fmt::print("{:>8} {:>12} {:>11} {:>10} {:>18}\n", "burning", "grid", "us a tick", "ns a fire",
             "against the first");
  for (const Case& one : cases) {
    fmt::print("{:>8} {:>12} {:>11.1f} {:>10.1f} {:>18.2f}\n", one.fires, fmt::format("{0} x {0}", one.side),
               one.tickNs / 1000, one.tickNs / one.fires, one.tickNs / cases[0].tickNs);
  }
}

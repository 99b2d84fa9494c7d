#include "scene/logic/logic.h"

#include <algorithm>
#include <cstdlib>

#include "base/float_mode.h"
#include "scene/geometry.h"
#include "scene/hash_key.h"
#include "scene/logic/grid_tick.h"

namespace fx::scene {
namespace {

enum class LevelDraw : std::uint8_t {
  Filled,
  FollowsPatch,
  CellMaterial,
  PatchMaterial,
  Ignition,
  PathStep,
  Trap
};

/// Like things are stored together: most objects take the material of their square patch.
constexpr std::int32_t kPatchSide = 4;
constexpr float kShareFollowingPatch = 0.7F;

MaterialIndex drawMaterial(const Generation& generation, HashKey key) {
  std::uint32_t total = 0;
  for (const MaterialShare& share : generation.mix) total += share.weight;
  std::uint32_t draw = key.below(total);
  for (const MaterialShare& share : generation.mix) {
    if (draw < share.weight) return share.material;
    draw -= share.weight;
  }
  return kFloor;
}

MaterialIndex generatedAt(const FireGrid& grid, const Generation& generation, HashKey level, Cell cell) {
  if (cell.x == 0 || cell.y == 0 || cell.x == grid.size.x - 1 || cell.y == grid.size.y - 1) {
    return generation.wall;
  }
  const HashKey own = level.with(cell.x, cell.y);
  if (own.with(LevelDraw::Filled).unit() >= generation.density) return kFloor;
  const HashKey patch = level.with(cell.x / kPatchSide, cell.y / kPatchSide, LevelDraw::PatchMaterial);
  const bool follows = own.with(LevelDraw::FollowsPatch).unit() < kShareFollowingPatch;
  return drawMaterial(generation, follows ? patch : own.with(LevelDraw::CellMaterial));
}

/// From end to end. Each step goes along an axis with the share of the way that is left on it, which makes
/// all shortest ways equally likely.
std::vector<Cell> cellsOf(const MainPath& path, HashKey level) {
  std::vector<Cell> cells{path.from};
  for (Cell cell = path.from; cell != path.to; cells.push_back(cell)) {
    const auto across = static_cast<std::uint32_t>(std::abs(path.to.x - cell.x));
    const auto down = static_cast<std::uint32_t>(std::abs(path.to.y - cell.y));
    if (level.with(cell.x, cell.y, LevelDraw::PathStep).below(across + down) < across) {
      cell.x += path.to.x < cell.x ? -1 : 1;
    } else {
      cell.y += path.to.y < cell.y ? -1 : 1;
    }
  }
  return cells;
}

/// Each trap lies somewhere in its own stretch of the path, so that they never bunch.
void layMainPath(const FireGrid& grid, const MainPath& path, HashKey level, LogicState& state) {
  std::vector<CellState*> spots;
  for (const Cell cell : cellsOf(path, level)) {
    CellState& tile = state.tiles[grid.indexOf(cell)];
    tile.material = path.material;
    if (cell != path.from && cell != path.to && tile.actor == 0) spots.push_back(&tile);
  }
  const auto count = static_cast<std::uint32_t>(spots.size());
  const std::uint32_t traps = std::min(path.traps, count);
  for (std::uint32_t trap = 0; trap < traps; ++trap) {
    const std::uint32_t first = trap * count / traps;
    const std::uint32_t end = (trap + 1) * count / traps;
    spots[first + level.with(trap, 0, LevelDraw::Trap).below(end - first)]->material = path.trap;
  }
}

void generateTiles(const FireGrid& grid, const Generation& generation, LogicState& state) {
  const HashKey level = keyFor(state.seed, Purpose::Level);
  for (std::uint32_t index = 0; index < state.tiles.size(); ++index) {
    state.tiles[index].material = generatedAt(grid, generation, level, grid.cellAt(index));
  }
  if (generation.mainPath) layMainPath(grid, *generation.mainPath, level, state);
  // Nothing is generated where an actor starts.
  for (const ActorStart& actor : grid.actors) state.tiles[grid.indexOf(actor.cell)].material = kFloor;
}

void placeObjects(const FireGrid& grid, const MaterialRect& placement, LogicState& state) {
  for (std::int32_t y = 0; y < placement.size.y; ++y) {
    for (std::int32_t x = 0; x < placement.size.x; ++x) {
      state.tiles[grid.indexOf({placement.cell.x + x, placement.cell.y + y})].material = placement.material;
    }
  }
}

/// The nearest of the sorted cells `fuel` in rings around `from`, and of those the first; `from` if there is
/// none.
Cell nearestFuel(const FireGrid& grid, const std::vector<std::uint32_t>& fuel, Cell from) {
  const auto firstFrom = [&](Cell cell) {
    return std::lower_bound(fuel.begin(), fuel.end(), grid.indexOf(cell));
  };
  const auto ringOf = [&](std::uint32_t index) {
    const Cell cell = grid.cellAt(index);
    return std::max(std::abs(cell.x - from.x), std::abs(cell.y - from.y));
  };
  if (fuel.empty()) return from;
  // In each row, only the cells on either side of `from`'s column can be the nearest. So two searches a row
  // find the ring, without visiting every cell.
  std::int32_t ring = ringOf(fuel.front());
  for (std::int32_t y = 0; y < grid.size.y; ++y) {
    const auto next = firstFrom({from.x, y});
    if (next != fuel.end()) ring = std::min(ring, ringOf(*next));
    if (next != fuel.begin()) ring = std::min(ring, ringOf(next[-1]));
  }
  for (std::int32_t y = std::max(0, from.y - ring);; ++y) {
    const std::uint32_t first = *firstFrom({std::max(0, from.x - ring), y});
    if (ringOf(first) == ring) return grid.cellAt(first);
  }
}

/// Nobody knows what a generated level holds in a cell, so its ignitions find their own fuel.
void aimIgnitions(const FireGrid& grid, LogicState& state) {
  if (state.ignitions.empty()) {
    const HashKey key = keyFor(state.seed, Purpose::Level).with(LevelDraw::Ignition);
    state.ignitions.push_back({0, grid.cellAt(key.below(static_cast<std::uint32_t>(state.tiles.size())))});
  }
  std::vector<std::uint32_t> fuel;
  for (std::uint32_t index = 0; index < state.tiles.size(); ++index) {
    if (fuelOf(grid, state, index).flammability > 0) fuel.push_back(index);
  }
  for (Ignition& ignition : state.ignitions) ignition.cell = nearestFuel(grid, fuel, ignition.cell);
}

}  // namespace

LogicState startingState(const Scene& scene, std::uint32_t seed) {
  LogicState state{.seed = seed, .signals = std::vector<Tick>(scene.signals.size(), kNever)};
  if (!scene.fire) return state;
  const FireGrid& grid = *scene.fire;
  state.tiles.resize(static_cast<std::size_t>(grid.size.x) * static_cast<std::size_t>(grid.size.y));
  if (grid.rules.scorch) state.scorch.resize(state.tiles.size());
  for (const ActorStart& start : grid.actors) {
    state.actors.push_back({start.kind, start.cell, grid.actorKinds[start.kind].fuel.health});
    state.tiles[grid.indexOf(start.cell)].actor = static_cast<std::uint16_t>(state.actors.size());
  }
  if (grid.generation) generateTiles(grid, *grid.generation, state);
  for (const MaterialRect& placement : grid.placements) placeObjects(grid, placement, state);
  state.ignitions = grid.ignitions;
  if (grid.generation) aimIgnitions(grid, state);

  // By name, so that the order of the table does not count.
  std::vector<std::uint64_t> names;
  names.reserve(grid.materials.size());
  for (const GridMaterial& material : grid.materials) names.push_back(HashKey().with(material.name).value());
  HashKey hash = HashKey().with(grid.size.x, grid.size.y);
  for (const CellState& tile : state.tiles) hash.add(names[tile.material]);
  state.hash = hash.value();
  return state;
}

void Logic::step() {
  const StandardFloatMode floatMode;
  events_.clear();
  if (scene_.fire) {
    GridTick now{*scene_.fire, state_, events_, work_};
    stepFires(now);
    stepActors(now);
  }
  // After the fire, so that an entry can start in the tick in which its signal fires.
  stepTimeline();
  hashTick();
  ++state_.tick;
}

void Logic::ignite(Cell cell) {
  std::vector<Ignition>& ignitions = state_.ignitions;
  ignitions.insert(std::partition_point(ignitions.begin(), ignitions.end(),
                                        [&](const Ignition& each) { return each.tick <= state_.tick; }),
                   {state_.tick, cell, true});
}

void Logic::stepTimeline() {
  work_ += scene_.timeline.size();
  for (std::uint32_t index = 0; index < scene_.timeline.size(); ++index) {
    const TimelineEntry& entry = scene_.timeline[index];
    const Tick origin = originOf(entry, state_);
    if (origin == kNever) continue;
    const Tick now = state_.tick - origin;
    const auto emit = [&](EventKind kind) {
      events_.push_back({state_.tick, kind, kFirstEntry + index});
      work_ += kWorkPerEvent;
    };
    if (now == entry.start) emit(EventKind::Started);
    if (std::binary_search(entry.triggers.begin(), entry.triggers.end(), now)) emit(EventKind::Triggered);
    if (now == entry.stop) emit(EventKind::Stopped);
  }
}

/// The grid is hashed once, at the start. A cell then changes only with an event, so the events stand for it.
void Logic::hashTick() {
  HashKey hash = HashKey(state_.hash).with(state_.tick, events_.size());
  for (const Event& event : events_) {
    hash.add(event.kind, event.subject, event.source, event.cell.x, event.cell.y, event.value);
  }
  // A sum, so that the fires' hashes need not wait for each other.
  std::uint64_t fires = 0;
  for (const Fire& fire : state_.fires) {
    fires += HashKey().with(std::uint64_t{fire.id} << 32 | fire.timeLeft, fire.cooldown, fire.burn).value();
  }
  hash.add(fires);
  for (const Actor& actor : state_.actors) {
    hash.add(actor.cell.x, actor.cell.y, actor.health, actor.stepCooldown);
  }
  state_.hash = hash.value();
}

}  // namespace fx::scene

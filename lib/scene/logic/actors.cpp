// One tick of the actors. Each looks only at the cells around it, so its cost does not follow the grid's
// size.
#include <algorithm>
#include <array>

#include "scene/geometry.h"
#include "scene/hash_key.h"
#include "scene/logic/grid_tick.h"

namespace fx::scene {
namespace {

/// How many steps ahead a fleeing actor looks.
constexpr std::int32_t kLookAhead = 6;
constexpr std::int32_t kSearchSide = 2 * kLookAhead + 1;
constexpr std::array kDirections{Direction::Left, Direction::Right, Direction::Up, Direction::Down};

bool isFree(GridTick& now, Cell cell) {
  if (!now.grid.contains(cell)) return false;
  const CellState tile = now.tileAt(cell);
  if (tile.actor != 0 || tile.condition == Condition::Burning) return false;
  return tile.condition != Condition::Intact || !now.grid.materials[tile.material].solid;
}

/// The cells within `radius` in which an object or another actor burns.
std::vector<Cell> firesAround(GridTick& now, const Actor& actor, std::int32_t radius) {
  std::vector<Cell> cells;
  forCellsAround(now.grid, actor.cell, radius, [&](Cell cell) {
    ++now.work;
    const CellState tile = now.tileAt(cell);
    const bool otherBurns = tile.actor != 0 && cell != actor.cell &&
                            now.state.actors[tile.actor - 1].condition == Condition::Burning;
    if (otherBurns || tile.condition == Condition::Burning) cells.push_back(cell);
  });
  return cells;
}

/// 1 on fire or beside one, falling to 0 just past the radius.
float threatTo(GridTick& now, const Actor& actor) {
  if (actor.condition == Condition::Burning) return 1;
  const std::int32_t radius = now.grid.rules.fearRadius;
  std::int32_t nearest = radius + 1;
  for (const Cell fire : firesAround(now, actor, radius)) {
    nearest = std::min(nearest, std::max(cellsBetween(actor.cell, fire), 1));
  }
  return static_cast<float>(radius + 1 - nearest) / static_cast<float>(radius);
}

void weighFear(GridTick& now, Actor& actor, Id id) {
  const float fear = now.grid.actorKinds[actor.kind].fear * threatTo(now, actor);
  const bool flees = fear > now.grid.rules.fearThreshold;
  if (flees != actor.fleeing) now.emit(flees ? EventKind::Fled : EventKind::Calmed, id);
  actor.fleeing = flees;
}

struct Route {
  Cell end;
  Cell firstStep;
  std::int32_t length = 0;
};

/// The shortest route along free cells to each cell in sight, nearest first. The first goes nowhere.
std::vector<Route> routesFrom(GridTick& now, Cell start) {
  std::array<bool, std::size_t{kSearchSide} * kSearchSide> seen{};
  std::vector<Route> routes{{start, start, 0}};
  for (std::size_t next = 0; next < routes.size() && routes[next].length < kLookAhead; ++next) {
    const Route from = routes[next];
    for (const Direction direction : kDirections) {
      const Cell cell = stepFrom(from.end, direction);
      bool& visited = seen[(cell.y - start.y + kLookAhead) * kSearchSide + cell.x - start.x + kLookAhead];
      if (visited || !isFree(now, cell)) continue;
      visited = true;
      routes.push_back({cell, from.length == 0 ? cell : from.firstStep, from.length + 1});
    }
  }
  return routes;
}

/// Cubed, so that one near fire outweighs several far ones.
std::int64_t heatAt(Cell cell, const std::vector<Cell>& fires, std::int32_t radius) {
  std::int64_t heat = 0;
  for (const Cell fire : fires) {
    const std::int64_t closeness = std::max(radius + 1 - cellsBetween(cell, fire), 0);
    heat += closeness * closeness * closeness;
  }
  return heat;
}

/// The first step to the coolest cell in sight. Of equally cool ones it takes the nearest, but an actor who
/// burns runs to any.
Cell nextStep(GridTick& now, const Actor& actor, Id id) {
  const std::int32_t radius = now.grid.rules.fearRadius;
  const std::vector<Cell> fires = firesAround(now, actor, radius + kLookAhead);
  const std::vector<Route> routes = routesFrom(now, actor.cell);
  now.work += routes.size() * (fires.size() + 16);
  // Keyed by the second, so that a burning actor holds its course for that long.
  const HashKey panic = keyFor(now.state.seed, Purpose::Panic).with(now.state.tick / kTicksPerSecond, id);
  std::pair<std::int64_t, std::uint32_t> best{INT64_MAX, 0};
  Cell step = actor.cell;
  for (const Route& route : routes) {
    std::pair score{heatAt(route.end, fires, radius), std::uint32_t{0}};
    if (actor.condition == Condition::Burning) {
      score.second = route.length == 0 ? UINT32_MAX : panic.with(route.end.x, route.end.y).word();
    }
    if (score >= best) continue;
    best = score;
    step = route.firstStep;
  }
  return step;
}

void flee(GridTick& now, Actor& actor, Id id) {
  const Cell step = nextStep(now, actor, id);
  actor.stepCooldown = now.grid.actorKinds[actor.kind].stepTicks;
  if (step == actor.cell) return;
  std::swap(now.tileAt(step).actor, now.tileAt(actor.cell).actor);
  actor.cell = step;
  now.emit(EventKind::Moved, id);
}

}  // namespace

void stepActors(GridTick& now) {
  const bool timeToWeigh = now.state.tick % now.grid.rules.fearTicks == 0;
  for (std::uint32_t index = 0; index < now.state.actors.size() && !now.exhausted(); ++index) {
    Actor& actor = now.state.actors[index];
    now.work += 8;
    if (actor.health == 0) continue;
    if (timeToWeigh) weighFear(now, actor, kFirstActor + index);
    if (actor.stepCooldown > 0) --actor.stepCooldown;
    if (actor.fleeing && actor.stepCooldown == 0) flee(now, actor, kFirstActor + index);
  }
}

void releaseActor(GridTick& now, std::uint16_t kind, Id source) {
  std::vector<Actor>& actors = now.state.actors;
  if (actors.size() >= most::kActors) return;
  std::optional<Cell> found;
  for (std::int32_t radius = 1; radius <= 2; ++radius) {
    forCellsAround(now.grid, now.grid.cellAt(source), radius, [&](Cell cell) {
      if (!found && isFree(now, cell)) found = cell;
    });
  }
  if (!found) return;
  actors.push_back({kind, *found, now.grid.actorKinds[kind].fuel.health});
  now.tileAt(*found).actor = static_cast<std::uint16_t>(actors.size());
  now.emit(EventKind::Released, kFirstActor + static_cast<Id>(actors.size() - 1), source);
}

}  // namespace fx::scene

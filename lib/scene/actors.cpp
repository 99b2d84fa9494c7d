#include <algorithm>
#include <array>

#include "scene/geometry.h"
#include "scene/keyed.h"
#include "scene/world.h"

namespace fx::scene {
namespace {

/// How many steps ahead a fleeing actor looks.
constexpr std::int32_t kLookAhead = 6;
constexpr std::int32_t kSearchSide = 2 * kLookAhead + 1;
constexpr std::array kDirections{Direction::Left, Direction::Right, Direction::Up, Direction::Down};

bool isFree(World& world, Cell cell) {
  if (!world.grid.contains(cell)) return false;
  const Tile tile = world.tileAt(cell);
  if (tile.actor != 0 || tile.condition == Condition::Burning) return false;
  return tile.condition != Condition::Intact || !world.grid.materials[tile.material].solid;
}

/// The cells within `radius` in which an object or another actor burns.
std::vector<Cell> firesAround(World& world, const Actor& actor, std::int32_t radius) {
  std::vector<Cell> cells;
  forCellsAround(world.grid, actor.cell, radius, [&](Cell cell) {
    ++world.work;
    const Tile tile = world.tileAt(cell);
    const bool otherBurns = tile.actor != 0 && cell != actor.cell &&
                            world.state.actors[tile.actor - 1].condition == Condition::Burning;
    if (otherBurns || tile.condition == Condition::Burning) cells.push_back(cell);
  });
  return cells;
}

/// 1 on fire or beside one, falling to 0 just past the radius.
float threatTo(World& world, const Actor& actor) {
  if (actor.condition == Condition::Burning) return 1;
  const std::int32_t radius = world.grid.rules.fearRadius;
  std::int32_t nearest = radius + 1;
  for (const Cell fire : firesAround(world, actor, radius)) {
    nearest = std::min(nearest, std::max(cellsBetween(actor.cell, fire), 1));
  }
  return static_cast<float>(radius + 1 - nearest) / static_cast<float>(radius);
}

void weighFear(World& world, Actor& actor, Id id) {
  const float fear = world.grid.actorKinds[actor.kind].fear * threatTo(world, actor);
  const bool flees = fear > world.grid.rules.fearThreshold;
  if (flees != actor.fleeing) world.emit(flees ? EventKind::Fled : EventKind::Calmed, id);
  actor.fleeing = flees;
}

struct Route {
  Cell end;
  Cell firstStep;
  std::int32_t length = 0;
};

/// The shortest route along free cells to each cell in sight, nearest first. The first goes nowhere.
std::vector<Route> routesFrom(World& world, Cell start) {
  std::array<bool, std::size_t{kSearchSide} * kSearchSide> seen{};
  std::vector<Route> routes{{start, start, 0}};
  for (std::size_t next = 0; next < routes.size() && routes[next].length < kLookAhead; ++next) {
    const Route from = routes[next];
    for (const Direction direction : kDirections) {
      const Cell cell = stepFrom(from.end, direction);
      bool& visited = seen[(cell.y - start.y + kLookAhead) * kSearchSide + cell.x - start.x + kLookAhead];
      if (visited || !isFree(world, cell)) continue;
      visited = true;
      routes.push_back({cell, from.length == 0 ? cell : from.firstStep, from.length + 1});
    }
  }
  return routes;
}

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
Cell nextStep(World& world, const Actor& actor, Id id) {
  const std::int32_t radius = world.grid.rules.fearRadius;
  const std::vector<Cell> fires = firesAround(world, actor, radius + kLookAhead);
  const std::vector<Route> routes = routesFrom(world, actor.cell);
  world.work += routes.size() * (fires.size() + 16);
  const Key panic = keyFor(world.state.seed, Purpose::Panic).with(world.state.tick / kTicksPerSecond, id);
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

void flee(World& world, Actor& actor, Id id) {
  const Cell step = nextStep(world, actor, id);
  actor.stepCooldown = world.grid.actorKinds[actor.kind].stepTicks;
  if (step == actor.cell) return;
  std::swap(world.tileAt(step).actor, world.tileAt(actor.cell).actor);
  actor.cell = step;
  world.emit(EventKind::Moved, id);
}

}  // namespace

void stepActors(World& world) {
  const bool timeToWeigh = world.state.tick % world.grid.rules.fearTicks == 0;
  for (std::uint32_t place = 0; place < world.state.actors.size() && !world.exhausted(); ++place) {
    Actor& actor = world.state.actors[place];
    world.work += 8;
    if (actor.health == 0) continue;
    if (timeToWeigh) weighFear(world, actor, kFirstActor + place);
    if (actor.stepCooldown > 0) --actor.stepCooldown;
    if (actor.fleeing && actor.stepCooldown == 0) flee(world, actor, kFirstActor + place);
  }
}

void releaseActor(World& world, std::uint16_t kind, Id source) {
  std::vector<Actor>& actors = world.state.actors;
  if (actors.size() >= most::kActors) return;
  std::optional<Cell> place;
  for (std::int32_t radius = 1; radius <= 2; ++radius) {
    forCellsAround(world.grid, world.grid.cellAt(source), radius, [&](Cell cell) {
      if (!place && isFree(world, cell)) place = cell;
    });
  }
  if (!place) return;
  actors.push_back({kind, *place, world.grid.actorKinds[kind].fuel.health});
  world.tileAt(*place).actor = static_cast<std::uint16_t>(actors.size());
  world.emit(EventKind::Released, kFirstActor + static_cast<Id>(actors.size() - 1), source);
}

}  // namespace fx::scene

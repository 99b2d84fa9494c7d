// One tick of the fires. They burn by rising id, and what they light joins them only when all have had their
// turn, so a fire never runs across the grid within one tick.
#include <algorithm>
#include <cstdlib>

#include "scene/geometry.h"
#include "scene/hash_key.h"
#include "scene/logic/grid_tick.h"

namespace fx::scene {
namespace {

constexpr std::uint64_t kWorkPerFire = 4;

/// Null for an actor.
const GridMaterial* materialOf(const GridTick& now, Id id) {
  return isObject(id) ? &now.grid.materials[now.state.tiles[id].material] : nullptr;
}

bool conducts(const GridMaterial* material) {
  return material != nullptr && material->behavior == BurnBehavior::Conductor;
}

Condition& conditionOf(GridTick& now, Id id) {
  return isObject(id) ? now.state.tiles[id].condition : now.state.actors[id - kFirstActor].condition;
}

Id actorOn(const CellState& tile) {
  return kFirstActor + tile.actor - 1;
}

/// Calls `visit(id)` for the object in `cell`, unless it is gone, and then for the living actor there.
template <typename Visit>
void forThingsIn(GridTick& now, Cell cell, const Visit& visit) {
  const CellState tile = now.tileAt(cell);
  ++now.work;
  if (tile.material != kFloor && tile.condition <= Condition::Burning) visit(now.grid.indexOf(cell));
  if (tile.actor != 0) visit(actorOn(tile));
}

bool isFireWall(GridTick& now, Cell cell) {
  const CellState tile = now.tileAt(cell);
  return now.grid.materials[tile.material].stopsFire && tile.condition <= Condition::Burning;
}

/// Whether the line between the centres of two cells crosses a wall on its way. Through a corner it passes
/// unless walls stand on both sides, so a diagonal wall has no gaps.
bool isSheltered(GridTick& now, Cell from, Cell to) {
  if (!now.grid.hasFireWalls) return false;
  const Cell length{std::abs(to.x - from.x), std::abs(to.y - from.y)};
  const Cell step{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
  for (Cell cell = from; cell != to;) {
    ++now.work;
    // How soon the line leaves this cell's column, and its row, in a common unit.
    const std::int32_t leavesColumn = (2 * std::abs(cell.x - from.x) + 1) * length.y;
    const std::int32_t leavesRow = (2 * std::abs(cell.y - from.y) + 1) * length.x;
    if (leavesColumn == leavesRow && isFireWall(now, {cell.x + step.x, cell.y}) &&
        isFireWall(now, {cell.x, cell.y + step.y})) {
      return true;
    }
    if (leavesColumn <= leavesRow) cell.x += step.x;
    if (leavesRow <= leavesColumn) cell.y += step.y;
    if (cell != to && isFireWall(now, cell)) return true;
  }
  return false;
}

/// The ticks until a fire's next attempt to spread.
Tick cooldownOf(const GridTick& now, Id id) {
  const Tick interval = now.grid.rules.spreadTicks;
  const GridMaterial* material = materialOf(now, id);
  if (!conducts(material)) return interval;
  return std::max<Tick>(1, static_cast<Tick>(static_cast<float>(interval) / material->spreadSpeed));
}

/// Does nothing to what cannot burn, burns already or has burnt.
void ignite(GridTick& now, Id id, Id source) {
  const Fuel& fuel = fuelOf(now.grid, now.state, id);
  Condition& condition = conditionOf(now, id);
  if (condition != Condition::Intact || fuel.flammability <= 0) return;
  condition = Condition::Burning;
  now.newFires.push_back(
      {.id = id, .litAt = now.state.tick, .timeLeft = fuel.burnTicks, .cooldown = cooldownOf(now, id)});
  now.emit(EventKind::Ignited, id, source);
}

/// A burning object burns on without health, and so does a dead actor.
void harm(GridTick& now, Id id, Id source, std::int32_t damage) {
  if (damage == 0) return;
  LogicState& state = now.state;
  std::int32_t& health = isActor(id)
                             ? state.actors[id - kFirstActor].health
                             : state.health.try_emplace(id, fuelOf(now.grid, state, id).health).first->second;
  health = std::max(health - damage, 0);
  now.emit(EventKind::Damage, id, source, static_cast<float>(damage));
  if (health > 0) return;
  if (isActor(id)) {
    now.tileAt(cellOf(now.grid, state, id)).actor = 0;
  } else if (conditionOf(now, id) == Condition::Intact) {
    conditionOf(now, id) = Condition::Rubble;
  } else {
    return;
  }
  now.emit(EventKind::Destroyed, id, source);
}

/// As `harm`, but for the actors whom flames heal.
void touchWithFlames(GridTick& now, Id id, Id source, std::int32_t damage) {
  if (isObject(id)) return harm(now, id, source, damage);
  Actor& actor = now.state.actors[id - kFirstActor];
  const ActorKind& kind = now.grid.actorKinds[actor.kind];
  if (kind.healing == 0) return harm(now, id, source, damage);
  const std::int32_t gain = std::min(kind.healing, kind.maxHealth - actor.health);
  if (gain <= 0) return;
  actor.health += gain;
  now.emit(EventKind::Healed, id, source, static_cast<float>(gain));
}

void strikeCell(GridTick& now, Cell cell, Id source, std::int32_t damage, decltype(harm)& hurt) {
  forThingsIn(now, cell, [&](Id id) {
    if (id == source) return;
    ignite(now, id, source);
    hurt(now, id, source, damage);
  });
}

void scorchCell(GridTick& now, Cell cell, Id source) {
  const Id id = now.grid.indexOf(cell);
  if (!now.grid.rules.scorch || now.state.scorch[id]) return;
  now.state.scorch[id] = true;
  now.emit(EventKind::Scorched, id, source);
}

void scorchAround(GridTick& now, Id source, std::int32_t radius) {
  const Cell centre = now.grid.cellAt(source);
  forCellsAround(now.grid, centre, radius, [&](Cell cell) {
    ++now.work;
    if (!isSheltered(now, centre, cell)) scorchCell(now, cell, source);
  });
}

/// What rain, wind and scorch make of the chance to spread.
float surroundingsFactor(const GridTick& now, Cell from, Cell to, std::int32_t distance) {
  const FireRules& rules = now.grid.rules;
  const float downwind =
      rules.wind.x * static_cast<float>(to.x - from.x) + rules.wind.y * static_cast<float>(from.y - to.y);
  const float weather = (1 - rules.rain) * std::max(1 + downwind / static_cast<float>(distance), 0.0F);
  return rules.scorch && now.state.scorch[now.grid.indexOf(to)] ? weather * rules.scorch->spreadFactor
                                                                : weather;
}

/// One attempt on everything within reach. Each draw is keyed by tick, source and target, so an edit
/// elsewhere in the grid does not shift it.
void spreadFrom(GridTick& now, Id source) {
  const FireRules& rules = now.grid.rules;
  const Fuel& fuel = fuelOf(now.grid, now.state, source);
  const Cell centre = cellOf(now.grid, now.state, source);
  const auto radius = std::min(fuel.spreadRadius, static_cast<std::int32_t>(rules.distanceFactors.size()));
  if (radius == 0) return;
  const bool isPlain = rules.rain == 0 && rules.wind == WorldPoint{} && !rules.scorch;
  const HashKey key = keyFor(now.state.seed, Purpose::Spread).with(now.state.tick, source);
  forCellsAround(now.grid, centre, radius, [&](Cell cell) {
    forThingsIn(now, cell, [&](Id target) {
      if (conditionOf(now, target) != Condition::Intact) return;
      // An actor may share a cell with an object, which counts as one cell away.
      const std::int32_t distance = std::max(cellsBetween(centre, cell), 1);
      float factor = rules.distanceFactors[distance - 1];
      if (!isPlain) factor *= surroundingsFactor(now, centre, cell, distance);
      const float flammability = fuelOf(now.grid, now.state, target).flammability;
      if (key.with(target).unit() >= rules.spreadChance * fuel.flammability * flammability * factor) return;
      if (isSheltered(now, centre, cell)) return;
      now.emit(EventKind::Spread, target, source);
      ignite(now, target, source);
    });
  });
}

/// A burning actor is among those that it harms.
void singeActors(GridTick& now, Id source) {
  if (now.state.actors.empty() || conducts(materialOf(now, source))) return;
  const Cell centre = cellOf(now.grid, now.state, source);
  forCellsAround(now.grid, centre, 1, [&](Cell cell) {
    const CellState tile = now.tileAt(cell);
    if (tile.actor == 0 || isSheltered(now, centre, cell)) return;
    touchWithFlames(now, actorOn(tile), source, fuelOf(now.grid, now.state, source).damage);
  });
}

void explode(GridTick& now, Id id, const GridMaterial& material) {
  now.emit(EventKind::Exploded, id);
  // Found first, so that a wall shelters from the blast that fells it.
  std::vector<Cell> reached;
  const Cell centre = now.grid.cellAt(id);
  forCellsAround(now.grid, centre, material.blastRadius, [&](Cell cell) {
    if (!isSheltered(now, centre, cell)) reached.push_back(cell);
  });
  for (const Cell cell : reached) {
    strikeCell(now, cell, id, material.blastDamage, harm);
    scorchCell(now, cell, id);
  }
}

/// A jet ends before the first solid thing that cannot burn, or on the first that stops fire.
void fireJet(GridTick& now, Id id, const Jet& jet) {
  Cell cell = now.grid.cellAt(id);
  for (std::int32_t step = 0; step < jet.length; ++step) {
    cell = stepFrom(cell, jet.direction);
    if (!now.grid.contains(cell)) return;
    const CellState tile = now.tileAt(cell);
    const GridMaterial& met = now.grid.materials[tile.material];
    if (met.solid && met.fuel.flammability <= 0 && tile.condition == Condition::Intact) return;
    const bool ends = isFireWall(now, cell);
    strikeCell(now, cell, id, jet.damage, touchWithFlames);
    scorchCell(now, cell, id);
    if (ends) return;
  }
}

void fireSpecial(GridTick& now, Id id, const GridMaterial& material) {
  now.emit(EventKind::Special, id);
  Tick& firstFired = now.state.signals[material.signal];
  firstFired = std::min(firstFired, now.state.tick);
  if (material.jet) fireJet(now, id, *material.jet);
  if (material.releases) releaseActor(now, *material.releases, id);
}

void actAtThreshold(GridTick& now, Fire& fire) {
  const GridMaterial* material = materialOf(now, fire.id);
  if (material == nullptr || fire.acted || fire.burn < material->threshold) return;
  if (material->behavior == BurnBehavior::Explosive) {
    explode(now, fire.id, *material);
    // It burns out in this tick, and so cannot explode twice.
    fire.timeLeft = 0;
  } else if (material->behavior == BurnBehavior::Special) {
    fireSpecial(now, fire.id, *material);
    fire.acted = true;
  }
}

void burnOneTick(GridTick& now, Fire& fire) {
  now.work += kWorkPerFire;
  const Tick age = now.state.tick - fire.litAt;
  const float rate = fuelOf(now.grid, now.state, fire.id).burnRate;
  // From the age and not summed up, so that no rounding builds up.
  fire.burn = std::min(rate * static_cast<float>(age) / static_cast<float>(kTicksPerSecond), 1.0F);
  --fire.timeLeft;
  if (age % now.grid.rules.burningTicks == 0) now.emit(EventKind::Burning, fire.id, kNobody, fire.burn);
  if (--fire.cooldown == 0) {
    spreadFrom(now, fire.id);
    singeActors(now, fire.id);
    fire.cooldown = cooldownOf(now, fire.id);
  }
  actAtThreshold(now, fire);
  if (fire.timeLeft > 0) return;
  const bool leavesAsh = isObject(fire.id) && !conducts(materialOf(now, fire.id));
  conditionOf(now, fire.id) = leavesAsh ? Condition::Ash : Condition::Scorched;
  now.emit(EventKind::BurntOut, fire.id);
  if (const auto& scorch = now.grid.rules.scorch; scorch && isObject(fire.id))
    scorchAround(now, fire.id, scorch->radius);
}

/// Those that are done are dropped, since a game adds more for as long as it runs.
void lightIgnitions(GridTick& now) {
  std::vector<Ignition>& ignitions = now.state.ignitions;
  auto next = ignitions.begin();
  for (; next != ignitions.end() && next->tick <= now.state.tick; ++next) {
    // A loaded state starts with those of the ticks before it.
    if (next->tick == now.state.tick) forThingsIn(now, next->cell, [&](Id id) { ignite(now, id, kNobody); });
  }
  ignitions.erase(ignitions.begin(), next);
}

}  // namespace

void stepFires(GridTick& now) {
  lightIgnitions(now);
  std::vector<Fire>& fires = now.state.fires;
  for (Fire& fire : fires) {
    if (now.exhausted()) break;
    burnOneTick(now, fire);
  }
  std::erase_if(fires, [](const Fire& fire) { return fire.timeLeft == 0; });
  const auto byId = [](const Fire& a, const Fire& b) { return a.id < b.id; };
  std::sort(now.newFires.begin(), now.newFires.end(), byId);
  const auto firstNew = fires.insert(fires.end(), now.newFires.begin(), now.newFires.end());
  std::inplace_merge(fires.begin(), firstNew, fires.end(), byId);
}

}  // namespace fx::scene

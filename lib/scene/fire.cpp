#include <algorithm>

#include "scene/geometry.h"
#include "scene/keyed.h"
#include "scene/world.h"

namespace fx::scene {
namespace {

constexpr std::uint64_t kWorkPerFire = 4;

/// Null for an actor.
const Material* materialOf(const World& world, Id id) {
  return isObject(id) ? &world.grid.materials[world.state.tiles[id].material] : nullptr;
}

bool conducts(const Material* material) {
  return material != nullptr && material->behavior == Behavior::Conductor;
}

Condition& conditionOf(World& world, Id id) {
  return isObject(id) ? world.state.tiles[id].condition : world.state.actors[id - kFirstActor].condition;
}

Id actorOn(const Tile& tile) {
  return kFirstActor + tile.actor - 1;
}

/// Calls `visit(id)` for the object in `cell`, unless it is gone, and then for the living actor there.
template <typename Visit>
void forThingsIn(World& world, Cell cell, const Visit& visit) {
  const Tile tile = world.tileAt(cell);
  ++world.work;
  if (tile.material != kFloor && tile.condition <= Condition::Burning) visit(world.grid.indexOf(cell));
  if (tile.actor != 0) visit(actorOn(tile));
}

Tick cooldownOf(const World& world, Id id) {
  const Tick interval = world.grid.rules.spreadTicks;
  const Material* material = materialOf(world, id);
  if (!conducts(material)) return interval;
  return std::max<Tick>(1, static_cast<Tick>(static_cast<float>(interval) / material->spreadSpeed));
}

/// Does nothing to what cannot burn, burns already or has burnt.
void ignite(World& world, Id id, Id source) {
  const Fuel& fuel = fuelOf(world.grid, world.state, id);
  Condition& condition = conditionOf(world, id);
  if (condition != Condition::Intact || fuel.flammability <= 0) return;
  condition = Condition::Burning;
  world.newFires.push_back(
      {.id = id, .litAt = world.state.tick, .timeLeft = fuel.burnTicks, .cooldown = cooldownOf(world, id)});
  world.emit(EventKind::Ignited, id, source);
}

/// A burning object burns on without health, and so does a dead actor.
void harm(World& world, Id id, Id source, std::int32_t damage) {
  if (damage == 0) return;
  LogicState& state = world.state;
  std::int32_t& health =
      isActor(id) ? state.actors[id - kFirstActor].health
                  : state.health.try_emplace(id, fuelOf(world.grid, state, id).health).first->second;
  health = std::max(health - damage, 0);
  world.emit(EventKind::Damage, id, source, static_cast<float>(damage));
  if (health > 0) return;
  if (isActor(id)) {
    world.tileAt(cellOf(world.grid, state, id)).actor = 0;
  } else if (conditionOf(world, id) == Condition::Intact) {
    conditionOf(world, id) = Condition::Rubble;
  } else {
    return;
  }
  world.emit(EventKind::Destroyed, id, source);
}

void blastCell(World& world, Cell cell, Id source, std::int32_t damage) {
  forThingsIn(world, cell, [&](Id id) {
    if (id == source) return;
    ignite(world, id, source);
    harm(world, id, source, damage);
  });
}

void spreadFrom(World& world, Id source) {
  const FireRules& rules = world.grid.rules;
  const Fuel& fuel = fuelOf(world.grid, world.state, source);
  const Cell centre = cellOf(world.grid, world.state, source);
  const auto radius = std::min(fuel.spreadRadius, static_cast<std::int32_t>(rules.distanceFactors.size()));
  if (radius == 0) return;
  const Key key = keyFor(world.state.seed, Purpose::Spread).with(world.state.tick, source);
  forCellsAround(world.grid, centre, radius, [&](Cell cell) {
    forThingsIn(world, cell, [&](Id target) {
      if (conditionOf(world, target) != Condition::Intact) return;
      // An actor may share a cell with an object, which counts as one cell away.
      const float factor = rules.distanceFactors[std::max(cellsBetween(centre, cell), 1) - 1];
      const float flammability = fuelOf(world.grid, world.state, target).flammability;
      if (key.with(target).unit() >= rules.spreadChance * fuel.flammability * flammability * factor) return;
      world.emit(EventKind::Spread, target, source);
      ignite(world, target, source);
    });
  });
}

void singeActors(World& world, Id source) {
  if (world.state.actors.empty() || conducts(materialOf(world, source))) return;
  forCellsAround(world.grid, cellOf(world.grid, world.state, source), 1, [&](Cell cell) {
    const Tile tile = world.tileAt(cell);
    if (tile.actor != 0) harm(world, actorOn(tile), source, fuelOf(world.grid, world.state, source).damage);
  });
}

void explode(World& world, Id id, const Material& material) {
  world.emit(EventKind::Exploded, id);
  forCellsAround(world.grid, world.grid.cellAt(id), material.blastRadius,
                 [&](Cell cell) { blastCell(world, cell, id, material.blastDamage); });
}

/// A jet ends at the first solid thing that cannot burn.
void fireJet(World& world, Id id, const Jet& jet) {
  Cell cell = world.grid.cellAt(id);
  for (std::int32_t step = 0; step < jet.length; ++step) {
    cell = stepFrom(cell, jet.direction);
    if (!world.grid.contains(cell)) return;
    const Tile tile = world.tileAt(cell);
    const Material& met = world.grid.materials[tile.material];
    if (met.solid && met.fuel.flammability <= 0 && tile.condition == Condition::Intact) return;
    blastCell(world, cell, id, jet.damage);
  }
}

void fireSpecial(World& world, Id id, const Material& material) {
  world.emit(EventKind::Special, id);
  Tick& firstFired = world.state.signals[material.signal];
  firstFired = std::min(firstFired, world.state.tick);
  if (material.jet) fireJet(world, id, *material.jet);
  if (material.releases) releaseActor(world, *material.releases, id);
}

void actAtThreshold(World& world, Fire& fire) {
  const Material* material = materialOf(world, fire.id);
  if (material == nullptr || fire.acted || fire.burn < material->threshold) return;
  if (material->behavior == Behavior::Explosive) {
    explode(world, fire.id, *material);
    fire.timeLeft = 0;
  } else if (material->behavior == Behavior::Special) {
    fireSpecial(world, fire.id, *material);
    fire.acted = true;
  }
}

void burnOneTick(World& world, Fire& fire) {
  world.work += kWorkPerFire;
  const Tick age = world.state.tick - fire.litAt;
  const float rate = fuelOf(world.grid, world.state, fire.id).burnRate;
  fire.burn = std::min(rate * static_cast<float>(age) / static_cast<float>(kTicksPerSecond), 1.0F);
  --fire.timeLeft;
  if (age % world.grid.rules.burningTicks == 0) world.emit(EventKind::Burning, fire.id, kNobody, fire.burn);
  if (--fire.cooldown == 0) {
    spreadFrom(world, fire.id);
    singeActors(world, fire.id);
    fire.cooldown = cooldownOf(world, fire.id);
  }
  actAtThreshold(world, fire);
  if (fire.timeLeft > 0) return;
  const bool leavesAsh = isObject(fire.id) && !conducts(materialOf(world, fire.id));
  conditionOf(world, fire.id) = leavesAsh ? Condition::Ash : Condition::Scorched;
  world.emit(EventKind::BurntOut, fire.id);
}

}  // namespace

void stepFires(World& world) {
  for (const Ignition& ignition : world.state.ignitions) {
    if (ignition.tick > world.state.tick) break;
    if (ignition.tick < world.state.tick) continue;
    forThingsIn(world, ignition.cell, [&](Id id) { ignite(world, id, kNobody); });
  }
  std::vector<Fire>& fires = world.state.fires;
  for (Fire& fire : fires) {
    if (world.exhausted()) break;
    burnOneTick(world, fire);
  }
  std::erase_if(fires, [](const Fire& fire) { return fire.timeLeft == 0; });
  const auto byId = [](const Fire& a, const Fire& b) { return a.id < b.id; };
  std::sort(world.newFires.begin(), world.newFires.end(), byId);
  const auto firstNew = fires.insert(fires.end(), world.newFires.begin(), world.newFires.end());
  std::inplace_merge(fires.begin(), firstNew, fires.end(), byId);
}

}  // namespace fx::scene

#include "scene/state.h"

#include <algorithm>

namespace fx::scene {

Cell cellOf(const FireGrid& grid, const LogicState& state, Id id) {
  return isObject(id) ? grid.cellAt(id) : state.actors[id - kFirstActor].cell;
}

const Fuel& fuelOf(const FireGrid& grid, const LogicState& state, Id id) {
  return isObject(id) ? grid.materials[state.tiles[id].material].fuel
                      : grid.actorKinds[state.actors[id - kFirstActor].kind].fuel;
}

const FireLook& lookOf(const FireGrid& grid, const LogicState& state, Id id) {
  return isObject(id) ? grid.materials[state.tiles[id].material].look
                      : grid.actorKinds[state.actors[id - kFirstActor].kind].look;
}

const Fire* findFire(const LogicState& state, Id id) {
  const auto found = std::lower_bound(state.fires.begin(), state.fires.end(), id,
                                      [](const Fire& fire, Id wanted) { return fire.id < wanted; });
  return found != state.fires.end() && found->id == id ? &*found : nullptr;
}

Tick originOf(const TimelineEntry& entry, const LogicState& state) {
  return entry.on ? state.signals[*entry.on] : 0;
}

}  // namespace fx::scene

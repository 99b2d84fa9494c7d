#include "scene/logic/state.h"

#include <algorithm>

#include "base/number.h"

namespace fx::scene {
namespace {

std::string cellText(Cell cell) {
  return "(" + std::to_string(cell.x) + "," + std::to_string(cell.y) + ")";
}

}  // namespace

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

std::string nameOf(Id id, const Scene& scene, const LogicState& state) {
  if (id == kNobody) return {};
  if (id >= kFirstEntry) return scene.timeline[id - kFirstEntry].id;
  if (!scene.fire) return {};
  const FireGrid& grid = *scene.fire;
  if (isObject(id)) return grid.materials[state.tiles[id].material].name + cellText(grid.cellAt(id));
  const std::uint32_t index = id - kFirstActor;
  return grid.actorKinds[state.actors[index].kind].name + "#" + std::to_string(index);
}

std::string signalOf(const Event& event, const Scene& scene, const LogicState& state) {
  if (event.kind != EventKind::Special || !scene.fire) return {};
  return scene.signals[scene.fire->materials[state.tiles[event.subject].material].signal];
}

std::string describe(const Event& event, const Scene& scene, const LogicState& state) {
  std::string text = std::string(kEventNames.of(event.kind)) + " " + nameOf(event.subject, scene, state);
  if (isActor(event.subject)) text += " at " + cellText(event.cell);
  if (event.kind == EventKind::Special) text += " " + signalOf(event, scene, state);
  if (hasValue(event.kind)) text += " " + formatNumber(event.value);
  if (event.source != kNobody) text += " from " + nameOf(event.source, scene, state);
  return text;
}

}  // namespace fx::scene

#include "scene/saving.h"

#include "base/fingerprint.h"
#include "scene/fingerprint.h"

namespace fx::scene {
namespace {

Value cellValue(Cell cell) {
  Value value = Value::array();
  value.add(Value::integer(cell.x));
  value.add(Value::integer(cell.y));
  return value;
}

void addFire(Value& owner, const Fire* fire) {
  if (fire == nullptr) return;
  Value& value = owner.add("fire", Value::object());
  value.add("litAt", Value::integer(fire->litAt));
  value.add("burn", Value::real(fire->burn));
  value.add("timeLeft", Value::integer(fire->timeLeft));
  value.add("cooldown", Value::integer(fire->cooldown));
  if (fire->acted) value.add("acted", Value::boolean(true));
}

Value changedObjects(const FireGrid& grid, const LogicState& state) {
  Value list = Value::array();
  for (Id id = 0; id < state.tiles.size(); ++id) {
    const auto health = state.health.find(id);
    if (state.tiles[id].condition == Condition::Intact && health == state.health.end()) continue;
    Value& object = list.add(Value::object());
    object.add("cell", cellValue(grid.cellAt(id)));
    object.add("condition", Value::string(kConditionNames.of(state.tiles[id].condition)));
    if (health != state.health.end()) object.add("health", Value::integer(health->second));
    addFire(object, findFire(state, id));
  }
  return list;
}

Value savedActors(const FireGrid& grid, const LogicState& state) {
  Value list = Value::array();
  for (Id place = 0; place < state.actors.size(); ++place) {
    const Actor& actor = state.actors[place];
    Value& value = list.add(Value::object());
    for (const Material& material : grid.materials) {
      if (material.releases != actor.kind) continue;
      value.add("releasedBy", Value::string(material.name));
      break;
    }
    value.add("cell", cellValue(actor.cell));
    value.add("condition", Value::string(kConditionNames.of(actor.condition)));
    value.add("health", Value::integer(actor.health));
    value.add("fleeing", Value::boolean(actor.fleeing));
    value.add("stepCooldown", Value::integer(actor.stepCooldown));
    addFire(value, findFire(state, kFirstActor + place));
  }
  return list;
}

}  // namespace

Value saveState(const Scene& scene, const LogicState& state) {
  Value root = Value::object();
  root.add("format", Value::string("fxgate-scene-state"));
  root.add("version", Value::integer(kStateFormat));
  root.add("scene", Value::string(hex64(logicFingerprint(scene))));
  root.add("seed", Value::integer(state.seed));
  root.add("tick", Value::integer(state.tick));
  root.add("hash", Value::string(hex64(state.hash)));
  Value& events = root.add("events", Value::object());
  for (std::size_t i = 0; i < scene.signals.size(); ++i) {
    if (state.signals[i] != kNever) events.add(scene.signals[i], Value::integer(state.signals[i]));
  }
  root.add("objects", scene.fire ? changedObjects(*scene.fire, state) : Value::array());
  root.add("actors", scene.fire ? savedActors(*scene.fire, state) : Value::array());
  return root;
}

}  // namespace fx::scene

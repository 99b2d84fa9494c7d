#include "scene/json/saved_state.h"

#include <algorithm>
#include <charconv>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/rules/reading.h"
#include "base/rules/scene.h"
#include "scene/fingerprint.h"
#include "scene/json/fields.h"
#include "scene/logic/logic.h"
#include "scene/scene.h"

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
  for (Id index = 0; index < state.actors.size(); ++index) {
    const Actor& actor = state.actors[index];
    Value& value = list.add(Value::object());
    // A kind's index depends on the order of the file's keys, so a released actor is saved by its material.
    for (const GridMaterial& material : grid.materials) {
      if (material.releases != actor.kind) continue;
      value.add("releasedBy", Value::string(material.name));
      break;
    }
    value.add("cell", cellValue(actor.cell));
    value.add("condition", Value::string(kConditionNames.of(actor.condition)));
    value.add("health", Value::integer(actor.health));
    value.add("fleeing", Value::boolean(actor.fleeing));
    value.add("stepCooldown", Value::integer(actor.stepCooldown));
    addFire(value, findFire(state, kFirstActor + index));
  }
  return list;
}

/// As runs within rows, since a fire scorches whole areas.
Value savedScorch(const FireGrid& grid, const LogicState& state) {
  Value list = Value::array();
  for (Id first = 0; first < state.scorch.size(); ++first) {
    if (!state.scorch[first]) continue;
    const Cell cell = grid.cellAt(first);
    std::int32_t length = 1;
    for (; cell.x + length < grid.size.x && state.scorch[first + 1]; ++first) ++length;
    Value& run = list.add(Value::object());
    run.add("cell", cellValue(cell));
    run.add("length", Value::integer(length));
  }
  return list;
}

constexpr json::Bounds kTicksLeft{1, most::kSeconds* kTicksPerSecond};

void restoreHash(const json::Field& field, std::uint64_t& into) {
  std::string text;
  if (!field.read(text)) return;
  const char* end = text.data() + text.size();
  if (text.size() != 16 || std::from_chars(text.data(), end, into, 16).ptr != end)
    field.failType("16 hex digits");
}

/// Reads `condition`, and `fire` if that is burning.
Condition restoreCondition(json::ObjectReader& owner, Id id, LogicState& state) {
  Condition condition = Condition::Intact;
  owner.required("condition").read(condition, kConditionNames);
  if (condition != Condition::Burning) return condition;
  json::ObjectReader object(owner.required("fire"));
  Fire fire{id};
  object.required("litAt").read(fire.litAt, {0, static_cast<double>(state.tick) - 1});
  object.required("burn").read(fire.burn, json::kZeroToOne);
  object.required("timeLeft").read(fire.timeLeft, kTicksLeft);
  object.required("cooldown").read(fire.cooldown, kTicksLeft);
  object.optional("acted").read(fire.acted);
  object.reportUnknownKeys();
  state.fires.push_back(fire);
  return condition;
}

void restoreObject(const json::Field& item, const FireGrid& grid, LogicState& state) {
  json::ObjectReader object(item);
  Cell cell;
  if (!readCell(object.required("cell"), grid, cell)) return;
  const Id id = grid.indexOf(cell);
  CellState& tile = state.tiles[id];
  if (tile.material == kFloor || tile.condition != Condition::Intact) {
    item.fail(rules::kOutOfRange, "this cell holds no object, or is listed twice");
    return;
  }
  tile.condition = restoreCondition(object, id, state);
  if (std::int32_t health = 0; object.optional("health").read(health, {0, most::kHealth}))
    state.health[id] = health;
  object.reportUnknownKeys();
}

/// The scene's own actors come first, and the released ones after them.
std::optional<std::uint16_t> restoreKind(json::ObjectReader& object, const FireGrid& grid,
                                         std::size_t index) {
  if (index < grid.actors.size()) return grid.actors[index].kind;
  const json::Field field = object.required("releasedBy");
  const std::optional<MaterialIndex> material = readMaterialName(field, grid);
  if (!material) return std::nullopt;
  if (!grid.materials[*material].releases) field.fail(rules::kOutOfRange, "this material releases nobody");
  return grid.materials[*material].releases;
}

void restoreActor(const json::Field& item, const FireGrid& grid, LogicState& state) {
  json::ObjectReader object(item);
  Actor actor{restoreKind(object, grid, state.actors.size()).value_or(0)};
  readCell(object.required("cell"), grid, actor.cell);
  actor.condition = restoreCondition(object, kFirstActor + static_cast<Id>(state.actors.size()), state);
  object.required("health").read(actor.health, {0, most::kHealth});
  object.required("fleeing").read(actor.fleeing);
  object.required("stepCooldown").read(actor.stepCooldown, {0, kTicksLeft.max});
  object.reportUnknownKeys();
  state.actors.push_back(actor);
  if (actor.health == 0) return;
  std::uint16_t& standing = state.tiles[grid.indexOf(actor.cell)].actor;
  if (standing != 0) item.fail(rules::kOutOfRange, "another actor stands in this cell already");
  standing = static_cast<std::uint16_t>(state.actors.size());
}

void restoreScorch(const json::Field& list, const FireGrid& grid, LogicState& state) {
  Id next = 0;
  for (const json::Field& item : list.elements(limits::kDocumentValues)) {
    json::ObjectReader run(item);
    Cell cell;
    std::uint32_t length = 0;
    if (!readCell(run.required("cell"), grid, cell)) continue;
    run.required("length").read(length, {1, static_cast<double>(grid.size.x - cell.x)});
    run.reportUnknownKeys();
    if (grid.indexOf(cell) < next) {
      item.fail(rules::kOutOfRange, "this run of scorch starts before the one above it ends");
      return;
    }
    for (next = grid.indexOf(cell); length > 0; --length) state.scorch[next++] = true;
  }
}

void restoreGrid(const json::Field& objects, const json::Field& actors, const FireGrid& grid,
                 LogicState& state) {
  for (const json::Field& item : objects.elements(limits::kDocumentValues)) restoreObject(item, grid, state);
  // The starting state has put the actors on their first cells.
  for (const Actor& actor : state.actors) state.tiles[grid.indexOf(actor.cell)].actor = 0;
  state.actors.clear();
  for (const json::Field& item : actors.elements(most::kActors)) restoreActor(item, grid, state);
  if (actors && state.actors.size() < grid.actors.size()) {
    actors.fail(rules::kOutOfRange, "some of the scene's actors are missing");
  }
  std::sort(state.fires.begin(), state.fires.end(), [](const Fire& a, const Fire& b) { return a.id < b.id; });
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
  if (scene.fire && scene.fire->rules.scorch) root.add("scorch", savedScorch(*scene.fire, state));
  Value asked = Value::array();
  for (const Ignition& ignition : state.ignitions) {
    if (ignition.isAsked) asked.add(cellValue(ignition.cell));
  }
  if (!asked.children.empty()) root.add("ignite", std::move(asked));
  return root;
}

std::optional<LogicState> loadState(const Scene& scene, const Value& root, Reporter& reporter) {
  json::ReadState reading{reporter};
  json::ObjectReader top(json::Field(reading, root));
  constexpr std::array<std::string_view, 1> kFormats{"fxgate-scene-state"};
  if (std::size_t format = 0; !top.required("format").read(format, kFormats)) return std::nullopt;
  if (!top.required("version").readVersion(kStateFormat)) return std::nullopt;
  const json::Field savedFrom = top.required("scene");
  if (savedFrom && savedFrom->text != hex64(logicFingerprint(scene))) {
    savedFrom.fail(rules::kSceneFileUnusable,
                   "this state was saved from another scene, or before an edit of its logic");
  }
  std::uint32_t seed = 0;
  top.required("seed").read(seed);
  if (reading.failed) return std::nullopt;

  // The bounds from here on are what logic relies on: no timer at 0, and nothing that happened in the future.
  LogicState state = startingState(scene, seed);
  top.required("tick").read(state.tick, {0, limits::kFrames * kTicksPerSecond});
  restoreHash(top.required("hash"), state.hash);
  json::ObjectReader events(top.required("events"));
  for (std::size_t i = 0; i < scene.signals.size(); ++i) {
    events.optional(scene.signals[i]).read(state.signals[i], {0, static_cast<double>(state.tick) - 1});
  }
  events.reportUnknownKeys();
  const json::Field objects = top.required("objects");
  const json::Field actors = top.required("actors");
  if (scene.fire) restoreGrid(objects, actors, *scene.fire, state);
  if (scene.fire && scene.fire->rules.scorch) restoreScorch(top.required("scorch"), *scene.fire, state);
  Logic logic(scene, std::move(state));
  for (const json::Field& item : top.optional("ignite").elements(limits::kDocumentValues)) {
    if (Cell cell; scene.fire && readCell(item, *scene.fire, cell)) logic.ignite(cell);
  }
  top.reportUnknownKeys();
  if (reading.failed) return std::nullopt;
  return logic.state();
}

}  // namespace fx::scene

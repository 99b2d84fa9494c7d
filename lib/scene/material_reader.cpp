#include "scene/material_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "scene/bounds.h"
#include "scene/fields.h"

namespace fx::scene {
namespace {

constexpr json::Bounds kReachBounds{0, most::kReach};
constexpr json::Bounds kDamageBounds{0, most::kHealth};

void readFuel(json::ObjectReader& object, Fuel& fuel) {
  object.optional("flammability").read(fuel.flammability, json::kZeroToOne);
  object.optional("burnRate").read(fuel.burnRate, {.min = 0, .max = kTicksPerSecond, .aboveMin = true});
  readInterval(object.optional("burnTime"), fuel.burnTicks);
  object.optional("spreadRadius").read(fuel.spreadRadius, kReachBounds);
  object.optional("damage").read(fuel.damage, kDamageBounds);
  object.optional("health").read(fuel.health, {1, most::kHealth});
}

void readSymbol(const json::Field& field, FireGrid& grid, Material& material) {
  std::string text;
  if (!field.read(text)) return;
  if (text.size() != 1 || text[0] <= ' ' || text[0] > '~' || text[0] == '.') {
    field.failType("one ASCII letter, digit or sign other than a point");
    return;
  }
  for (Material& other : grid.materials) {
    if (other.symbol == text[0]) other.symbol = 0;
  }
  material.symbol = text[0];
}

void readColor(const json::Field& field, std::uint32_t& into) {
  std::string text;
  if (!field.read(text)) return;
  const char* end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, into, 16).ptr != end) {
    field.failType("a colour such as \"#a06e3c\"");
  }
}

void readJet(const json::Field& field, std::optional<Jet>& into) {
  json::ObjectReader object(field);
  if (!object) return;
  Jet jet = into.value_or(Jet{});
  object.optional("direction").read(jet.direction, kDirectionNames);
  object.optional("length").read(jet.length, {1, most::kReach});
  object.optional("damage").read(jet.damage, kDamageBounds);
  object.reportUnknownKeys();
  into = jet;
}

std::uint32_t signalNamed(const std::string& name, Scene& scene) {
  const auto known = std::find(scene.signals.begin(), scene.signals.end(), name);
  const auto place = static_cast<std::uint32_t>(known - scene.signals.begin());
  if (known == scene.signals.end()) scene.signals.push_back(name);
  return place;
}

void readBehavior(json::ObjectReader& object, Scene& scene, FireGrid& grid, Material& material) {
  std::string signal =
      material.behavior == Behavior::Special ? scene.signals[material.signal] : material.name;
  object.optional("behavior").read(material.behavior, kBehaviorNames);
  const auto onlyFor = [&](Behavior behavior, std::string_view key) {
    json::Field field = object.optional(key);
    if (field && material.behavior != behavior) {
      field.reportKey(
          rules::kKeyUnused,
          fmt::format("{} has no effect on this {} material", key, kBehaviorNames.of(material.behavior)),
          fmt::format("set \"behavior\": \"{}\"", kBehaviorNames.of(behavior)));
    }
    return field;
  };
  const bool special = material.behavior == Behavior::Special;
  onlyFor(special ? Behavior::Special : Behavior::Explosive, "threshold")
      .read(material.threshold, json::kZeroToOne);
  onlyFor(Behavior::Explosive, "blastRadius").read(material.blastRadius, kReachBounds);
  onlyFor(Behavior::Explosive, "blastDamage").read(material.blastDamage, kDamageBounds);
  onlyFor(Behavior::Conductor, "spreadSpeed").read(material.spreadSpeed, {1, kTicksPerSecond});
  readName(onlyFor(Behavior::Special, "event"), signal);
  readJet(onlyFor(Behavior::Special, "jet"), material.jet);
  if (json::ObjectReader released(onlyFor(Behavior::Special, "releases")); released) {
    material.releases = readActorKind(released, scene, grid);
    released.reportUnknownKeys();
  }
  if (special) material.signal = signalNamed(signal, scene);
}

void readMaterial(const json::Field& field, Scene& scene, FireGrid& grid) {
  json::ObjectReader object(field);
  if (!object || !checkName(field, field->key)) return;
  const auto known = std::find_if(grid.materials.begin(), grid.materials.end(),
                                  [&](const Material& other) { return other.name == field->key; });
  if (known == grid.materials.begin()) {
    field.fail(rules::kIdDuplicate, "floor is the name of a cell without an object", "choose another name");
    return;
  }
  const bool isNew = known == grid.materials.end();
  Material material = isNew ? Material{.look = grid.materials[kFloor].look} : *known;
  if (const auto model = readMaterialName(object.optional("like"), grid)) material = grid.materials[*model];
  material.name = field->key;
  material.symbol = isNew ? '\0' : known->symbol;
  readSymbol(object.optional("symbol"), grid, material);
  readColor(object.optional("color"), material.color);
  object.optional("solid").read(material.solid);
  readFuel(object, material.fuel);
  readLook(object, scene, material.look);
  readBehavior(object, scene, grid, material);
  object.reportUnknownKeys();
  (isNew ? grid.materials.emplace_back() : *known) = std::move(material);
}

}  // namespace

void readLook(json::ObjectReader& object, Scene& scene, FireLook& look, bool isDefault) {
  const auto field = [](json::ObjectReader& from, std::string_view key, bool needed) {
    return needed ? from.required(key) : from.optional(key);
  };
  json::ObjectReader effects(field(object, "effects", isDefault));
  const auto read = [&](std::string_view key, std::optional<EffectIndex>& into, bool needed = false) {
    if (const auto effect = readEffectName(field(effects, key, needed), scene)) into = effect;
  };
  read("burning", look.burning, isDefault);
  read("exploded", look.exploded);
  read("special", look.special);
  read("burntOut", look.burntOut);
  effects.reportUnknownKeys();
  readPriority(object.optional("priority"), look.priority);
}

std::uint16_t readActorKind(json::ObjectReader& object, Scene& scene, FireGrid& grid) {
  ActorKind kind{.look = grid.materials[kFloor].look};
  readName(object.optional("name"), kind.name);
  object.optional("fear").read(kind.fear, json::kZeroToOne);
  if (double speed = 0; object.optional("speed").read(speed, {0.1, kTicksPerSecond})) {
    kind.stepTicks = (static_cast<Tick>(2 * kTicksPerSecond / speed) + 1) / 2;
  }
  readFuel(object, kind.fuel);
  readLook(object, scene, kind.look);
  grid.actorKinds.push_back(std::move(kind));
  return static_cast<std::uint16_t>(grid.actorKinds.size() - 1);
}

void readMaterials(const json::Field& table, Scene& scene, FireGrid& grid) {
  const std::vector<json::Field> entries = json::ObjectReader(table).members();
  if (entries.size() > most::kMaterials) {
    table.fail(rules::kLimitExceeded, fmt::format("materials has {} entries, more than the limit of {}",
                                                  entries.size(), most::kMaterials));
    return;
  }
  for (const json::Field& entry : entries) readMaterial(entry, scene, grid);
}

std::optional<MaterialIndex> materialNamed(const json::Field& field, std::string_view name,
                                           const FireGrid& grid) {
  std::vector<std::string_view> names;
  for (const Material& material : grid.materials) {
    if (material.name == name) return static_cast<MaterialIndex>(names.size());
    names.emplace_back(material.name);
  }
  failUnknown(field, "material", name, names);
  return std::nullopt;
}

std::optional<MaterialIndex> readMaterialName(const json::Field& field, const FireGrid& grid) {
  std::string name;
  return field.read(name) ? materialNamed(field, name, grid) : std::nullopt;
}

}  // namespace fx::scene

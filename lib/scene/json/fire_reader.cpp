#include "scene/json/fire_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <set>

#include "base/limits.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/rules/scene.h"
#include "base/utf8.h"
#include "scene/json/fields.h"
#include "scene/scene.h"

namespace fx::scene {
namespace {

/// Indices into `builtInMaterials`.
enum BuiltInMaterial : MaterialIndex { kStone = 1, kCrate, kHay, kWetGrass, kOilBarrel, kOil };

constexpr Tick kSecond = kTicksPerSecond;

enum class Theme : std::uint8_t { DryCellar, DampCave };
inline constexpr Names<Theme, 2> kThemeNames{{"dry-cellar", "damp-cave"}};

Generation generationFor(Theme theme) {
  if (theme == Theme::DryCellar) {
    return {.density = 0.25F, .mix = {{kCrate, 9}, {kHay, 7}, {kStone, 3}, {kOilBarrel, 1}}, .wall = kStone};
  }
  return {.density = 0.4F, .mix = {{kWetGrass, 11}, {kOil, 5}, {kStone, 4}}, .wall = kStone};
}

constexpr json::Bounds kReachBounds{0, most::kReach};
constexpr json::Bounds kDamageBounds{0, most::kHealth};

/// Absent in a file of version 1, which ignored the key and so must go on ignoring it.
json::Field sinceVersion2(json::ObjectReader& object, std::string_view key) {
  const json::Field& owner = object.field();
  if (owner.reading().version >= 2) return object.optional(key);
  if (const json::Field ignored = owner.has(key) ? object.optional(key) : owner.child(nullptr)) {
    ignored.reportKey(rules::kKeyUnknown,
                      fmt::format("{} is not a key of {}, and is ignored", inQuotes(key), owner.name()),
                      R"(it takes effect under "version": 2)");
  }
  return owner.child(nullptr);
}

void readFuel(json::ObjectReader& object, Fuel& fuel) {
  object.optional("flammability").read(fuel.flammability, json::kZeroToOne);
  object.optional("burnRate").read(fuel.burnRate, {.min = 0, .max = kTicksPerSecond, .aboveMin = true});
  readInterval(object.optional("burnTime"), fuel.burnTicks);
  object.optional("spreadRadius").read(fuel.spreadRadius, kReachBounds);
  object.optional("damage").read(fuel.damage, kDamageBounds);
  object.optional("health").read(fuel.health, {1, most::kHealth});
}

/// Reads `effects` and `priority` over `look`. The grid's default look must name a `burning` effect.
void readLook(json::ObjectReader& object, Scene& scene, FireLook& look, bool isDefault = false) {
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

void readHealing(json::ObjectReader& object, ActorKind& kind) {
  sinceVersion2(object, "healing").read(kind.healing, kDamageBounds);
  kind.maxHealth = kind.fuel.health;
  const json::Field limit = sinceVersion2(object, "maxHealth");
  if (limit.read(kind.maxHealth, {static_cast<double>(kind.fuel.health), most::kHealth}) &&
      kind.healing == 0) {
    limit.reportKey(rules::kKeyUnused, "maxHealth has no effect on an actor whom fire does not heal",
                    "set \"healing\" above 0");
  }
}

/// Reads what an actor is like, and adds that kind to `grid`. Returns its index.
std::uint16_t readActorKind(json::ObjectReader& object, Scene& scene, FireGrid& grid) {
  ActorKind kind{.look = grid.materials[kFloor].look};
  readName(object.optional("name"), kind.name);
  object.optional("fear").read(kind.fear, json::kZeroToOne);
  if (double speed = 0; object.optional("speed").read(speed, {0.1, kTicksPerSecond})) {
    kind.stepTicks = (static_cast<Tick>(2 * kTicksPerSecond / speed) + 1) / 2;
  }
  readFuel(object, kind.fuel);
  readHealing(object, kind);
  readLook(object, scene, kind.look);
  grid.actorKinds.push_back(std::move(kind));
  return static_cast<std::uint16_t>(grid.actorKinds.size() - 1);
}

/// A symbol stands for one material, so the one that had it loses it.
void readSymbol(const json::Field& field, FireGrid& grid, GridMaterial& material) {
  std::string text;
  if (!field.read(text)) return;
  if (text.size() != 1 || text[0] <= ' ' || text[0] > '~' || text[0] == '.') {
    field.failType("one ASCII letter, digit or sign other than a point");
    return;
  }
  for (GridMaterial& other : grid.materials) {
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
  const auto index = static_cast<std::uint32_t>(known - scene.signals.begin());
  if (known == scene.signals.end()) scene.signals.push_back(name);
  return index;
}

void readBehavior(json::ObjectReader& object, Scene& scene, FireGrid& grid, GridMaterial& material) {
  std::string signal =
      material.behavior == BurnBehavior::Special ? scene.signals[material.signal] : material.name;
  object.optional("behavior").read(material.behavior, kBehaviorNames);
  // A key of another behaviour is still read, so that it is reported as unused and not as unknown.
  const auto onlyFor = [&](BurnBehavior behavior, std::string_view key) {
    json::Field field = object.optional(key);
    if (field && material.behavior != behavior) {
      field.reportKey(
          rules::kKeyUnused,
          fmt::format("{} has no effect on this {} material", key, kBehaviorNames.of(material.behavior)),
          fmt::format("set \"behavior\": \"{}\"", kBehaviorNames.of(behavior)));
    }
    return field;
  };
  const bool special = material.behavior == BurnBehavior::Special;
  onlyFor(special ? BurnBehavior::Special : BurnBehavior::Explosive, "threshold")
      .read(material.threshold, json::kZeroToOne);
  onlyFor(BurnBehavior::Explosive, "blastRadius").read(material.blastRadius, kReachBounds);
  onlyFor(BurnBehavior::Explosive, "blastDamage").read(material.blastDamage, kDamageBounds);
  onlyFor(BurnBehavior::Conductor, "spreadSpeed").read(material.spreadSpeed, {1, kTicksPerSecond});
  readName(onlyFor(BurnBehavior::Special, "event"), signal);
  readJet(onlyFor(BurnBehavior::Special, "jet"), material.jet);
  if (json::ObjectReader released(onlyFor(BurnBehavior::Special, "releases")); released) {
    material.releases = readActorKind(released, scene, grid);
    released.reportUnknownKeys();
  }
  if (special) material.signal = signalNamed(signal, scene);
}

void readMaterial(const json::Field& field, Scene& scene, FireGrid& grid) {
  json::ObjectReader object(field);
  if (!object || !checkName(field, field->key)) return;
  const auto known = std::find_if(grid.materials.begin(), grid.materials.end(),
                                  [&](const GridMaterial& other) { return other.name == field->key; });
  if (known == grid.materials.begin()) {
    field.fail(rules::kIdDuplicate, "floor is the name of a cell without an object", "choose another name");
    return;
  }
  const bool isNew = known == grid.materials.end();
  GridMaterial material = isNew ? GridMaterial{.look = grid.materials[kFloor].look} : *known;
  if (const auto model = readMaterialName(object.optional("like"), grid)) material = grid.materials[*model];
  material.name = field->key;
  // `like` copies everything but the name and the symbol.
  material.symbol = isNew ? '\0' : known->symbol;
  readSymbol(object.optional("symbol"), grid, material);
  readColor(object.optional("color"), material.color);
  object.optional("solid").read(material.solid);
  sinceVersion2(object, "stopsFire").read(material.stopsFire);
  readFuel(object, material.fuel);
  readLook(object, scene, material.look);
  readBehavior(object, scene, grid, material);
  object.reportUnknownKeys();
  (isNew ? grid.materials.emplace_back() : *known) = std::move(material);
}

/// Changes and extends the grid's table. The floor holds the look that materials and actors start with.
void readMaterials(const json::Field& table, Scene& scene, FireGrid& grid) {
  const std::vector<json::Field> entries = json::ObjectReader(table).members();
  if (entries.size() > most::kMaterials) {
    table.fail(rules::kLimitExceeded, fmt::format("materials has {} entries, more than the limit of {}",
                                                  entries.size(), most::kMaterials));
    return;
  }
  for (const json::Field& entry : entries) readMaterial(entry, scene, grid);
  for (const GridMaterial& material : grid.materials) grid.hasFireWalls |= material.stopsFire;
}

constexpr Cell kLargestGrid{most::kGridSide, most::kGridSide};

std::optional<Scorch> readScorch(const json::Field& field) {
  json::ObjectReader object(field);
  if (!object) return std::nullopt;
  Scorch scorch;
  object.optional("radius").read(scorch.radius, kReachBounds);
  object.optional("spreadFactor").read(scorch.spreadFactor, {0, most::kScorchFactor});
  object.reportUnknownKeys();
  return scorch;
}

void readRules(const json::Field& field, FireRules& rules) {
  json::ObjectReader object(field);
  readInterval(object.optional("spreadInterval"), rules.spreadTicks);
  object.optional("spreadChance").read(rules.spreadChance, json::kZeroToOne);
  if (const json::Field factors = object.optional("distanceFactors")) {
    rules.distanceFactors.clear();
    for (const json::Field& factor : factors.elements(most::kReach)) {
      factor.read(rules.distanceFactors.emplace_back(), json::kZeroToOne);
    }
  }
  readInterval(object.optional("burningInterval"), rules.burningTicks);
  readInterval(object.optional("fearInterval"), rules.fearTicks);
  object.optional("fearThreshold").read(rules.fearThreshold, json::kZeroToOne);
  object.optional("fearRadius").read(rules.fearRadius, {1, most::kReach});
  sinceVersion2(object, "rain").read(rules.rain, json::kZeroToOne);
  if (std::array<float, 2> wind{}; sinceVersion2(object, "wind").read(wind, {-1, 1}))
    rules.wind = {wind[0], wind[1]};
  rules.scorch = readScorch(sinceVersion2(object, "scorch"));
  object.reportUnknownKeys();
}

/// Without `size`, the grid is as large as its map. After a fault it is the largest, so that cells still fit.
Cell readGridSize(json::ObjectReader& object, const std::vector<json::Field>& rows) {
  Cell size = kLargestGrid;
  if (readExtent(rows.empty() ? object.required("size") : object.optional("size"), kLargestGrid, size))
    return size;
  if (rows.empty() || object.field().reading().failed) return size;
  std::size_t width = 1;
  for (const json::Field& row : rows) width = std::max(width, row->text.size());
  return {static_cast<std::int32_t>(std::min<std::size_t>(width, most::kGridSide)),
          static_cast<std::int32_t>(rows.size())};
}

/// A space leaves its cell as it is.
void readMapRow(const json::Field& row, std::int32_t y, FireGrid& grid) {
  std::string text;
  if (!row.read(text)) return;
  if (y >= grid.size.y || text.size() > static_cast<std::size_t>(grid.size.x)) {
    row.fail(rules::kOutOfRange,
             fmt::format("{} does not fit the grid of {} by {} cells", row.name(), grid.size.x, grid.size.y));
    return;
  }
  // Each run of one symbol becomes one rectangle.
  for (std::size_t x = 0, end = 0; x < text.size(); x = end) {
    end = std::min(text.find_first_not_of(text[x], x), text.size());
    if (text[x] == ' ') continue;
    const auto material =
        std::find_if(grid.materials.begin(), grid.materials.end(),
                     [&](const GridMaterial& known) { return known.symbol != 0 && known.symbol == text[x]; });
    if (material == grid.materials.end()) {
      row.fail(rules::kSceneNameUnknown,
               fmt::format("no material has the symbol {}, in column {}", inQuotes(text.substr(x, 1)), x),
               "give a material that \"symbol\" under fire.materials");
      return;
    }
    grid.placements.push_back({static_cast<MaterialIndex>(material - grid.materials.begin()),
                               {static_cast<std::int32_t>(x), y},
                               {static_cast<std::int32_t>(end - x), 1}});
  }
}

void readObjects(const json::Field& list, FireGrid& grid) {
  std::uint64_t cells = 0;
  for (const json::Field& item : list.elements(limits::kDocumentValues)) {
    json::ObjectReader object(item);
    MaterialRect placement{readMaterialName(object.required("material"), grid).value_or(kFloor)};
    readCell(object.required("cell"), grid, placement.cell);
    readExtent(object.optional("size"), {grid.size.x - placement.cell.x, grid.size.y - placement.cell.y},
               placement.size);
    object.reportUnknownKeys();
    cells += static_cast<std::uint64_t>(placement.size.x) * static_cast<std::uint64_t>(placement.size.y);
    grid.placements.push_back(placement);
  }
  if (cells <= most::kPlacedCells) return;
  list.fail(rules::kLimitExceeded, fmt::format("objects covers {} cells in all, more than the limit of {}",
                                               cells, most::kPlacedCells));
}

/// By name, so that the order of the keys does not count.
std::vector<MaterialShare> readMix(const json::Field& field, const FireGrid& grid) {
  std::vector<MaterialShare> mix;
  for (const json::Field& entry : json::ObjectReader(field).members()) {
    MaterialShare share{materialNamed(entry, entry->key, grid).value_or(kFloor)};
    entry.read(share.weight, {1, 1'000'000});
    mix.push_back(share);
  }
  if (mix.empty() && field.isObject()) field.fail(rules::kOutOfRange, "mix names no material");
  std::sort(mix.begin(), mix.end(), [&](const MaterialShare& a, const MaterialShare& b) {
    return grid.materials[a.material].name < grid.materials[b.material].name;
  });
  return mix;
}

void readTraps(const json::Field& field, const FireGrid& grid, MainPath& path) {
  json::ObjectReader object(field);
  path.trap = readMaterialName(object.required("material"), grid).value_or(kFloor);
  const json::Field count = object.required("count");
  const auto room = static_cast<std::uint32_t>(
      std::max(std::abs(path.to.x - path.from.x) + std::abs(path.to.y - path.from.y) - 1, 0));
  if (count.read(path.traps) && path.traps > room) {
    count.fail(rules::kOutOfRange,
               fmt::format("count is {}, but the path has room for {} between its ends", path.traps, room),
               "use fewer traps, or move from and to apart");
  }
  object.reportUnknownKeys();
}

/// By default it joins two corners inside the wall.
std::optional<MainPath> readMainPath(const json::Field& field, const FireGrid& grid) {
  json::ObjectReader object(field);
  if (!object) return std::nullopt;
  MainPath path{.from = {std::min(1, grid.size.x - 1), std::min(1, grid.size.y - 1)},
                .to = {std::max(grid.size.x - 2, 0), std::max(grid.size.y - 2, 0)}};
  readCell(object.optional("from"), grid, path.from);
  readCell(object.optional("to"), grid, path.to);
  path.material = readMaterialName(object.optional("material"), grid).value_or(kFloor);
  readTraps(object.optional("traps"), grid, path);
  object.reportUnknownKeys();
  return path;
}

Generation readGeneration(const json::Field& field, const FireGrid& grid) {
  json::ObjectReader object(field);
  Theme theme = Theme::DryCellar;
  object.required("theme").read(theme, kThemeNames);
  Generation generation = generationFor(theme);
  object.optional("density").read(generation.density, json::kZeroToOne);
  if (const json::Field mix = object.optional("mix")) generation.mix = readMix(mix, grid);
  generation.wall = readMaterialName(object.optional("wall"), grid).value_or(generation.wall);
  generation.mainPath = readMainPath(sinceVersion2(object, "mainPath"), grid);
  object.reportUnknownKeys();
  return generation;
}

void readActors(const json::Field& list, Scene& scene, FireGrid& grid) {
  std::set<std::uint32_t> taken;
  for (const json::Field& item : list.elements(most::kActors)) {
    json::ObjectReader object(item);
    ActorStart actor{readActorKind(object, scene, grid)};
    const json::Field cell = object.required("cell");
    if (readCell(cell, grid, actor.cell) && !taken.insert(grid.indexOf(actor.cell)).second) {
      cell.fail(rules::kOutOfRange, "another actor stands in this cell already");
    }
    object.reportUnknownKeys();
    grid.actors.push_back(actor);
  }
}

void readIgnitions(const json::Field& list, FireGrid& grid) {
  for (const json::Field& item : list.elements(most::kIgnitions)) {
    json::ObjectReader object(item);
    Ignition& ignition = grid.ignitions.emplace_back();
    readCell(object.required("cell"), grid, ignition.cell);
    readTime(object.optional("time"), ignition.tick);
    object.reportUnknownKeys();
  }
  std::stable_sort(grid.ignitions.begin(), grid.ignitions.end(),
                   [](const Ignition& a, const Ignition& b) { return a.tick < b.tick; });
}

}  // namespace

std::vector<GridMaterial> builtInMaterials() {
  return {
      {.name = "floor", .symbol = '.', .color = 0x2B2826, .solid = false},
      {.name = "stone", .symbol = '#', .color = 0x6E727C, .fuel = {.health = 1000}},
      {.name = "crate", .symbol = 'c', .color = 0xA06E3C, .fuel = {.flammability = 0.8F}},
      {.name = "hay",
       .symbol = 'h',
       .color = 0xC9AE55,
       .solid = false,
       .fuel = {.flammability = 0.9F, .burnRate = 2, .burnTicks = 2 * kSecond}},
      {.name = "wet-grass",
       .symbol = 'g',
       .color = 0x3F7A4A,
       .solid = false,
       .fuel = {.flammability = 0.2F, .burnRate = 0.5F, .burnTicks = 3 * kSecond}},
      {.name = "oil-barrel",
       .symbol = 'B',
       .color = 0xB5402F,
       .fuel = {.flammability = 1},
       .behavior = BurnBehavior::Explosive},
      {.name = "oil",
       .symbol = 'o',
       .color = 0x4A3F6B,
       .solid = false,
       .fuel = {.flammability = 1, .burnRate = 3, .burnTicks = 2 * kSecond},
       .behavior = BurnBehavior::Conductor},
  };
}

FireGrid readFireGrid(const json::Field& field, Scene& scene) {
  json::ObjectReader object(field);
  const std::vector<json::Field> rows = object.optional("map").elements(most::kGridSide);
  FireGrid grid{.size = readGridSize(object, rows), .materials = builtInMaterials()};
  object.optional("cellSize").read(grid.cellSize, {0.001, 1000});
  readRules(object.optional("rules"), grid.rules);

  // Each part may name what the ones before it define, and later objects lie over earlier ones.
  FireLook look;
  readLook(object, scene, look, true);
  for (GridMaterial& material : grid.materials) material.look = look;
  readMaterials(object.optional("materials"), scene, grid);

  if (const json::Field generate = object.optional("generate"))
    grid.generation = readGeneration(generate, grid);
  for (std::size_t y = 0; y < rows.size(); ++y) readMapRow(rows[y], static_cast<std::int32_t>(y), grid);
  readObjects(object.optional("objects"), grid);
  readActors(object.optional("actors"), scene, grid);
  readIgnitions(object.optional("ignite"), grid);
  object.reportUnknownKeys();
  return grid;
}

}  // namespace fx::scene

#include "scene/fire_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include <set>

#include "base/limits.h"
#include "base/rules/reading.h"
#include "base/rules/scene.h"
#include "base/utf8.h"
#include "scene/bounds.h"
#include "scene/fields.h"
#include "scene/material_reader.h"
#include "scene/materials.h"

namespace fx::scene {
namespace {

constexpr Cell kLargestGrid{most::kGridSide, most::kGridSide};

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
  for (std::size_t x = 0, end = 0; x < text.size(); x = end) {
    end = std::min(text.find_first_not_of(text[x], x), text.size());
    if (text[x] == ' ') continue;
    const auto material =
        std::find_if(grid.materials.begin(), grid.materials.end(),
                     [&](const Material& known) { return known.symbol != 0 && known.symbol == text[x]; });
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
    Placement placement{readMaterialName(object.required("material"), grid).value_or(kFloor)};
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
std::vector<Share> readMix(const json::Field& field, const FireGrid& grid) {
  std::vector<Share> mix;
  for (const json::Field& entry : json::ObjectReader(field).members()) {
    Share share{materialNamed(entry, entry->key, grid).value_or(kFloor)};
    entry.read(share.weight, {1, 1'000'000});
    mix.push_back(share);
  }
  if (mix.empty() && field.isObject()) field.fail(rules::kOutOfRange, "mix names no material");
  std::sort(mix.begin(), mix.end(), [&](const Share& a, const Share& b) {
    return grid.materials[a.material].name < grid.materials[b.material].name;
  });
  return mix;
}

Generation readGeneration(const json::Field& field, const FireGrid& grid) {
  json::ObjectReader object(field);
  Theme theme = Theme::DryCellar;
  object.required("theme").read(theme, kThemeNames);
  Generation generation = generationFor(theme);
  object.optional("density").read(generation.density, json::kZeroToOne);
  if (const json::Field mix = object.optional("mix")) generation.mix = readMix(mix, grid);
  generation.wall = readMaterialName(object.optional("wall"), grid).value_or(generation.wall);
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

FireGrid readFireGrid(const json::Field& field, Scene& scene) {
  json::ObjectReader object(field);
  const std::vector<json::Field> rows = object.optional("map").elements(most::kGridSide);
  FireGrid grid{.size = readGridSize(object, rows), .materials = builtInMaterials()};
  object.optional("cellSize").read(grid.cellSize, {0.001, 1000});
  readRules(object.optional("rules"), grid.rules);

  FireLook look;
  readLook(object, scene, look, true);
  for (Material& material : grid.materials) material.look = look;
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

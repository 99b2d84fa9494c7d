#include "scene/json/fields.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/file_name.h"
#include "base/rules/reading.h"
#include "base/rules/scene.h"
#include "base/text.h"
#include "base/utf8.h"
#include "scene/scene.h"

namespace fx::scene {
namespace {

bool readTicks(const json::Field& field, Tick& into, bool positive) {
  double seconds = 0;
  if (!field.read(seconds, {.min = 0, .max = most::kSeconds, .aboveMin = positive})) return false;
  // Doubling and halving rounds to the nearest tick.
  const auto halfTicks = static_cast<Tick>(seconds * (2 * kTicksPerSecond));
  into = std::max<Tick>((halfTicks + 1) / 2, positive ? 1 : 0);
  return true;
}

bool readPair(const json::Field& field, std::string_view form, double min, Cell max, Cell& into) {
  const std::vector<json::Field> parts = field.tuple(2, form);
  if (parts.empty()) return false;
  Cell pair;
  const bool hasX = parts[0].read(pair.x, {min, static_cast<double>(max.x)});
  if (!parts[1].read(pair.y, {min, static_cast<double>(max.y)}) || !hasX) return false;
  into = pair;
  return true;
}

}  // namespace

bool readTime(const json::Field& field, Tick& into) {
  return readTicks(field, into, false);
}

bool readInterval(const json::Field& field, Tick& into) {
  return readTicks(field, into, true);
}

bool readCell(const json::Field& field, const FireGrid& grid, Cell& into) {
  return readPair(field, "[column, row]", 0, {grid.size.x - 1, grid.size.y - 1}, into);
}

bool readExtent(const json::Field& field, Cell largest, Cell& into) {
  return readPair(field, "[columns, rows]", 1, largest, into);
}

bool readPriority(const json::Field& field, std::int32_t& into) {
  return field.read(into, {-1000, 1000});
}

bool checkName(const json::Field& field, const std::string& name) {
  constexpr std::size_t kLongest = 64;
  if (!name.empty() && name.size() <= kLongest) return true;
  field.fail(rules::kOutOfRange,
             fmt::format("a name has 1 to {} bytes, but {} has {}", kLongest, inQuotes(name), name.size()));
  return false;
}

bool readName(const json::Field& field, std::string& into) {
  std::string name;
  if (!field.read(name) || !checkName(field, name)) return false;
  into = std::move(name);
  return true;
}

std::optional<NamedFile> readNamedFile(const json::Field& field) {
  std::string path;
  if (!field.read(path)) return std::nullopt;
  return NamedFile{paths::withSlashes(path), field->span, field.pointer()};
}

std::optional<EffectIndex> readEffectName(const json::Field& field, Scene& scene) {
  std::string path;
  return field.read(path) ? addEffectName(field, path, scene) : std::nullopt;
}

std::optional<EffectIndex> addEffectName(const json::Field& field, std::string_view path, Scene& scene) {
  NamedFile file{paths::withSlashes(std::string(path)), field->span, field.pointer()};
  const auto known = std::find_if(scene.effects.begin(), scene.effects.end(),
                                  [&](const NamedFile& other) { return other.path == file.path; });
  const auto index = static_cast<EffectIndex>(known - scene.effects.begin());
  if (index == most::kEffects) {
    field.fail(rules::kLimitExceeded,
               fmt::format("the scene names more than the limit of {} effect files", most::kEffects));
    return std::nullopt;
  }
  if (known == scene.effects.end()) scene.effects.push_back(std::move(file));
  return index;
}

void failUnknown(const json::Field& field, std::string_view what, std::string_view name,
                 std::span<const std::string_view> known) {
  Finding& finding =
      field.fail(rules::kSceneNameUnknown, fmt::format("there is no {} {}", what, inQuotes(name)));
  // Looking for a spelling is slow, and the reporter drops all but the first findings.
  if (++field.reading().unknownKeys > Reporter::kMostPerRule || known.empty()) return;
  const std::optional<std::string_view> meant = suggestSpelling(name, known);
  finding.help = meant ? fmt::format("did you mean {}?", inQuotes(*meant)) : "use " + listed(known);
}

std::optional<MaterialIndex> materialNamed(const json::Field& field, std::string_view name,
                                           const FireGrid& grid) {
  std::vector<std::string_view> names;
  for (const GridMaterial& material : grid.materials) {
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

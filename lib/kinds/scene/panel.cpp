#include "kinds/scene/panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/file_name.h"
#include "base/limits.h"
#include "base/number.h"
#include "scene/json/fire_reader.h"

namespace fx::scene {
namespace {

using gate::Control;

/// What a control says of one number.
struct NumberRow {
  std::string_view key;
  std::string_view label;
  std::string_view unit;
  std::array<double, 2> slider;
  std::array<double, 2> range;
  std::string_view help;
  bool whole = false;
};

/// A key of one of the file's objects, which reads as an `Owner`.
template <typename Owner>
struct KeyRow {
  NumberRow number;
  /// Null where the key has no effect.
  Value (*valueIn)(const Owner&);
};

Value secondsOf(Tick ticks) {
  return Value::real(static_cast<double>(ticks) / kTicksPerSecond);
}

constexpr std::array<double, 2> kShareRange{0, 1};
constexpr std::array<double, 2> kIntervalRange{0.01, most::kSeconds};
constexpr std::array<double, 2> kReachRange{0, most::kReach};

// clang-format off
constexpr auto kSceneRows = std::to_array<KeyRow<Scene>>({
    {{"duration", "Duration", "s", {1, 60}, kIntervalRange, "How long the scene is played and checked."},
     [](const Scene& scene) { return secondsOf(scene.duration); }},
});

constexpr auto kSpreadRows = std::to_array<KeyRow<FireRules>>({
    {{"spreadChance", "Spread chance", "", kShareRange, kShareRange,
      "That one attempt lights a neighbour. Both flammabilities and the distance lessen it."},
     [](const FireRules& rules) { return Value::real(rules.spreadChance); }},
    {{"spreadInterval", "Spread interval", "s", {0.05, 2}, kIntervalRange,
      "The time between a fire's attempts to spread."},
     [](const FireRules& rules) { return secondsOf(rules.spreadTicks); }},
});

constexpr auto kRainRows = std::to_array<KeyRow<FireRules>>({
    {{"rain", "Rain", "", kShareRange, kShareRange, "The share of the chance to spread that it takes away."},
     [](const FireRules& rules) { return Value::real(rules.rain); }},
});

constexpr auto kScorchRows = std::to_array<KeyRow<Scorch>>({
    {{"radius", "Scorch radius", "cells", {0, 3}, kReachRange, "How far around it a fire marks the ground.", true},
     [](const Scorch& scorch) { return Value::integer(scorch.radius); }},
    {{"spreadFactor", "Spread on scorch", "×", {0, 2}, {0, most::kScorchFactor},
      "Multiplies the chance that what stands on scorched ground catches fire."},
     [](const Scorch& scorch) { return Value::real(scorch.spreadFactor); }},
});

constexpr auto kGenerationRows = std::to_array<KeyRow<Generation>>({
    {{"density", "Density", "", kShareRange, kShareRange, "The share of cells that get an object."},
     [](const Generation& generation) { return Value::real(generation.density); }},
});

constexpr auto kMaterialRows = std::to_array<KeyRow<GridMaterial>>({
    {{"flammability", "Flammability", "", kShareRange, kShareRange,
      "How readily it catches fire and passes it on. With 0 nothing lights it."},
     [](const GridMaterial& material) { return Value::real(material.fuel.flammability); }},
    {{"burnRate", "Burn rate", "/s", {0.05, 5}, {0.001, kTicksPerSecond},
      "How fast its burn value rises from 0 to 1. Its light grows with that, and at its threshold it acts."},
     [](const GridMaterial& material) { return Value::real(material.fuel.burnRate); }},
    {{"burnTime", "Burn time", "s", {0.1, 10}, kIntervalRange, "How long it burns, and so takes particles."},
     [](const GridMaterial& material) { return secondsOf(material.fuel.burnTicks); }},
    {{"spreadRadius", "Spread radius", "cells", {0, 3}, kReachRange,
      "How far its fire can jump, but no further than the rules have distance factors.", true},
     [](const GridMaterial& material) { return Value::integer(material.fuel.spreadRadius); }},
    {{"spreadSpeed", "Spread speed", "×", {1, 6}, {1, kTicksPerSecond},
      "How many times as often as others it tries to spread."},
     [](const GridMaterial& material) {
       return material.behavior == BurnBehavior::Conductor ? Value::real(material.spreadSpeed) : Value();
     }},
    {{"threshold", "Threshold", "", kShareRange, kShareRange,
      "The burn value at which it explodes, or fires its event."},
     [](const GridMaterial& material) {
       const bool acts = material.behavior == BurnBehavior::Explosive || material.behavior == BurnBehavior::Special;
       return acts ? Value::real(material.threshold) : Value();
     }},
    {{"blastRadius", "Blast radius", "cells", {0, 8}, kReachRange, "How far its explosion lights and damages.", true},
     [](const GridMaterial& material) {
       return material.behavior == BurnBehavior::Explosive ? Value::integer(material.blastRadius) : Value();
     }},
});
// clang-format on

Control controlFor(const NumberRow& row, std::string group) {
  return {.type = row.whole ? Control::Type::Integer : Control::Type::Number,
          .name = std::string(row.key),
          .key = std::string(row.key),
          .label = std::string(row.label),
          .group = std::move(group),
          .unit = std::string(row.unit),
          .help = std::string(row.help),
          .slider = row.slider,
          .min = row.range[0],
          .max = row.range[1]};
}

/// An object of the file, which may be absent.
struct ObjectInFile {
  const Value* written = nullptr;
  /// What the name and the JSON pointer of a member start with.
  std::string name;
  std::string pointer = "/";

  const Value* find(std::string_view key) const { return written != nullptr ? written->find(key) : nullptr; }
  ObjectInFile member(const std::string& key) const {
    return {find(key), name + key + '.', pointer + key + '/'};
  }
};

/// `usual` is what the object would read as without its keys, and null if that is not known.
template <typename Owner, std::size_t N>
void addKeys(gate::Panel& panel, const std::array<KeyRow<Owner>, N>& rows, const std::string& group,
             const ObjectInFile& object, const Owner& read, const Owner* usual) {
  for (const KeyRow<Owner>& row : rows) {
    const Value value = row.valueIn(read);
    if (value.kind == Value::Kind::Null) continue;
    Control& control = panel.controls.emplace_back(controlFor(row.number, group));
    control.name = object.name + control.key;
    control.places = {object.pointer + control.key};
    // A time is read to the nearest tick, and a slider must not jump to that under the user's hand.
    const Value* written = object.find(control.key);
    control.value = written != nullptr ? *written : value;
    control.fallback = usual != nullptr ? row.valueIn(*usual) : value;
    control.removable = usual != nullptr;
  }
}

/// What a material starts from, before its own keys.
GridMaterial modelOf(const GridMaterial& material, const ObjectInFile& entry, const FireGrid& grid) {
  const Value* like = entry.find("like");
  const std::vector<GridMaterial> known = like != nullptr ? grid.materials : builtInMaterials();
  const auto found =
      std::ranges::find(known, like != nullptr ? like->text : material.name, &GridMaterial::name);
  GridMaterial model = found != known.end() ? *found : GridMaterial();
  model.behavior = material.behavior;
  return model;
}

bool isOnGrid(MaterialIndex material, const FireGrid& grid) {
  if (std::ranges::count(grid.placements, material, &MaterialRect::material) > 0) return true;
  const std::optional<Generation>& generated = grid.generation;
  if (!generated) return false;
  const std::optional<MainPath>& path = generated->mainPath;
  if (path && (path->material == material || path->trap == material)) return true;
  return generated->wall == material ||
         std::ranges::count(generated->mix, material, &MaterialShare::material) > 0;
}

void addRules(gate::Panel& panel, const FireRules& rules, const ObjectInFile& top) {
  const FireRules usual;
  const Scorch usualScorch;
  const ObjectInFile object = top.member("fire").member("rules");
  addKeys(panel, kSpreadRows, "Spread", object, rules, &usual);
  if (parseDouble(top.find("version")->text) != 1) addKeys(panel, kRainRows, "Spread", object, rules, &usual);
  if (rules.scorch)
    addKeys(panel, kScorchRows, "Spread", object.member("scorch"), *rules.scorch, &usualScorch);
}

void addMaterials(gate::Panel& panel, const FireGrid& grid, const ObjectInFile& table) {
  for (std::size_t i = kFloor + 1; i < grid.materials.size(); ++i) {
    const GridMaterial& material = grid.materials[i];
    const ObjectInFile entry = table.member(material.name);
    // One whose slider was pulled to 0 has an entry, and so keeps its controls.
    const bool matters = material.fuel.flammability > 0 || entry.written != nullptr;
    if (!matters || !isOnGrid(static_cast<MaterialIndex>(i), grid)) continue;
    const GridMaterial model = modelOf(material, entry, grid);
    addKeys(panel, kMaterialRows, "Material: " + material.name, entry, material, &model);
  }
}

/// Offers numbers for trial.
struct TrialDesk {
  std::span<const Assignment> trials;
  std::vector<Control> controls;

  /// Returns the value to play with.
  template <typename Number>
  Number offer(const NumberRow& row, std::string group, Number given) {
    Number value = given;
    for (const Assignment& trial : trials) {
      const std::optional<double> tried = trial.name == row.key ? parseDouble(trial.value) : std::nullopt;
      if (tried) value = static_cast<Number>(std::clamp(*tried, row.range[0], row.range[1]));
    }
    const auto spelt = [&](Number number) {
      return row.whole ? Value::integer(static_cast<std::int64_t>(number))
                       : Value::real(static_cast<float>(number));
    };
    Control& control = controls.emplace_back(controlFor(row, std::move(group)));
    control.slider[1] = std::max(control.slider[1], static_cast<double>(given));
    control.value = spelt(value);
    control.fallback = spelt(given);
    control.isTrial = true;
    return value;
  }
};

/// Pools, rates and bursts grow together, so that it stays the same effect, thicker or thinner.
void scaleCounts(Effect& effect, double factor) {
  const auto scale = [&](std::uint32_t& count) {
    if (count > 0)
      count =
          static_cast<std::uint32_t>(std::clamp<double>(std::round(count * factor), 1, limits::kParticles));
  };
  for (Emitter& emitter : effect.emitters) {
    scale(emitter.maxParticles);
    scale(emitter.burst);
    for (Burst& burst : emitter.bursts) scale(burst.count);
    if (emitter.rate) emitter.rate = std::min(*emitter.rate * factor, limits::kBirthsPerSecond);
  }
}

void tryCounts(LoadedScene& loaded, TrialDesk& desk) {
  constexpr double kMostTried = 100'000;
  for (std::size_t i = 0; i < loaded.effects.size(); ++i) {
    const std::uint64_t capacity = capacityOf(loaded.effects[i]);
    if (capacity == 0) continue;
    const auto given = static_cast<double>(capacity);
    const NamedFile& file = loaded.scene.effects[i];
    const std::string name = "particles:" + file.path;
    const std::string help = fmt::format(
        "The pools of {}; its rates and bursts follow in proportion. To keep a count, edit that effect.",
        file.path);
    const double most = std::max(given, kMostTried);
    const std::uint64_t count =
        desk.offer({name, paths::stem(file.path), "", {1, std::min(4 * given, most)}, {1, most}, help, true},
                   "Particle counts (not saved)", capacity);
    desk.controls.back().places = {file.key};
    if (count != capacity) scaleCounts(loaded.effects[i], static_cast<double>(count) / given);
  }
}

void tryDevice(DeviceProfile& profile, bool hasFire, TrialDesk& desk) {
  const auto offer = [&](const NumberRow& row, auto& limit, std::string_view findingKey) {
    limit = desk.offer(row, fmt::format("Device: {} (not saved)", profile.name), limit);
    desk.controls.back().help += " To keep it, set it under the profile in fxgate.toml.";
    desk.controls.back().places = {fmt::format("{}/{}", profile.name, findingKey)};
  };
  offer({"device:particles", "Particles", "", {0, 2000}, {0, 100'000}, "How many it shows at once.", true},
        profile.particles, "particles");
  if (hasFire) {
    offer({"device:lights", "Lights", "", {0, 16}, {0, 1000}, "How many fires get a dynamic light.", true},
          profile.lights, "lights-and-voices");
  }
  offer({"device:frameBudget",
         "Frame budget",
         "ms",
         {4, 50},
         {0.1, 1000},
         "After 10 slower frames in a row, the governor lowers the detail."},
        profile.frameBudgetMs, "frame-time");
  profile.particlePool = std::max(profile.particlePool, profile.particles);
}

}  // namespace

std::vector<Control> applyTrials(LoadedScene& loaded, std::span<const Assignment> trials) {
  TrialDesk desk{trials};
  tryCounts(loaded, desk);
  if (loaded.options.profile) tryDevice(*loaded.options.profile, loaded.scene.fire.has_value(), desk);
  return std::move(desk.controls);
}

gate::Panel panelOf(const gate::Asset& asset, std::span<const Assignment> trials) {
  gate::Panel panel{.format = "Scene"};
  if (asset.isBaseline) return panel;
  const project::Settings settings = budgetedSettingsOf(asset);
  OrFindings<LoadedScene> loaded = playableScene(asset, settings, {});
  // The fire can be tuned while an effect is broken.
  if (!loaded) loaded = playableScene(asset, settings, {.logicOnly = true});
  if (!loaded) return panel;

  const Scene usual;
  const std::optional<FireGrid>& grid = loaded->scene.fire;
  const ObjectInFile top{&asset.parsed->document.root};
  const ObjectInFile fire = top.member("fire");
  addKeys(panel, kSceneRows, "Scene", top, loaded->scene, &usual);
  if (grid && grid->generation)
    addKeys<Generation>(panel, kGenerationRows, "Scene", fire.member("generate"), *grid->generation, nullptr);
  if (grid) addRules(panel, grid->rules, top);
  if (grid) addMaterials(panel, *grid, fire.member("materials"));
  for (Control& control : applyTrials(*loaded, trials)) panel.controls.push_back(std::move(control));
  return panel;
}

}  // namespace fx::scene

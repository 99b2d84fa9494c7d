// The manual's tables of settings, device profiles, targets, plist keys and limits.
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/limits.h"
#include "effect/json/parser.h"
#include "effect/parameters.h"
#include "effect/target.h"
#include "formats/legacy/keys.h"
#include "reference.h"
#include "scene/device_profile.h"

namespace fx::reference {
namespace {

using Cells = std::vector<std::string>;

std::string joinedBy(const Cells& cells, std::string_view separator) {
  std::string text;
  for (const std::string& cell : cells)
    text += fmt::format("{}{}", &cell == cells.data() ? "" : separator, cell);
  return text;
}

std::string rowOf(const Cells& cells) {
  return fmt::format("| {} |\n", joinedBy(cells, " | "));
}

std::string headOf(const Cells& cells) {
  return rowOf(cells) + fmt::format("|{}|\n", joinedBy(Cells(cells.size(), "---"), "|"));
}

std::string asCode(std::string_view text) {
  return fmt::format("`{}`", text);
}

std::string withCommas(double number) {
  std::string digits = fmt::format("{:.0f}", number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string inMebibytes(std::uint64_t bytes) {
  return fmt::format("{} MiB", bytes >> 20);
}

/// A row for each key of an object of the schema. A key without a description stands for the keys in it.
std::string settingRows(const Value& object, const std::string& prefix) {
  const Value* keys = object.find("properties");
  if (!keys) throw std::logic_error("the schema of the settings has no description of " + prefix);
  std::string rows;
  for (const Value& key : keys->children) {
    const Value* description = key.find("description");
    if (!description) {
      rows += settingRows(key, prefix + key.key + ".");
      continue;
    }
    Cells choices;
    if (const Value* names = key.find("enum")) {
      for (const Value& name : names->children) choices.push_back(asCode(name.text));
    }
    const Value* usual = key.find("default");
    rows += rowOf({asCode(prefix + key.key), usual ? asCode(usual->text) : "",
                   description->text + (choices.empty() ? "" : " One of " + joinedBy(choices, ", ") + ".")});
  }
  return rows;
}

using Profile = scene::DeviceProfile;

template <typename Read>
std::string profileRow(std::string_view key, const std::string& meaning, const Read& read) {
  return rowOf({asCode(key), fmt::format("{}", read(scene::desktopProfile())),
                fmt::format("{}", read(scene::mobileProfile())), meaning});
}

template <typename Member>
std::string profileRow(std::string_view key, const std::string& meaning, Member Profile::*member) {
  return profileRow(key, meaning, [&](const Profile& profile) { return profile.*member; });
}

std::string budgetTable() {
  return headOf({"Limit", "`desktop`", "`mobile`", "Measures"}) +
         profileRow("particles", "The most alive at once", &Profile::particles) +
         profileRow("screens", "The most [fill](stats.md#fill) in one frame", &Profile::screens) +
         profileRow("draw-calls", "Runs of neighbouring emitters with one texture and blend",
                    &Profile::drawCalls) +
         profileRow("texture-bytes", "Distinct textures, at four bytes a pixel",
                    [](const Profile& p) { return inMebibytes(p.textureBytes); });
}

std::string profileTable() {
  std::string table =
      headOf({"Key", "`desktop`", "`mobile`", "Meaning"}) +
      profileRow("screen", "Width and height",
                 [](const Profile& p) { return fmt::format("{}, {}", p.screen.width, p.screen.height); }) +
      profileRow("particle-pool", "Particles that can be allocated; at least `particles`",
                 &Profile::particlePool) +
      profileRow("particle-size", "A factor on size, at most 1. Half the size is a quarter of the fill",
                 &Profile::particleSize) +
      profileRow("scene-draw-calls", "The most in one frame",
                 [](const Profile& p) { return p.sceneDrawCalls ? withCommas(*p.sceneDrawCalls) : "none"; }) +
      profileRow("lights", "Dynamic lights", &Profile::lights) +
      profileRow("voices", "Sound voices", &Profile::voices) +
      profileRow("frame-ms", "The frame budget", &Profile::frameBudgetMs) +
      profileRow("screen-effects", "Vignette and camera shake", &Profile::screenEffects) +
      profileRow("accept.particle-seconds", "Time that a scene may ask for too many particles",
                 [](const Profile& p) { return p.accept.particleSeconds; }) +
      profileRow("accept.sprite-seconds", "Time that it may show a fire as a sprite",
                 [](const Profile& p) { return p.accept.spriteSeconds; }) +
      profileRow("accept.slow-seconds", "Time that it may be over the frame budget",
                 [](const Profile& p) { return p.accept.slowSeconds; }) +
      profileRow("accept.detail-stage", "The deepest stage that the governor may reach, 0 to 3",
                 [](const Profile& p) { return p.accept.detailStage; });
  for (const scene::CostTerm& term : scene::kCostTerms) {
    table += profileRow(fmt::format("cost.{}", term.key), "See below",
                        [&](const Profile& p) { return p.cost.*term.ms; });
  }
  return table;
}

std::string targetTable() {
  const auto yes = [](bool has) { return has ? "yes" : "no"; };
  std::string table =
      headOf({"Target", "Timing", "Reads `minRadiusVariance`", "`positionType` when absent",
              "Premultiplies textures and draws them square", "Most particles drawn for an emitter"});
  for (const std::string_view name : kTargetNames.all) {
    const EngineTraits& traits = traitsOf(kTargetNames.parse(name).value_or(Target{}));
    const char* usualPosition = traits.usualPositionType == 0 ? "free" : "relative";
    table += rowOf({asCode(name), asCode(kTimingNames.of(traits.timing)), yes(traits.readsEndRadiusVariance),
                    traits.creatorRules ? usualPosition : "never read", yes(traits.premultipliesTextures),
                    withCommas(traits.mostQuads)});
  }
  return table;
}

const char* whenItCounts(legacy::KeyUse use) {
  switch (use) {
    case legacy::KeyUse::Always:
      return "Always";
    case legacy::KeyUse::GravityMode:
      return "In gravity mode";
    case legacy::KeyUse::RadiusMode:
      return "In radius mode";
    case legacy::KeyUse::Creator:
      return "On Creator";
    case legacy::KeyUse::Never:
      break;
  }
  return "Not by itself";
}

/// Neighbouring keys that fill one parameter share a row.
std::string plistKeyTable() {
  std::string table =
      headOf({"Plist and Designer JSON", "Pex, where it differs", "Shapes the replay", "In effect JSON"});
  const std::span<const legacy::KeyInfo> keys = legacy::allKeys();
  for (auto key = keys.begin(); key != keys.end();) {
    const legacy::KeyInfo& first = *key;
    Cells names;
    Cells elements;
    for (; key != keys.end() && key->parameter == first.parameter && key->use == first.use; ++key) {
      names.push_back(asCode(key->name));
      const std::string element = fmt::format("`<{}>`", key->pexElement);
      if (!key->pexElement.empty() && std::find(elements.begin(), elements.end(), element) == elements.end())
        elements.push_back(element);
    }
    table += rowOf({joinedBy(names, ", "), joinedBy(elements, ", "), whenItCounts(first.use),
                    first.parameter == ParameterId::None ? "" : asCode(keyOf(first.parameter))});
  }
  return table;
}

std::string limitTable() {
  using namespace limits;
  return headOf({"What", "Limit"}) + rowOf({"A file, unless stated below", inMebibytes(kFileBytes)}) +
         rowOf({"Levels of nesting", withCommas(kNesting)}) +
         rowOf({"Values in a file", withCommas(kDocumentValues)}) +
         rowOf({"Values in an effect or any plist", withCommas(kEffectValues)}) +
         rowOf({"Emitters of an effect", withCommas(kEmitters)}) +
         rowOf({"`maxParticles`, summed over an effect or a whole prefab", withCommas(kParticles)}) +
         rowOf({"Keys of a curve", withCommas(kCurveKeys)}) +
         rowOf({"An emitter's `bursts`", withCommas(kBursts)}) +
         rowOf({"Its `attractors`", withCommas(kAttractors)}) + rowOf({"Its `planes`", withCommas(kPlanes)}) +
         rowOf({"Births a second", withCommas(kBirthsPerSecond)}) +
         rowOf({"`prewarm`", withCommas(kPrewarmSeconds) + " s"}) +
         rowOf({"`prewarm` under `creator-3d`", withCommas(kCreator3dPrewarmSeconds) + " s"}) +
         rowOf({"`tileColumns`, `tileRows`", withCommas(kTilesASide)}) +
         rowOf({"`noiseOctaves`", withCommas(kNoiseOctaves)}) +
         rowOf({"`timeScale`", withCommas(kTimeScale)}) +
         rowOf({"A texture's side", withCommas(kTextureSide) + " pixels"}) +
         rowOf({"Inflated data of one image", inMebibytes(kInflatedBytes)}) +
         rowOf({"Frames, also of a dump", withCommas(kFrames)}) +
         rowOf({"Frames a second", withCommas(kFps)}) +
         rowOf({"The runtime's rate scale", withCommas(kRateScale)}) +
         rowOf({"Its placed triggers of one emitter between two steps", withCommas(kPlacedTriggers)});
}

}  // namespace

std::string withSettingTables(std::string page, const std::string& schema) {
  const SourceText source{"the schema of the settings", schema};
  Findings findings;
  Reporter reporter(source, findings);
  replacePart(page, "schemas/settings-1.schema.json: settings",
              headOf({"Key", "Default", "Meaning"}) + settingRows(json::parse(reporter).root, ""));
  replacePart(page, "lib/scene/device_profile.h: budgets", budgetTable());
  replacePart(page, "lib/scene/device_profile.h: profiles", profileTable());
  return page;
}

std::string withLegacyTables(std::string page) {
  replacePart(page, "lib/formats/legacy/keys.cpp: keys", plistKeyTable());
  replacePart(page, "lib/effect/target.h: targets", targetTable());
  return page;
}

std::string withLimitTable(std::string page) {
  replacePart(page, "lib/base/limits.h: limits", limitTable());
  return page;
}

}  // namespace fx::reference

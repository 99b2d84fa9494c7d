#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "project/config_sections.h"

namespace fx::project {
namespace {

constexpr json::Bounds kParticleCounts{.min = 0, .max = limits::kParticles};
constexpr json::Bounds kDeviceCounts{.min = 0, .max = 4096};
constexpr json::Bounds kMilliseconds{.min = 0, .max = 1e6};

/// A count of bytes, or text such as "4 MiB".
std::optional<std::uint64_t> readByteCount(const json::Field& field) {
  constexpr std::array<std::pair<std::string_view, double>, 8> kUnits{{{"", 1},
                                                                       {"b", 1},
                                                                       {"kb", 1e3},
                                                                       {"mb", 1e6},
                                                                       {"gb", 1e9},
                                                                       {"kib", 0x1p10},
                                                                       {"mib", 0x1p20},
                                                                       {"gib", 0x1p30}}};
  if (!field) return std::nullopt;
  const NumberPrefix number = parseNumberPrefix(field->text);
  const std::string unit = lowerCase(trimmed(std::string_view(field->text).substr(number.length)));
  for (const auto& [name, factor] : kUnits) {
    const double bytes = number.value * factor;
    if (name == unit && number.length > 0 && bytes >= 0 && bytes < 0x1p62) return std::llround(bytes);
  }
  field.failType("a number of bytes, or a size such as \"4 MiB\"");
  return std::nullopt;
}

Budget readLimits(json::ObjectReader& table) {
  Budget budget;
  std::uint32_t count = 0;
  double screens = 0;
  if (table.optional("particles").read(count, kParticleCounts)) budget.particles = count;
  if (table.optional("screens").read(screens, json::kNotNegative)) budget.screens = screens;
  if (table.optional("draw-calls").read(count)) budget.drawCalls = count;
  budget.textureBytes = readByteCount(table.optional("texture-bytes"));
  return budget;
}

const scene::DeviceProfile* readProfileName(const json::Field& field, const Settings& settings) {
  std::string name;
  if (!field.read(name)) return nullptr;
  const scene::DeviceProfile* profile = settings.findProfile(name);
  if (profile == nullptr) refuseName(field, "profile", name, settings.profileNames());
  return profile;
}

void readCostModel(json::ObjectReader table, scene::CostModel& cost) {
  table.optional("base-ms").read(cost.baseMs, kMilliseconds);
  table.optional("particle-ms").read(cost.particleMs, kMilliseconds);
  table.optional("effect-ms").read(cost.effectMs, kMilliseconds);
  table.optional("sprite-ms").read(cost.spriteMs, kMilliseconds);
  table.optional("light-ms").read(cost.lightMs, kMilliseconds);
  table.optional("voice-ms").read(cost.voiceMs, kMilliseconds);
  table.optional("screen-effects-ms").read(cost.screenEffectsMs, kMilliseconds);
  table.reportUnknownKeys();
}

void readDegradation(json::ObjectReader table, scene::Degradation& accept) {
  table.optional("particle-seconds").read(accept.particleSeconds, json::kNotNegative);
  table.optional("sprite-seconds").read(accept.spriteSeconds, json::kNotNegative);
  table.optional("slow-seconds").read(accept.slowSeconds, json::kNotNegative);
  table.optional("detail-stage").read(accept.detailStage, {.min = 0, .max = 3});
  table.reportUnknownKeys();
}

void readScreen(const json::Field& field, scene::Screen& screen) {
  const std::vector<json::Field> sides = field.tuple(2, "[width, height]");
  if (sides.empty()) return;
  sides[0].read(screen.width, {.min = 1});
  sides[1].read(screen.height, {.min = 1});
}

scene::DeviceProfile readProfile(const json::Field& field, const Settings& settings) {
  json::ObjectReader table(field);
  const scene::DeviceProfile* base = readProfileName(table.optional("base"), settings);
  if (base == nullptr) base = settings.findProfile(field->key);
  scene::DeviceProfile profile = base != nullptr ? *base : scene::desktopProfile();
  profile.name = field->key;

  const Budget own = readLimits(table);
  profile.particles = own.particles.value_or(profile.particles);
  profile.screens = own.screens.value_or(profile.screens);
  profile.drawCalls = own.drawCalls.value_or(profile.drawCalls);
  profile.textureBytes = own.textureBytes.value_or(profile.textureBytes);
  readScreen(table.optional("screen"), profile.screen);

  profile.particlePool = std::max(profile.particlePool, profile.particles);
  table.optional("particle-pool")
      .read(profile.particlePool, {.min = static_cast<double>(profile.particles), .max = limits::kParticles});
  table.optional("lights").read(profile.lights, kDeviceCounts);
  table.optional("voices").read(profile.voices, kDeviceCounts);
  table.optional("frame-ms").read(profile.frameBudgetMs, {.min = 0, .max = 1e6, .aboveMin = true});
  table.optional("screen-effects").read(profile.screenEffects);
  readCostModel(json::ObjectReader(table.optional("cost")), profile.cost);
  readDegradation(json::ObjectReader(table.optional("accept")), profile.accept);
  table.reportUnknownKeys();
  return profile;
}

BudgetChoice readBudgetChoice(const json::Field& field, const Settings& settings) {
  json::ObjectReader table(field);
  const json::Field paths = table.optional("paths");
  BudgetChoice choice{.paths = readPatterns(paths), .limits = readLimits(table)};
  if (paths && choice.paths.empty())
    paths.fail(rules::kTypeInvalid, "this budget has no paths", "leave the key out to cover every file");
  if (const scene::DeviceProfile* profile = readProfileName(table.optional("profile"), settings))
    choice.profile = profile->name;
  table.reportUnknownKeys();
  return choice;
}

}  // namespace

void readBudgetSettings(json::ObjectReader& top, Settings& settings) {
  for (const json::Field& member : json::ObjectReader(top.optional("profiles")).members()) {
    scene::DeviceProfile profile = readProfile(member, settings);
    const auto sameName = [&](const scene::DeviceProfile& other) { return other.name == profile.name; };
    const auto known = std::find_if(settings.profiles.begin(), settings.profiles.end(), sameName);
    (known != settings.profiles.end() ? *known : settings.profiles.emplace_back()) = std::move(profile);
  }
  if (const scene::DeviceProfile* chosen = readProfileName(top.optional("profile"), settings))
    settings.profile = *chosen;
  for (const json::Field& budget : top.optional("budget").elements(kMostSettingEntries)) {
    settings.budgets.push_back(readBudgetChoice(budget, settings));
  }
}

}  // namespace fx::project

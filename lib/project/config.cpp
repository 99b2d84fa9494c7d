#include "project/config.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/field.h"
#include "os/paths.h"
#include "project/all_rules.h"
#include "project/game.h"
#include "project/spelling.h"
#include "project/toml.h"
#include "scene/json/device.h"

namespace fx::project {
namespace {

/// Longer lists are refused.
constexpr std::size_t kMostSettingEntries = 10'000;

/// A list's elements, or the field itself if it is a single string.
std::vector<json::Field> oneOrMany(const json::Field& field) {
  return field && field->isString() ? std::vector{field} : field.elements(kMostSettingEntries);
}

/// Fails a path such as "art\new", in which TOML has made a control character of a folder's first letter.
bool checkNoEscapes(const json::Field& path) {
  if (path->text.find_first_of("\b\t\n\f\r") == std::string::npos) return true;
  path.fail(rules::kTypeInvalid,
            fmt::format("{} has a backslash that was read as an escape", inQuotes(path->text)),
            "write / between folders, on Windows too");
  return false;
}

/// Path patterns, in the form that project/glob.h reads. What other tools accept and we do not is refused,
/// since it would match nothing without a word.
std::vector<std::string> readPatterns(const json::Field& field) {
  std::vector<std::string> patterns;
  for (const json::Field& element : oneOrMany(field)) {
    std::string pattern;
    if (!element.read(pattern) || !checkNoEscapes(element)) continue;
    if (pattern.empty()) {
      element.fail(rules::kTypeInvalid, "a path pattern cannot be empty");
    } else if (pattern.find('\\') != std::string::npos) {
      element.fail(rules::kTypeInvalid, fmt::format("{} has a backslash", inQuotes(pattern)),
                   "write / between folders, on Windows too");
    } else if (pattern.find('}', pattern.find(',', pattern.find('{'))) != std::string::npos) {
      element.fail(rules::kTypeInvalid, fmt::format("{} has alternatives in braces", inQuotes(pattern)),
                   "write a pattern for each");
    }
    patterns.push_back(std::move(pattern));
  }
  return patterns;
}

/// Fails with "there is no `kind` `name`", and suggests one of `known`.
void refuseName(const json::Field& field, std::string_view kind, std::string_view name,
                std::span<const std::string_view> known) {
  constexpr std::size_t kMostToList = 12;
  std::string help = known.size() <= kMostToList ? fmt::format("write {}", listed(known)) : std::string();
  if (const auto meant = suggestSpelling(name, known)) help = fmt::format("did you mean \"{}\"?", *meant);
  field.fail(rules::kTypeInvalid, fmt::format("there is no {} {}", kind, inQuotes(name)), std::move(help));
}

constexpr json::Bounds kParticleCounts{.min = 0, .max = limits::kParticles};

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
  // A table with the name of a known profile changes that one, and keeps what it does not mention.
  if (base == nullptr) base = settings.findProfile(field->key);
  scene::DeviceProfile profile = base != nullptr ? *base : scene::desktopProfile();
  profile.name = field->key;

  const Budget own = readLimits(table);
  profile.particles = own.particles.value_or(profile.particles);
  profile.screens = own.screens.value_or(profile.screens);
  profile.drawCalls = own.drawCalls.value_or(profile.drawCalls);
  profile.textureBytes = own.textureBytes.value_or(profile.textureBytes);
  readScreen(table.optional("screen"), profile.screen);

  if (std::uint32_t count = 0; table.optional("scene-draw-calls").read(count)) profile.sceneDrawCalls = count;
  scene::readDeviceLimits(table, profile);
  readDegradation(json::ObjectReader(table.optional("accept")), profile.accept);
  table.reportUnknownKeys();
  return profile;
}

BudgetChoice readBudgetChoice(const json::Field& field, const Settings& settings) {
  json::ObjectReader table(field);
  const json::Field paths = table.optional("paths");
  BudgetChoice choice{.paths = readPatterns(paths), .limits = readLimits(table)};
  // An empty list reads as "no file", but would cover every file.
  if (paths && choice.paths.empty())
    paths.fail(rules::kTypeInvalid, "this budget has no paths", "leave the key out to cover every file");
  if (const scene::DeviceProfile* profile = readProfileName(table.optional("profile"), settings))
    choice.profile = profile->name;
  table.reportUnknownKeys();
  return choice;
}

/// `[profiles.NAME]`, `profile` and `[[budget]]`.
void readBudgetSettings(json::ObjectReader& top, Settings& settings) {
  // Profiles come first and in the file's order, since `base`, `profile` and budgets refer to them by name.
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

const Rule* ruleNamed(const json::Field& field, std::string_view name) {
  if (const Rule* rule = findRule(name)) return rule;
  refuseName(field, "rule", name, ruleNames());
  return nullptr;
}

void readSeverities(const json::Field& table, Settings& settings) {
  constexpr std::array<std::string_view, 4> kLevels{"note", "warning", "error", "off"};
  for (const json::Field& member : json::ObjectReader(table).members()) {
    const Rule* rule = ruleNamed(member, member->key);
    std::size_t level = 0;
    if (member.read(level, kLevels))
      settings.severities.push_back({rule, kSeverityNames.parse(kLevels[level])});
  }
}

Waiver readWaiver(const json::Field& field) {
  json::ObjectReader table(field);
  Waiver waiver{.paths = readPatterns(table.required("paths"))};
  for (const json::Field& element : oneOrMany(table.required("rules"))) {
    std::string name;
    if (element.read(name)) waiver.rules.push_back(ruleNamed(element, name));
  }
  const json::Field reason = table.required("reason");
  if (reason.read(waiver.reason) && trimmed(waiver.reason).empty()) {
    reason.fail(rules::kTypeInvalid, "a waiver needs a reason",
                "say why the rule does not apply to these files");
  }
  table.reportUnknownKeys();
  return waiver;
}

/// `fail-on`, `[severity]` and `[[waiver]]`.
void readRuleSettings(json::ObjectReader& top, Settings& settings) {
  top.optional("fail-on").read(settings.failsFrom, kSeverityNames);
  readSeverities(top.optional("severity"), settings);
  for (const json::Field& waiver : top.optional("waiver").elements(kMostSettingEntries)) {
    settings.waivers.push_back(readWaiver(waiver));
  }
}

constexpr std::size_t kMostSettingsBytes = std::size_t{1} << 20;

/// Makes it absolute.
bool readSettingPath(const os::Files& files, const json::Field& field, const std::string& root,
                     std::string& into) {
  std::string path;
  if (!field.read(path)) return false;
  if (path.empty()) return field.failType("a path");
  if (!checkNoEscapes(field)) return false;
  path = paths::join(root, paths::withSlashes(path));
  into = files.realPath(path);
  if (!isMisspelt(files, root, path)) return true;
  field.fail(rules::kFileUnreadable,
             fmt::format("{} is spelt {} on the disk, so Linux would not find it", inQuotes(field->text),
                         inQuotes(paths::relativeTo(into, root))));
  return false;
}

void readFolderSettings(const os::Files& files, json::ObjectReader& top, Settings& settings) {
  settings.include = readPatterns(top.optional("include"));
  settings.exclude = readPatterns(top.optional("exclude"));
  for (const json::Field& field : oneOrMany(top.optional("textures"))) {
    std::string& folder = settings.textureFolders.emplace_back();
    if (readSettingPath(files, field, settings.root, folder) && files.type(folder) != os::FileType::Folder) {
      field.fail(rules::kFileUnreadable, fmt::format("there is no folder {}", inQuotes(field->text)));
    }
  }
  readSettingPath(files, top.optional("baselines"), settings.root, settings.baselines);
  readSettingPath(files, top.optional("engine"), settings.root, settings.engineFolder);
  readSettingPath(files, top.optional("accepted"), settings.root, settings.acceptedFile);
}

template <typename T>
void readOptionalSetting(const json::Field& field, std::optional<T>& into, json::Bounds bounds) {
  T value{};
  if (field.read(value, bounds)) into = value;
}

void readReplaySettings(json::ObjectReader table, measure::ReplayChoices& replay) {
  readOptionalSetting(table.optional("frames"), replay.frames, {.min = 1, .max = limits::kFrames});
  readOptionalSetting(table.optional("fps"), replay.fps, {.min = 1, .max = limits::kFps});
  readOptionalSetting(table.optional("seed"), replay.seed, {});
  readOptionalSetting(table.optional("scale"), replay.scale, {.min = 0x1p-20, .max = 0x1p20});
  table.reportUnknownKeys();
}

void readToleranceSettings(json::ObjectReader table, Tolerances& tolerance) {
  readOptionalSetting(table.optional("position"), tolerance.position, json::kNotNegative);
  readOptionalSetting(table.optional("shape"), tolerance.shape, json::kNotNegative);
  readOptionalSetting(table.optional("color"), tolerance.color, json::kNotNegative);
  table.reportUnknownKeys();
}

/// Naming the default does not override the target that a baseline was recorded for, only the recognised one.
void readTargetSettings(json::ObjectReader& top, measure::ReplayChoices& choices) {
  ReadOptions named;
  if (const json::Field target = top.optional("target")) {
    target.read(named.target, kTargetNames);
    choices.usualTarget = named.target;
  }
  top.optional("y-axis").read(named.yAxis, kYAxisNames);
  if (named.target != ReadOptions().target) choices.target = named.target;
  if (named.yAxis != ReadOptions().yAxis) choices.yAxis = named.yAxis;
}

void readAllSettings(const os::Files& files, json::ObjectReader top, Settings& settings) {
  // A later version's keys would all be reported as unknown, so nothing else is read.
  if (const json::Field version = top.optional("version"); version && !version.readVersion(1)) return;
  readTargetSettings(top, settings.replay);
  if (const json::Field creator = top.optional("creator")) {
    if (creator->isString()) settings.creator = creatorVersion(creator->text);
    if (settings.creator.empty())
      creator.failType("a version of Creator 2 or 3 in quotes, such as \"3.8.5\"");
  }
  readFolderSettings(files, top, settings);
  readReplaySettings(json::ObjectReader(top.optional("replay")), settings.replay);
  readToleranceSettings(json::ObjectReader(top.optional("tolerance")), settings.tolerance);
  readBudgetSettings(top, settings);
  readRuleSettings(top, settings);
  top.reportUnknownKeys();
}

/// A misspelt key comes first, because it explains a missing one.
Error settingsError(const Findings& findings) {
  const auto misspelt = std::find_if(findings.begin(), findings.end(), [](const Finding& finding) {
    return finding.rule == &rules::kKeyMisspelt;
  });
  Finding first = misspelt != findings.end() ? *misspelt : findings.front();
  if (first.rule == &rules::kKeyMisspelt || first.rule == &rules::kKeyUnknown) {
    first.message = fmt::format("there is no setting {}", inQuotes(paths::fileName(first.key)));
  }
  return errorOf(first);
}

}  // namespace

Error errorOf(const Finding& fault) {
  return {fmt::format("{}:{}:{}: {}{}{}", fault.path, fault.location.line, fault.location.column,
                      fault.message, fault.help.empty() ? "" : "; ", fault.help)};
}

Settings defaultSettings(const std::string& root) {
  return {.root = root,
          .baselines = paths::join(root, "baselines"),
          .acceptedFile = paths::join(root, "fxgate-accepted.json")};
}

std::optional<std::string> findSettingsFile(const os::Files& files, const std::string& folder) {
  const std::string path = paths::join(folder, "fxgate.toml");
  if (existsAsSpelt(files, path)) return path;
  const std::string above = paths::parent(folder);
  return above == folder ? std::nullopt : findSettingsFile(files, above);
}

Result<Settings> readSettings(os::Files& files, const std::string& path) {
  auto bytes = files.read(path, kMostSettingsBytes);
  if (!bytes) return Error{fmt::format("{}: {}", path, bytes.error().message)};
  const SourceText source = decodeSource(path, *std::move(bytes));
  Settings settings = defaultSettings(files.realPath(paths::parent(path)));
  Findings findings;
  Reporter reporter(source, findings);
  const Document document = parseToml(reporter);
  json::ReadState reading{reporter};
  if (document.complete)
    readAllSettings(files, json::ObjectReader(json::Field(reading, document.root)), settings);
  // What is a warning in an effect ends the run here, because a setting that is passed over changes what the
  // gate lets through. Only a loose type, whose meaning is plain, is forgiven.
  std::erase_if(findings, [](const Finding& finding) { return finding.rule == &rules::kTypeLoose; });
  if (!findings.empty()) return settingsError(findings);
  return settings;
}

}  // namespace fx::project

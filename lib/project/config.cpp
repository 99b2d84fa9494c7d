#include "project/config.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/utf8.h"
#include "os/files.h"
#include "os/paths.h"
#include "project/config_sections.h"
#include "project/config_toml.h"

namespace fx::project {
namespace {

constexpr std::size_t kMostSettingsBytes = std::size_t{1} << 20;

/// Makes it absolute.
bool readSettingPath(const json::Field& field, const std::string& root, std::string& into) {
  std::string path;
  if (!field.read(path)) return false;
  if (path.empty()) return field.failType("a path");
  if (!checkNoEscapes(field)) return false;
  into = os::realPath(paths::join(root, paths::withSlashes(path)));
  return true;
}

void readFolderSettings(json::ObjectReader& top, Settings& settings) {
  settings.include = readPatterns(top.optional("include"));
  settings.exclude = readPatterns(top.optional("exclude"));
  for (const json::Field& field : oneOrMany(top.optional("textures"))) {
    std::string& folder = settings.textureFolders.emplace_back();
    if (readSettingPath(field, settings.root, folder) && os::fileType(folder) != os::FileType::Folder) {
      field.fail(rules::kFileUnreadable, fmt::format("there is no folder {}", inQuotes(field->text)));
    }
  }
  readSettingPath(top.optional("baselines"), settings.root, settings.baselines);
  readSettingPath(top.optional("engine"), settings.root, settings.engineFolder);
  readSettingPath(top.optional("accepted"), settings.root, settings.acceptedFile);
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

void readAllSettings(json::ObjectReader top, Settings& settings) {
  if (const json::Field version = top.optional("version"); version && !version.readVersion(1)) return;
  top.optional("target").read(settings.target, kTargetNames);
  top.optional("y-axis").read(settings.yAxis, kYAxisNames);
  readFolderSettings(top, settings);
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

std::optional<std::string> findSettingsFile(const std::string& folder) {
  const std::string path = paths::join(folder, "fxgate.toml");
  if (os::fileType(path) != os::FileType::Missing) return path;
  const std::string above = paths::parent(folder);
  return above == folder ? std::nullopt : findSettingsFile(above);
}

Result<Settings> readSettings(const std::string& path) {
  auto bytes = os::readFile(path, kMostSettingsBytes);
  if (!bytes) return Error{fmt::format("{}: {}", path, bytes.error().message)};
  const SourceText source = decodeSource(path, *std::move(bytes));
  Settings settings = defaultSettings(os::realPath(paths::parent(path)));
  Findings findings;
  Reporter reporter(source, findings);
  const Document document = parseToml(reporter);
  json::ReadState reading{reporter};
  if (document.complete) readAllSettings(json::ObjectReader(json::Field(reading, document.root)), settings);
  std::erase_if(findings, [](const Finding& finding) { return finding.rule == &rules::kTypeLoose; });
  if (!findings.empty()) return settingsError(findings);
  return settings;
}

}  // namespace fx::project

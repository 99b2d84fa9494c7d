#include "base/rules/reading.h"
#include "base/text.h"
#include "project/all_rules.h"
#include "project/config_sections.h"

namespace fx::project {
namespace {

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

}  // namespace

void readRuleSettings(json::ObjectReader& top, Settings& settings) {
  top.optional("fail-on").read(settings.failsFrom, kSeverityNames);
  readSeverities(top.optional("severity"), settings);
  for (const json::Field& waiver : top.optional("waiver").elements(kMostSettingEntries)) {
    settings.waivers.push_back(readWaiver(waiver));
  }
}

}  // namespace fx::project

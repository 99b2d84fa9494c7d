#include "project/all_rules.h"

#include <algorithm>
#include <vector>

#include "base/rules/component.h"
#include "base/rules/convert.h"
#include "base/rules/json.h"
#include "base/rules/legacy.h"
#include "base/rules/lint.h"
#include "base/rules/reading.h"
#include "base/rules/replay.h"
#include "base/rules/scene.h"
#include "base/rules/shader.h"
#include "base/rules/texture.h"
#include "base/rules/usage.h"

namespace fx::project {
namespace {

template <typename... Areas>
std::vector<const Rule*> sortedByName(const Areas&... areas) {
  std::vector<const Rule*> table;
  (table.insert(table.end(), areas.begin(), areas.end()), ...);
  std::sort(table.begin(), table.end(), [](const Rule* a, const Rule* b) { return a->name < b->name; });
  return table;
}

}  // namespace

std::span<const Rule* const> allRules() {
  static const std::vector<const Rule*> kTable =
      sortedByName(rules::kReadingRules, rules::kJsonRules, rules::kLegacyRules, rules::kTextureRules,
                   rules::kLintRules, rules::kReplayRules, rules::kConvertRules, rules::kSceneRules,
                   rules::kShaderRules, rules::kUsageRules, rules::kComponentRules);
  return kTable;
}

const Rule* findRule(std::string_view name) {
  for (const Rule* rule : allRules()) {
    if (rule->name == name) return rule;
  }
  return nullptr;
}

std::vector<std::string_view> ruleNames() {
  std::vector<std::string_view> names;
  for (const Rule* rule : allRules()) names.push_back(rule->name);
  return names;
}

}  // namespace fx::project

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/rule.h"

/// The whole table of rules. It stands here and not in base/, so that a game links only the texts of the
/// rules that its reader can report.
namespace fx::project {

/// Every rule, sorted by name.
std::span<const Rule* const> allRules();

/// Null for an unknown name.
const Rule* findRule(std::string_view name);

/// The name of every rule, for a spelling suggestion.
std::vector<std::string_view> ruleNames();

}  // namespace fx::project

#pragma once

#include <span>
#include <string>

#include "base/rule.h"

/// The rule table, for people.
namespace fx::report {

/// A line for each rule: name, severity and summary.
std::string ruleList(std::span<const Rule* const> rules);

/// What a rule checks, why, and how to fix it, wrapped for a terminal.
std::string rulePage(const Rule& rule);

/// The manual's page.
std::string rulesAsMarkdown(std::span<const Rule* const> rules);

}  // namespace fx::report

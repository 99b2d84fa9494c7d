#pragma once

#include <string>
#include <vector>

#include "effect/json/field.h"
#include "project/settings.h"

/// The parts of fxgate.toml. Faults go to the fields' reporter.
namespace fx::project {

/// Longer lists are refused.
inline constexpr std::size_t kMostSettingEntries = 10'000;

/// Fails a path such as "art\new", in which TOML has made a control character of a folder's first letter.
bool checkNoEscapes(const json::Field& path);

/// Path patterns, in the form that project/glob.h reads. One may stand without a list.
std::vector<std::string> readPatterns(const json::Field& field);

/// A list's elements, or the field itself if it is a single string.
std::vector<json::Field> oneOrMany(const json::Field& field);

/// Fails with "there is no `kind` `name`", and suggests one of `known`.
void refuseName(const json::Field& field, std::string_view kind, std::string_view name,
                std::span<const std::string_view> known);

/// `[profiles.NAME]`, `profile` and `[[budget]]`.
void readBudgetSettings(json::ObjectReader& top, Settings& settings);

/// `fail-on`, `[severity]` and `[[waiver]]`.
void readRuleSettings(json::ObjectReader& top, Settings& settings);

}  // namespace fx::project

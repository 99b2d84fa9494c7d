#include "project/config_sections.h"

#include <fmt/core.h>

#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::project {

std::vector<json::Field> oneOrMany(const json::Field& field) {
  return field && field->isString() ? std::vector{field} : field.elements(kMostSettingEntries);
}

bool checkNoEscapes(const json::Field& path) {
  if (path->text.find_first_of("\b\t\n\f\r") == std::string::npos) return true;
  path.fail(rules::kTypeInvalid,
            fmt::format("{} has a backslash that was read as an escape", inQuotes(path->text)),
            "write / between folders, on Windows too");
  return false;
}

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

void refuseName(const json::Field& field, std::string_view kind, std::string_view name,
                std::span<const std::string_view> known) {
  constexpr std::size_t kMostToList = 12;
  std::string help = known.size() <= kMostToList ? fmt::format("write {}", listed(known)) : std::string();
  if (const auto meant = suggestSpelling(name, known)) help = fmt::format("did you mean \"{}\"?", *meant);
  field.fail(rules::kTypeInvalid, fmt::format("there is no {} {}", kind, inQuotes(name)), std::move(help));
}

}  // namespace fx::project

#include "project/glob.h"

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "base/utf8.h"

namespace fx::project {
namespace {

/// A mismatch goes back only to the latest `*`, which is enough, and keeps a pattern of many stars from
/// taking exponential time.
bool matchesName(std::string_view pattern, std::string_view name) {
  std::size_t p = 0;
  std::size_t n = 0;
  std::size_t afterStar = std::string_view::npos;
  std::size_t starEnd = 0;
  while (n < name.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      afterStar = ++p;
      starEnd = n;
    } else if (p < pattern.size() && pattern[p] == '?') {
      ++p;
      nextCodePoint(name, n);
    } else if (p < pattern.size() && pattern[p] == name[n]) {
      ++p;
      ++n;
    } else if (afterStar != std::string_view::npos) {
      nextCodePoint(name, starEnd);
      p = afterStar;
      n = starEnd;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

bool matchesPath(std::string_view pattern, std::string_view path, bool orBelow) {
  while (pattern.ends_with('/')) pattern.remove_suffix(1);
  if (pattern.empty()) return false;
  const std::vector<std::string_view> names = split(path, '/');
  // reached[n]: the pattern so far matches the first n names.
  std::vector<bool> reached(names.size() + 1, pattern.find('/') == std::string_view::npos);
  reached[0] = true;
  for (const std::string_view part : split(pattern, '/')) {
    if (part.empty() || part == ".") continue;
    if (orBelow && reached.back()) return true;
    std::vector<bool> next(names.size() + 1);
    for (std::size_t n = 0; n <= names.size(); ++n) {
      next[n] = part == "**" ? reached[n] || (n > 0 && next[n - 1])
                             : n > 0 && reached[n - 1] && matchesName(part, names[n - 1]);
    }
    reached = std::move(next);
  }
  // Any number of names will do, since a pattern that matches a folder matches all that is in it.
  return reached != std::vector<bool>(reached.size());
}

}  // namespace

bool matchesGlob(std::string_view pattern, std::string_view path) {
  return matchesPath(pattern, path, false);
}

bool mayMatchBelow(std::string_view pattern, std::string_view folder) {
  return folder == "." || matchesPath(pattern, folder, true);
}

bool matchesAnyGlob(std::span<const std::string> patterns, std::string_view path) {
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](const std::string& pattern) { return matchesGlob(pattern, path); });
}

}  // namespace fx::project

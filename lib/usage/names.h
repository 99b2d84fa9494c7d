#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Names of files as games write them, with the wildcards of usage/mention.h for what they compute.
namespace fx::usage {

inline constexpr std::string_view kWildcards = "\x01\x02";

inline bool isComputed(std::string_view name) {
  return name.find_first_of(kWildcards) != std::string_view::npos;
}

/// With a wildcard for each field of a format: "%02d", "%s", "%@", "{}", "{0}", "${kind}".
std::string withFieldsOpen(std::string_view text);

/// With forward slashes, no "./" or "../" in front, and a wildcard for bytes of an unknown code page.
std::string normalName(std::string_view name);

/// With "*" for its wildcards.
std::string shownName(std::string_view name);

/// Whether `name` could be all of `text`. A wildcard may span folders.
bool fits(std::string_view name, std::string_view text);

/// Whether `name` could be the last parts of `path`.
bool fitsEnd(std::string_view name, std::string_view path);

}  // namespace fx::usage

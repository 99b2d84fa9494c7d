#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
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

/// Finds any of many words in a text, in one pass if they are many.
class WordSearch {
 public:
  explicit WordSearch(std::vector<std::string> words);

  /// The offsets of at most `most` finds, in rising order.
  std::vector<std::size_t> findIn(std::string_view text, std::size_t most = std::string_view::npos) const;

  bool occursIn(std::string_view text) const { return !findIn(text, 1).empty(); }

 private:
  std::vector<std::string> oneByOne_;
  /// With their first four bytes as a number, and sorted. `starts_` is set for the hash of each number.
  std::vector<std::pair<std::uint32_t, std::string>> hashed_;
  std::vector<unsigned char> starts_;
};

}  // namespace fx::usage

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// Tells the few files of a game that are worth parsing from the many that are not.
namespace fx {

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

}  // namespace fx

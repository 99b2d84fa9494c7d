#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace fx::runtime {

/// Sorts words whose lower halves rise already, which comes to a stable sort by the upper halves. `spare` is
/// for its own use, and the two may change places. It allocates only if that has less room.
inline void sortByUpperHalf(std::vector<std::uint64_t>& words, std::vector<std::uint64_t>& spare) {
  constexpr std::size_t kFewestForRadix = 48;
  if (words.size() < kFewestForRadix) return std::sort(words.begin(), words.end());
  spare.resize(words.size());
  std::array<std::array<std::uint32_t, 256>, 4> places{};
  for (const std::uint64_t word : words) {
    for (std::size_t digit = 0; digit < places.size(); ++digit)
      ++places[digit][word >> (32 + 8 * digit) & 0xFF];
  }
  for (std::size_t digit = 0; digit < places.size(); ++digit) {
    const std::size_t shift = 32 + 8 * digit;
    if (places[digit][words[0] >> shift & 0xFF] == words.size()) continue;
    std::uint32_t before = 0;
    for (std::uint32_t& place : places[digit]) before += std::exchange(place, before);
    for (const std::uint64_t word : words) spare[places[digit][word >> shift & 0xFF]++] = word;
    words.swap(spare);
  }
}

}  // namespace fx::runtime

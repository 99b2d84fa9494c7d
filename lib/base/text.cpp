#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace fx {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`, or at least `bound`
/// if there are as many. Only cells that near the diagonal are worked out, so long words cost linear time.
std::size_t editDistance(std::string_view a, std::string_view b, std::size_t bound) {
  std::vector<std::size_t> older(b.size() + 1, bound), previous(older), row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    const std::size_t first = i > bound ? i - bound : 1;
    row[first - 1] = i;
    for (std::size_t j = first; j <= std::min(b.size(), i + bound); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row[b.size()];
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

std::string listed(std::span<const std::string_view> words, std::string_view conjunction) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 < words.size() ? ", " : fmt::format(" {} ", conjunction);
    list += words[i];
  }
  return list;
}

std::optional<std::string_view> suggestSpelling(std::string_view word,
                                                std::span<const std::string_view> candidates) {
  const std::string lower = lowerCase(word);
  std::optional<std::string_view> best;
  // One edit is allowed for every four letters, but at least one and at most three.
  std::size_t toBeat = std::clamp<std::size_t>(word.size() / 4, 1, 3) + 1;
  for (const std::string_view candidate : candidates) {
    const auto lengthGap = std::max(word.size(), candidate.size()) - std::min(word.size(), candidate.size());
    if (lengthGap >= toBeat) continue;
    const std::size_t distance = editDistance(lower, lowerCase(candidate), toBeat);
    // A word that must be replaced whole, such as "q" by "x", is no misspelling.
    if (distance < toBeat && distance < word.size()) {
      best = candidate;
      toBeat = distance;
    }
  }
  return best;
}

}  // namespace fx

#include "base/word_search.h"

#include <algorithm>
#include <cstring>

namespace fx {
namespace {

constexpr std::size_t kStartBytes = 4;

std::uint32_t startOf(const char* text) {
  std::uint32_t start = 0;
  std::memcpy(&start, text, kStartBytes);
  return start;
}

std::size_t hashOfStart(std::uint32_t start) {
  return start * 0x9E3779B1U >> 16;
}

}  // namespace

WordSearch::WordSearch(std::vector<std::string> words) : starts_(std::size_t{1} << 16) {
  // The library's search, which is memchr, is about this many times as fast as hashing each position.
  constexpr std::size_t kFewWords = 8;
  std::erase(words, "");
  std::sort(words.begin(), words.end());
  words.erase(std::unique(words.begin(), words.end()), words.end());
  for (std::string& word : words) {
    if (words.size() <= kFewWords || word.size() < kStartBytes) {
      oneByOne_.push_back(std::move(word));
    } else {
      const std::uint32_t start = startOf(word.data());
      starts_[hashOfStart(start)] = 1;
      hashed_.emplace_back(start, std::move(word));
    }
  }
  std::sort(hashed_.begin(), hashed_.end());
}

std::vector<std::size_t> WordSearch::findIn(std::string_view text, std::size_t most) const {
  std::vector<std::size_t> finds;
  for (const std::string& word : oneByOne_) {
    // The search stops at each first byte, and code and numbers are full of dots.
    const std::size_t skip = word.size() > 1 && word[0] == '.' ? 1 : 0;
    const std::string_view rest = std::string_view(word).substr(skip);
    for (std::size_t at = skip; finds.size() < most && (at = text.find(rest, at)) != std::string_view::npos;
         ++at) {
      if (text[at - skip] == word[0]) finds.push_back(at - skip);
    }
  }
  const std::size_t end = hashed_.empty() || finds.size() >= most ? 0 : text.size();
  for (std::size_t at = 0; at + kStartBytes <= end; ++at) {
    const std::uint32_t start = startOf(text.data() + at);
    if (starts_[hashOfStart(start)] == 0) continue;
    const std::string_view rest = text.substr(at);
    auto entry = std::partition_point(hashed_.begin(), hashed_.end(),
                                      [&](const auto& each) { return each.first < start; });
    for (; entry != hashed_.end() && entry->first == start; ++entry) {
      const std::string& word = entry->second;
      if (word.size() <= rest.size() && rest[word.size() - 1] == word.back() && rest.starts_with(word)) break;
    }
    if (entry == hashed_.end() || entry->first != start) continue;
    finds.push_back(at);
    if (finds.size() >= most) break;
  }
  std::sort(finds.begin(), finds.end());
  return finds;
}

}  // namespace fx

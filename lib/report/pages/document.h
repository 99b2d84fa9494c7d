#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "base/value.h"

/// The file of a page: an index as JSON (web/types.d.ts), and blobs with the bulk, which a browser unpacks
/// only when it needs them (web/blobs.js).
namespace fx::pages {

/// The nearest whole number within +-2^28, so that sums and differences stay in range. NaN gives 0.
inline std::int32_t wholeNumber(double value) {
  constexpr double kMost = 1 << 28;
  if (value >= 0) return static_cast<std::int32_t>(value < kMost ? value + 0.5 : kMost);
  return value < 0 ? static_cast<std::int32_t>(value > -kMost ? value - 0.5 : -kMost) : 0;
}

/// Whole numbers in as few bytes as each needs: seven bits a byte, with the sign in the lowest bit.
class Numbers {
 public:
  void add(std::int32_t number);

  /// As a zlib stream.
  std::string packed() const;

 private:
  std::string bytes_;
};

class Blobs {
 public:
  /// Returns the blob's id. Equal bytes are kept once.
  std::string add(std::string_view bytes);

  void merge(Blobs other) { base64_.merge(other.base64_); }

  /// An HTML element for each.
  void appendTo(std::string& html) const;

 private:
  std::map<std::string, std::string> base64_;
};

/// A user's text, with invalid bytes, control and bidirectional characters made visible.
Value shownText(std::string_view text);
Value shownTexts(std::span<const std::string> texts);

/// `blobs` is null if the entry's replay has run out of memory, and is to be left out.
using MakeEntry = std::function<Value(std::size_t index, Blobs* blobs)>;

/// A whole HTML page. `index` gains `count` entries, which are made on up to `jobs` threads.
std::string pageOf(Value index, std::size_t count, unsigned jobs, const MakeEntry& makeEntry);

}  // namespace fx::pages

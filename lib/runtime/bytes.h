#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/bit_cast.h"

/// Numbers as little-endian bytes of their own size. The two classes take the same calls, so that one
/// function can list a record's fields for both.
namespace fx::runtime {

template <typename T>
using BitsOf = std::conditional_t<sizeof(T) == 8, std::uint64_t,
                                  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint8_t>>;

class ByteWriter {
 public:
  template <typename... Numbers>
  void operator()(const Numbers&... numbers) {
    (put(bitCast<BitsOf<Numbers>>(numbers), sizeof(Numbers)), ...);
  }

  /// Its length, then its bytes.
  void text(std::string_view text) {
    (*this)(static_cast<std::uint32_t>(text.size()));
    bytes += text;
  }

  std::string bytes;

 private:
  void put(std::uint64_t bits, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i, bits >>= 8) bytes += static_cast<char>(bits);
  }
};

/// Past the end it gives zeros, and `overran` is true.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <typename... Numbers>
  void operator()(Numbers&... numbers) {
    ((numbers = number<Numbers>()), ...);
  }

  template <typename T>
  T number() {
    const std::string_view bytes = take(sizeof(T));
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
      bits |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
    if constexpr (std::is_same_v<T, bool>) {
      return bits != 0;
    } else {
      return bitCast<T>(static_cast<BitsOf<T>>(bits));
    }
  }

  std::string_view text() { return take(number<std::uint32_t>()); }

  bool overran() const { return overran_; }
  bool atEnd() const { return rest_.empty() && !overran_; }

 private:
  std::string_view take(std::size_t size) {
    overran_ = overran_ || size > rest_.size();
    if (overran_) return {};
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
  bool overran_ = false;
};

}  // namespace fx::runtime

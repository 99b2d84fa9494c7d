#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "base/bit_cast.h"

namespace fx::scene {

/// A hash of a sequence of values. It serves as checksum and as random draw: a draw depends on its key
/// alone, never on the draws before it.
class HashKey {
 public:
  constexpr HashKey() = default;
  /// Goes on from an earlier `value()`.
  constexpr explicit HashKey(std::uint64_t state) : state_(state) {}

  /// This key followed by integers, enumerators, floats or text.
  template <typename... Parts>
  [[nodiscard]] constexpr HashKey with(const Parts&... parts) const {
    HashKey key = *this;
    (key.addOne(parts), ...);
    return key;
  }

  template <typename... Parts>
  constexpr void add(const Parts&... parts) {
    (addOne(parts), ...);
  }

  constexpr std::uint64_t value() const { return state_; }
  /// Uniform in [0, 1), from the 24 bits that a float holds exactly.
  constexpr float unit() const { return static_cast<float>(word() >> 8) / 16777216.0F; }
  /// Uniform in [-1, 1).
  constexpr float signedUnit() const { return unit() * 2 - 1; }
  constexpr std::uint32_t word() const { return static_cast<std::uint32_t>(state_ >> 32); }
  constexpr std::uint32_t below(std::uint32_t count) const {
    return static_cast<std::uint32_t>(std::uint64_t{word()} * count >> 32);
  }

 private:
  /// One round of SplitMix64.
  constexpr void mix(std::uint64_t part) {
    std::uint64_t z = (state_ ^ part) + 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    state_ = z ^ (z >> 31);
  }

  template <typename Part>
  constexpr void addOne(const Part& part) {
    if constexpr (std::is_same_v<Part, float>) {
      // Adding zero turns -0 into 0.
      mix(bitCast<std::uint32_t>(part + 0.0F));
    } else if constexpr (std::is_integral_v<Part> || std::is_enum_v<Part>) {
      mix(static_cast<std::uint64_t>(part));
    } else {
      const std::string_view text = part;
      // The length keeps "ab", "c" apart from "a", "bc".
      mix(text.size());
      for (const char letter : text) mix(static_cast<unsigned char>(letter));
    }
  }

  std::uint64_t state_ = 0;
};

/// Keeps the draws for different purposes apart. The numbers are part of every hash.
enum class Purpose : std::uint8_t { Spread = 1, Level, Panic, Instance, Flicker, Sound, Shake };

constexpr HashKey keyFor(std::uint32_t seed, Purpose purpose) {
  return HashKey().with(seed, purpose);
}

}  // namespace fx::scene

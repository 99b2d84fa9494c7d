#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace fx {

/// The spellings of an enumeration whose values count up from 0, in that order.
template <typename Enum, std::size_t N>
struct Names {
  std::array<std::string_view, N> all;

  constexpr std::string_view of(Enum value) const { return all[static_cast<std::size_t>(value)]; }

  constexpr std::optional<Enum> parse(std::string_view name) const {
    for (std::size_t i = 0; i < N; ++i) {
      if (all[i] == name) return static_cast<Enum>(i);
    }
    return std::nullopt;
  }
};

}  // namespace fx

#pragma once

#include <cstdint>

namespace fx::sim {

/// Names the algorithms. A released version keeps its hashes for ever; a better algorithm gets the next
/// number.
inline constexpr std::uint32_t kLatestVersion = 2;

}  // namespace fx::sim

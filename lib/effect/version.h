#pragma once

#include <cstdint>

namespace fx::sim {

/// Names the algorithms. A released version keeps its hashes for ever; a better algorithm gets the next
/// number. Version 2 changed how legacy files and textures are read, and nothing in how a given `Effect`
/// plays: that would change the meaning of stored files, and takes a new `Timing`.
inline constexpr std::uint32_t kLatestVersion = 2;

}  // namespace fx::sim

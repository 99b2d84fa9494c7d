#pragma once

#include <cstdint>

#include "sim/hash/frame_hash.h"

namespace fx::hash {

inline constexpr std::uint32_t kFnvPrime = 0x01000193;

/// Adds one emitter's particles to `digest`, side by side in vector lanes. `start` is the FNV-1a state after
/// the emitter's id.
void addParticles(const ParticleView& particles, std::uint32_t start, float scale, FrameDigest& digest);

}  // namespace fx::hash

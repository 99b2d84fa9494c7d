#include "sim/hash/frame_hash.h"

#include <cmath>

#include "base/float_mode.h"
#include "sim/hash/lanes.h"

namespace fx::hash {
namespace {

/// Continues 64-bit FNV-1a over the low `bytes` bytes of `value`, little-endian.
std::uint64_t fnv64(std::uint64_t state, std::uint64_t value, int bytes) {
  for (int i = 0; i < bytes; ++i, value >>= 8) state = (state ^ (value & 0xFF)) * 0x100000001B3;
  return state;
}

std::uint32_t fnv32(std::string_view text) {
  std::uint32_t state = 0x811C9DC5;
  for (const char byte : text) state = (state ^ static_cast<unsigned char>(byte)) * kFnvPrime;
  return state;
}

}  // namespace

FrameDigest digestFrame(Frame frame, float scale) {
  const StandardFloatMode floatMode;
  FrameDigest digest;
  for (const ParticleView& particles : frame) {
    if (particles.count > 0 && !particles.onlyDrawn)
      addParticles(particles, fnv32(particles.emitter), scale, digest);
  }
  if (digest.clamped) digest.nonFinite = findNonFinite(frame).has_value();
  return digest;
}

std::uint64_t frameHash(const FrameSums& sums) {
  std::uint64_t state = ReplayHash().value();
  for (const std::uint32_t word : {sums.count, sums.position, sums.shape, sums.color})
    state = fnv64(state, word, 4);
  return state;
}

std::uint64_t chainHash(std::uint64_t replay, std::uint64_t frame) {
  return fnv64(replay, frame, 8);
}

void ReplayHash::add(const FrameSums& sums) {
  state_ = chainHash(state_, frameHash(sums));
}

std::optional<ValuePlace> findNonFinite(Frame frame) {
  for (const ParticleView& particles : frame) {
    for (std::uint32_t slot = 0; slot < particles.count; ++slot) {
      for (std::size_t a = 0; a < kAttributeCount; ++a) {
        if (std::isfinite(particles.columns[a][slot])) continue;
        return ValuePlace{particles.emitter, particles.ids[slot], static_cast<Attribute>(a)};
      }
      if (!std::isfinite(particles.heights()[slot]) || !std::isfinite(particles.cells()[slot]))
        return ValuePlace{particles.emitter, particles.ids[slot], Attribute::Size};
    }
  }
  return std::nullopt;
}

}  // namespace fx::hash

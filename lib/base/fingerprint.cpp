#include "base/fingerprint.h"

#include <fmt/core.h>

// Compiled in with private linkage: a game needs no libxxhash, and may have its own.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace fx {

std::uint64_t fingerprint(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string hex64(std::uint64_t value) {
  return fmt::format("{:016x}", value);
}

}  // namespace fx

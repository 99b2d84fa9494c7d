#include "sim/streams.h"

namespace fx::sim {
namespace {

/// Version 1 runtimes multiply as doubles, which rounds products past 2^53.
std::uint32_t version1Scramble(std::uint32_t seed) {
  return static_cast<std::uint32_t>(static_cast<std::uint64_t>(static_cast<double>(seed) * 2654435761.0));
}

}  // namespace

Streams streamsOf(Generator generator, std::uint32_t seed, std::string_view emitterId,
                  std::uint32_t emitterIndex) {
  if (generator == Generator::Xorshift32) return {generator, version1Scramble(seed) ^ emitterIndex << 16, 0};
  // Two chains from different starts, so that two ids must collide in 64 bits to share their streams.
  std::uint32_t first = mix(seed + 0x243F6A88U);
  std::uint32_t second = mix(seed ^ 0xB7E15162U);
  for (const char byte : emitterId) {
    first = mix(first ^ static_cast<unsigned char>(byte));
    second = mix(second + first);
  }
  return {generator, first, second};
}

}  // namespace fx::sim

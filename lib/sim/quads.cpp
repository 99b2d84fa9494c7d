#include "sim/quads.h"

#include <algorithm>
#include <numeric>

namespace fx::sim {

void listInDrawOrder(const ParticleView& particles, DrawOrder order, std::span<std::uint32_t> slots) {
  std::iota(slots.begin(), slots.end(), 0U);
  if (order == DrawOrder::Pool || slots.empty()) return;
  // Ids wrap after 2^32 births, so they count from half that before one of them.
  const std::uint32_t origin = particles.ids[0] - 0x80000000U;
  std::sort(slots.begin(), slots.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::pair(particles.ids[a] - origin, a) < std::pair(particles.ids[b] - origin, b);
  });
}

}  // namespace fx::sim

#include "sim/trail_linker.h"

#include <algorithm>

namespace fx::sim {

void TrailLinker::link(ChannelPool& particles) {
  const Pool& pool = particles.pool();
  const Column parents = particles.column(Channel::ParentId);
  // Ids wrap after 2^32 births, so they count from half that before one of them.
  const std::uint32_t firstId = pool.ids()[0] - 0x80000000U;
  points_.resize(pool.count());
  for (std::uint32_t slot = 0; slot < pool.count(); ++slot) {
    points_[slot].order =
        std::uint64_t{bitCast<std::uint32_t>(parents[slot])} << 32 | (pool.ids()[slot] - firstId);
    points_[slot].slot = slot;
  }
  std::sort(points_.begin(), points_.end(), [](const Point& a, const Point& b) { return a.order < b.order; });
  for (std::size_t oldest = 0, end = 0; oldest < points_.size(); oldest = end) {
    while (end < points_.size() && points_[end].order >> 32 == points_[oldest].order >> 32) ++end;
    const std::size_t newest = end - 1;
    const auto gaps = static_cast<float>(std::max<std::size_t>(1, newest - oldest));
    for (std::size_t i = oldest; i < end; ++i) {
      const std::uint32_t slot = points_[i].slot;
      particles.row(Channel::Older)[slot] = static_cast<float>(points_[i == oldest ? i : i - 1].slot);
      particles.row(Channel::Newer)[slot] = static_cast<float>(points_[i == newest ? i : i + 1].slot);
      particles.row(Channel::Along)[slot] = static_cast<float>(newest - i) / gaps;
    }
  }
}

}  // namespace fx::sim

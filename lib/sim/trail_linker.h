#pragma once

#include <cstdint>
#include <vector>

#include "sim/built_in.h"

namespace fx::sim {

/// Fills the channels of `TrailLinks`. It never allocates once it is made.
class TrailLinker {
 public:
  explicit TrailLinker(std::uint32_t capacity) { points_.reserve(capacity); }

  void link(ChannelPool& particles);

 private:
  struct Point {
    /// The parent's id in the upper half, and the place among the births in the lower.
    std::uint64_t order;
    std::uint32_t slot;
  };

  std::vector<Point> points_;
};

}  // namespace fx::sim

#include "sim/pool.h"

#include <cstring>

#include "effect/frame.h"

namespace fx::sim {
namespace {

/// Births start at any slot and write whole vectors, hence the spare one. An odd number of cache lines keeps
/// a particle's values out of each other's cache sets.
std::size_t strideFor(std::uint32_t capacity) {
  const std::size_t lines = (std::size_t{capacity} + kLanes - 1) / kLanes + 1;
  return (lines | 1) * kLanes;
}

}  // namespace

Pool::Pool(std::uint32_t capacity, std::uint32_t rows, PoolOwner* owner)
    : owner_(owner != nullptr ? *owner : ownOwner_),
      capacity_(capacity),
      rows_(rows),
      stride_(strideFor(capacity)),
      block_(static_cast<float*>(owner_.acquire(bytes()))) {
  std::memset(block_, 0, bytes());
}

Pool::~Pool() {
  owner_.release(block_, bytes());
}

}  // namespace fx::sim

#include "sim/pool.h"

#include <cstdint>
#include <cstring>
#include <new>

#include "effect/frame.h"

namespace fx::sim {
namespace {

/// Aligned by hand: glibc 2.36 does not reuse a freed aligned block for the next of its size, so memory would
/// grow with each effect. The byte before the block says how far in it starts.
void* allocateAligned(std::size_t bytes) {
  auto* start = static_cast<unsigned char*>(::operator new(bytes + PoolOwner::kAlignment));
  const std::size_t gap =
      PoolOwner::kAlignment - reinterpret_cast<std::uintptr_t>(start) % PoolOwner::kAlignment;
  start[gap - 1] = static_cast<unsigned char>(gap);
  return start + gap;
}

void releaseAligned(void* block) {
  auto* bytes = static_cast<unsigned char*>(block);
  ::operator delete(bytes - bytes[-1]);
}

/// Births start at any slot and write whole vectors, hence the spare one. An odd number of cache lines keeps
/// a particle's values out of each other's cache sets.
std::size_t strideFor(std::uint32_t capacity) {
  const std::size_t lines = (std::size_t{capacity} + kLanes - 1) / kLanes + 1;
  return (lines | 1) * kLanes;
}

}  // namespace

void* PoolOwner::acquire(std::size_t bytes) {
  void* block = allocator_.allocate != nullptr ? allocator_.allocate(allocator_.user, bytes, kAlignment)
                                               : allocateAligned(bytes);
  if (block == nullptr) throw std::bad_alloc();
  ++pools_;
  bytes_ += bytes;
  return block;
}

void PoolOwner::release(void* block, std::size_t bytes) {
  --pools_;
  bytes_ -= bytes;
  if (allocator_.allocate == nullptr) {
    releaseAligned(block);
  } else if (allocator_.release != nullptr) {
    allocator_.release(allocator_.user, block, bytes);
  }
}

Pool::Pool(std::uint32_t capacity, std::uint32_t rows, PoolOwner* owner)
    : owner_(owner != nullptr ? *owner : ownOwner_),
      capacity_(capacity),
      rows_(rows),
      stride_(strideFor(capacity)),
      block_(static_cast<float*>(owner_.acquire(bytes()))) {
  // Kernels compute on free slots and padding too, so those must hold defined values.
  std::memset(block_, 0, bytes());
}

Pool::~Pool() {
  owner_.release(block_, bytes());
}

}  // namespace fx::sim

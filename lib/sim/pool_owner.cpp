#include "sim/pool_owner.h"

#include <cstdint>
#include <new>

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

}  // namespace fx::sim

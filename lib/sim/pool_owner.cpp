#include "sim/pool_owner.h"

#include <new>

namespace fx::sim {

void* PoolOwner::acquire(std::size_t bytes) {
  void* block = allocator_.allocate != nullptr ? allocator_.allocate(allocator_.user, bytes, kAlignment)
                                               : ::operator new (bytes, std::align_val_t{kAlignment});
  if (block == nullptr) throw std::bad_alloc();
  ++pools_;
  bytes_ += bytes;
  return block;
}

void PoolOwner::release(void* block, std::size_t bytes) {
  --pools_;
  bytes_ -= bytes;
  if (allocator_.allocate == nullptr) {
    ::operator delete (block, std::align_val_t{kAlignment});
  } else if (allocator_.release != nullptr) {
    allocator_.release(allocator_.user, block, bytes);
  }
}

}  // namespace fx::sim

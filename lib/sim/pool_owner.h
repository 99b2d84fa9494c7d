#pragma once

#include <cstddef>

namespace fx::sim {

/// A host's memory functions. `allocate` returns null when it has nothing left; an arena needs no `release`.
struct Allocator {
  void* (*allocate)(void* user, std::size_t bytes, std::size_t alignment) = nullptr;
  void (*release)(void* user, void* block, std::size_t bytes) = nullptr;
  void* user = nullptr;
};

/// Supplies the memory of pools, and counts what they hold. It must outlive them, and serves one thread.
class PoolOwner {
 public:
  /// Every block starts on a cache line, which is also the widest vector.
  static constexpr std::size_t kAlignment = 64;

  /// Without functions, `allocator` stands for the standard one.
  explicit PoolOwner(Allocator allocator = {}) : allocator_(allocator) {}
  PoolOwner(const PoolOwner&) = delete;
  PoolOwner& operator=(const PoolOwner&) = delete;

  /// Throws `std::bad_alloc` when there is no memory.
  void* acquire(std::size_t bytes);
  void release(void* block, std::size_t bytes);

  std::size_t pools() const { return pools_; }
  std::size_t bytes() const { return bytes_; }

 private:
  Allocator allocator_;
  std::size_t pools_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace fx::sim

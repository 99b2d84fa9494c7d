#pragma once

#include <cstddef>
#include <cstdint>

/// Where particles are kept. A pool knows nothing of what its rows mean, so the built-in motion and a host's
/// simulator use the same one. It takes one block when it is made and never grows.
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

/// Particles as a struct of arrays in one block: a row of ids, and rows of floats. The live ones fill the
/// first `count` slots. Each row is aligned, and has a vector of padding that kernels may overwrite.
class Pool {
 public:
  /// Row 0 is the life that a particle has left; `ageAndRemove` counts it down. Without an owner, the memory
  /// comes from the standard allocator.
  Pool(std::uint32_t capacity, std::uint32_t rows, PoolOwner* owner);
  ~Pool();
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  std::uint32_t capacity() const { return capacity_; }
  std::uint32_t rows() const { return rows_; }
  std::size_t bytes() const { return (rows_ + std::size_t{1}) * stride_ * sizeof(float); }
  /// Floats from one row to the next.
  std::size_t stride() const { return stride_; }

  std::uint32_t count() const { return count_; }
  /// At most the capacity. The caller fills slots that it adds.
  void setCount(std::uint32_t count) { count_ = count; }

  float* row(std::uint32_t index) { return block_ + index * stride_; }
  const float* row(std::uint32_t index) const { return block_ + index * stride_; }
  std::uint32_t* ids() { return reinterpret_cast<std::uint32_t*>(row(rows_)); }
  const std::uint32_t* ids() const { return reinterpret_cast<const std::uint32_t*>(row(rows_)); }

 private:
  /// Stands in when no owner was given.
  PoolOwner ownOwner_;
  PoolOwner& owner_;
  std::uint32_t capacity_;
  std::uint32_t rows_;
  std::uint32_t count_ = 0;
  std::size_t stride_;
  float* block_;
};

/// How the holes of dead particles are filled.
enum class Sweep : std::uint8_t {
  /// The last living particle takes the slot.
  Exact,
  /// As Cocos2d-x does: when a dead slot lies in the dead tail, one living particle goes too.
  Cocos2dx,
};

/// Subtracts `step` from row 0, and removes the particles that have nothing left. Never allocates.
void ageAndRemove(Pool& pool, float step, Sweep sweep);

}  // namespace fx::sim

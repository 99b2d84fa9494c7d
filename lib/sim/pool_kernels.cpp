#include <algorithm>
#include <array>
#include <cstring>

#include "sim/pool.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/pool_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

HWY_INLINE void copySlot(Pool& pool, std::size_t from, std::size_t to) {
  const std::size_t stride = pool.stride();
  float* row = pool.row(0);
  // The ids follow the last row of floats.
  HWY_UNROLL(4)
  for (std::uint32_t left = pool.rows() + 1; left > 0; --left, row += stride) {
    std::memcpy(row + to, row + from, sizeof(float));
  }
}

/// Fills the dead slot `slot` from the end of the first `count` slots, and returns how many are left.
HWY_INLINE std::size_t removeSlot(Pool& pool, std::size_t slot, std::size_t count, Sweep sweep) {
  const float* remaining = pool.row(0);
  // Cocos2d-x pops the dead tail past `slot`, and then still pops one more.
  const std::size_t fewest = sweep == Sweep::Cocos2dx ? 1 : slot + 1;
  while (count > fewest && remaining[count - 1] <= 0) --count;
  if (slot + 1 < count) copySlot(pool, count - 1, slot);
  return count - 1;
}

void ageAndRemoveKernel(Pool& pool, float step, Sweep sweep) {
  float* remaining = pool.row(0);
  std::size_t count = pool.count();
  forWholeLines(count, [&](std::size_t i)
                           HWY_ATTR { store(hn::Sub(load(remaining + i), splat(step)), remaining + i); });
  // The dead of many vectors are found at once and without a branch, since nobody can guess where they are.
  constexpr std::size_t kSlotsAtOnce = 64;
  for (std::size_t first = 0; first < count; first += kSlotsAtOnce) {
    std::uint64_t dead = 0;
    const float* slots = remaining + first;
    forWholeLines(std::min(kSlotsAtOnce, count - first), [&](std::size_t i) HWY_ATTR {
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(FloatTag(), hn::Le(load(slots + i), splat(0)), bits.data());
      dead |= (std::uint64_t{bits[0]} | std::uint64_t{bits[1]} << 8) << i;
    });
    for (; dead != 0; dead &= dead - 1) {
      const std::size_t slot = first + hwy::Num0BitsBelowLS1Bit_Nonzero64(dead);
      if (slot >= count) break;
      count = removeSlot(pool, slot, count, sweep);
    }
  }
  pool.setCount(static_cast<std::uint32_t>(count));
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::sim {

HWY_EXPORT(ageAndRemoveKernel);

void ageAndRemove(Pool& pool, float step, Sweep sweep) {
  HWY_DYNAMIC_DISPATCH(ageAndRemoveKernel)(pool, step, sweep);
}

}  // namespace fx::sim
#endif

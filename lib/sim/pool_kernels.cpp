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
  for (std::size_t i = 0; i < count; i += kWidth)
    store(hn::Sub(load(remaining + i), splat(step)), remaining + i);
  for (std::size_t i = 0; i < count; i += kWidth) {
    Choice dead = hn::Le(load(remaining + i), splat(0));
    while (!hn::AllFalse(FloatTag(), dead)) {
      const auto lane = static_cast<std::size_t>(hn::FindFirstTrue(FloatTag(), dead));
      if (i + lane >= count) break;
      count = removeSlot(pool, i + lane, count, sweep);
      dead = hn::AndNot(hn::FirstN(FloatTag(), lane + 1), dead);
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

#include "runtime/channel_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/channel_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/draws-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::runtime::HWY_NAMESPACE {

using namespace sim::HWY_NAMESPACE;

HWY_INLINE Floats combined(Floats old, Operation operation, Floats value) {
  switch (operation) {
    case Operation::Add:
      return hn::Add(old, value);
    case Operation::Subtract:
      return hn::Sub(old, value);
    case Operation::Multiply:
      return hn::Mul(old, value);
    case Operation::Divide:
      return hn::Div(old, value);
    default:
      return value;
  }
}

void combineKernel(float* row, Operation operation, const Column& operand, float factor, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kWidth) {
    store(combined(load(row + i), operation, hn::Mul(load(operand.from(i)), splat(factor))), row + i);
  }
}

void randomiseKernel(float* row, const Column& min, const Column& max, const sim::Streams& streams,
                     sim::Draw draw, const std::uint32_t* ids, std::size_t count) {
  for (std::size_t i = 0; i < count; i += kWidth) {
    const Floats unit = Draws(streams, hn::LoadU(WordTag(), ids + i)).unit(draw);
    const Floats low = load(min.from(i));
    store(timesPlus(unit, hn::Sub(load(max.from(i)), low), low), row + i);
  }
}

}  // namespace fx::runtime::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::runtime {

HWY_EXPORT(combineKernel);
HWY_EXPORT(randomiseKernel);

void combine(float* row, Operation operation, const Column& operand, float factor, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(combineKernel)(row, operation, operand, factor, count);
}

void randomise(float* row, const Column& min, const Column& max, const sim::Streams& streams, sim::Draw draw,
               const std::uint32_t* ids, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(randomiseKernel)(row, min, max, streams, draw, ids, count);
}

}  // namespace fx::runtime
#endif

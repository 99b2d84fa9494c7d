// The vector operations that kernels may use. All give the same bits on every Highway target, which MulAdd,
// approximate reciprocals, contrib math, and Min, Max and conversions on NaN or signed zero do not.
//
// Highway includes this file once for each target, so its guard toggles.
#if defined(FX_SIM_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FX_SIM_VECTORS_INL_H
#undef FX_SIM_VECTORS_INL_H
#else
#define FX_SIM_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include <bit>

#include "effect/frame.h"
#include "effect/timing.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kLanes>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using IndexTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;
using Indices = hn::Vec<IndexTag>;
using Choice = hn::Mask<FloatTag>;

/// Particles in one vector.
inline constexpr std::size_t kWidth = hn::MaxLanes(FloatTag());

inline constexpr bool kIsLittleEndian = std::endian::native == std::endian::little;

HWY_INLINE Floats splat(float value) {
  return hn::Set(FloatTag(), value);
}

HWY_INLINE Words splatWord(std::uint32_t value) {
  return hn::Set(WordTag(), value);
}

HWY_INLINE Floats load(const float* values) {
  return hn::LoadU(FloatTag(), values);
}

HWY_INLINE void store(Floats values, float* place) {
  hn::StoreU(values, FloatTag(), place);
}

HWY_INLINE Floats gathered(const float* values, Indices places) {
#if HWY_TARGET == HWY_WASM
  // Highway would write four floats and read them back as one vector, for which a processor has to wait.
  return {wasm_f32x4_make(values[hn::ExtractLane(places, 0)], values[hn::ExtractLane(places, 1)],
                          values[hn::ExtractLane(places, 2)], values[hn::ExtractLane(places, 3)])};
#else
  return hn::GatherIndex(FloatTag(), values, places);
#endif
}

/// Calls `step(i)` for each vector of a pool's first `count` slots, and of the rest of their last cache line.
/// For passes so short that their loop would take as long.
template <typename Step>
HWY_INLINE void forWholeLines(std::size_t count, const Step& step) {
  for (std::size_t line = 0; line < count; line += kLanes) {
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < kLanes; i += kWidth) step(line + i);
  }
}

/// `a * b + c`, rounded twice.
HWY_INLINE Floats timesPlus(Floats a, Floats b, Floats c) {
  return hn::Add(hn::Mul(a, b), c);
}

/// Whether the target's Min and Max give their second operand unless the first is plainly the one, as x86's
/// do.
inline constexpr bool kExtremesSelect = HWY_ARCH_X86 != 0 && HWY_TARGET <= HWY_SSSE3;

/// NaN passes through both.
HWY_INLINE Floats atLeast(Floats value, Floats floor) {
  return kExtremesSelect ? hn::Max(floor, value) : hn::IfThenElse(hn::Lt(value, floor), floor, value);
}

HWY_INLINE Floats atMost(Floats value, Floats ceiling) {
  return kExtremesSelect ? hn::Min(ceiling, value) : hn::IfThenElse(hn::Gt(value, ceiling), ceiling, value);
}

HWY_INLINE Floats within(Floats value, float floor, float ceiling) {
  return atMost(atLeast(value, splat(floor)), splat(ceiling));
}

/// Adding this to a float below 2^22 leaves the nearest integer, ties to even, in the low bits of the sum.
inline constexpr float kRounder = 12582912;

/// For magnitudes below 2^22.
HWY_INLINE Floats nearest(Floats value) {
  return hn::Sub(hn::Add(value, splat(kRounder)), splat(kRounder));
}

HWY_INLINE Floats floorOf(Floats value) {
  const Floats rounded = nearest(value);
  return hn::Sub(rounded, hn::IfThenElseZero(hn::Gt(rounded, value), splat(1)));
}

/// One of the 256 values that a colour byte holds.
HWY_INLINE Floats toByteLevel(Floats level, ColorSteps steps) {
  const Floats bounded = within(level, 0, 255);
  return steps == ColorSteps::Rounded ? nearest(bounded) : floorOf(bounded);
}

/// For a colour from 0 to 1.
HWY_INLINE Floats roundedToByte(Floats value) {
  return hn::Div(toByteLevel(hn::Mul(value, splat(255)), ColorSteps::Rounded), splat(255));
}

/// A point or a direction for each lane.
struct Vectors {
  Floats x, y, z;
};

HWY_INLINE Vectors splat(const std::array<float, 3>& v) {
  return {splat(v[0]), splat(v[1]), splat(v[2])};
}

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
  return hn::Add(hn::Add(hn::Mul(a.x, b.x), hn::Mul(a.y, b.y)), hn::Mul(a.z, b.z));
}

HWY_INLINE Vectors scaled(const Vectors& a, Floats factor) {
  return {hn::Mul(a.x, factor), hn::Mul(a.y, factor), hn::Mul(a.z, factor)};
}

HWY_INLINE Vectors plus(const Vectors& a, const Vectors& b) {
  return {hn::Add(a.x, b.x), hn::Add(a.y, b.y), hn::Add(a.z, b.z)};
}

HWY_INLINE Vectors minus(const Vectors& a, const Vectors& b) {
  return {hn::Sub(a.x, b.x), hn::Sub(a.y, b.y), hn::Sub(a.z, b.z)};
}

HWY_INLINE Vectors chosen(Choice choice, const Vectors& yes, const Vectors& no) {
  return {hn::IfThenElse(choice, yes.x, no.x), hn::IfThenElse(choice, yes.y, no.y),
          hn::IfThenElse(choice, yes.z, no.z)};
}

HWY_INLINE Floats lengthOf(const Vectors& a) {
  return hn::Sqrt(dot(a, a));
}

/// Of length 1, unless it has none.
HWY_INLINE Vectors normalised(const Vectors& a) {
  const Floats length = lengthOf(a);
  return scaled(a, hn::IfThenElseZero(hn::Gt(length, splat(0)), hn::Div(splat(1), length)));
}

/// `a` at 0 and `b` at 1.
HWY_INLINE Floats between(Floats a, Floats b, Floats share) {
  return timesPlus(hn::Sub(b, a), share, a);
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

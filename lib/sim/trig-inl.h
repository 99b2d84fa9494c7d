// Sine, cosine and arctangent from + - * / alone: a range reduction, then a Taylor series.
#if defined(FX_SIM_TRIG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FX_SIM_TRIG_INL_H
#undef FX_SIM_TRIG_INL_H
#else
#define FX_SIM_TRIG_INL_H
#endif

#include <numbers>

#include "sim/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

inline constexpr float kPi = std::numbers::pi_v<float>;

/// `first + x * (second + x * (...))`
template <typename... Rest>
HWY_INLINE Floats polynomial(Floats x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return splat(first);
  } else {
    return timesPlus(polynomial(x, rest...), x, splat(first));
  }
}

struct Turn {
  Floats sine, cosine;
};

/// An angle as whole quarter turns, in the low bits of `biased`, and the radians that are left.
struct ReducedAngle {
  Floats biased, rest;
};

HWY_INLINE ReducedAngle reduced(Floats radians) {
  const Floats biased = timesPlus(radians, splat(2 / kPi), splat(kRounder));
  const Floats quarters = hn::Sub(biased, splat(kRounder));
  // A quarter turn in three parts. The first two have few bits, so their products are exact.
  Floats rest = hn::Sub(radians, hn::Mul(quarters, splat(0x1.92p0F)));
  rest = hn::Sub(rest, hn::Mul(quarters, splat(0x1.fb4p-12F)));
  rest = hn::Sub(rest, hn::Mul(quarters, splat(0x1.4442d2p-24F)));
  // Only an angle too large to reduce is changed here; its results stay finite.
  return {biased, within(rest, -1, 1)};
}

HWY_INLINE Turn turnOf(const ReducedAngle& angle) {
  const Floats rest = angle.rest;
  const Floats square = hn::Mul(rest, rest);
  const Floats series = polynomial(square, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880);
  const Floats sine = timesPlus(hn::Mul(rest, square), series, rest);
  const Floats cosine = polynomial(square, 1.0F, -0.5F, 1.0F / 24, -1.0F / 720, 1.0F / 40320);

  const Words quadrant = hn::BitCast(WordTag(), angle.biased);
  const Choice odd = hn::RebindMask(FloatTag(), hn::TestBit(quadrant, splatWord(1)));
  const auto signOf = [](Words bits) HWY_ATTR {
    return hn::BitCast(FloatTag(), hn::ShiftLeft<30>(hn::And(bits, splatWord(2))));
  };
  return {hn::Xor(hn::IfThenElse(odd, cosine, sine), signOf(quadrant)),
          hn::Xor(hn::IfThenElse(odd, sine, cosine), signOf(hn::Add(quadrant, splatWord(1))))};
}

HWY_INLINE Turn turnOf(Floats radians) {
  return turnOf(reduced(radians));
}

/// As atan2, signed zeros included.
HWY_INLINE Floats angleOf(Floats y, Floats x) {
  const Floats one = splat(1);
  const Choice steep = hn::Gt(hn::Abs(y), hn::Abs(x));
  const Floats longer = hn::Abs(hn::IfThenElse(steep, y, x));
  const Floats shorter = hn::Abs(hn::IfThenElse(steep, x, y));
  const Floats slope = hn::IfThenZeroElse(hn::Eq(longer, splat(0)), hn::Div(shorter, longer));

  const Choice pastSixteenth = hn::Gt(slope, splat(std::numbers::sqrt2_v<float> - 1));
  const Floats t = hn::IfThenElse(pastSixteenth, hn::Div(hn::Sub(slope, one), hn::Add(slope, one)), slope);
  const Floats series = polynomial(hn::Mul(t, t), 1.0F, -1.0F / 3, 1.0F / 5, -1.0F / 7, 1.0F / 9, -1.0F / 11,
                                   1.0F / 13, -1.0F / 15);
  Floats angle = timesPlus(t, series, hn::IfThenElseZero(pastSixteenth, splat(kPi / 4)));
  angle = hn::IfThenElse(steep, hn::Sub(splat(kPi / 2), angle), angle);
  angle = hn::IfThenElse(hn::Lt(hn::CopySign(one, x), splat(0)), hn::Sub(splat(kPi), angle), angle);
  return hn::CopySign(angle, y);
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

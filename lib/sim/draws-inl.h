// Both per-particle random streams, for a vector of particles.
#if defined(FX_SIM_DRAWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FX_SIM_DRAWS_INL_H
#undef FX_SIM_DRAWS_INL_H
#else
#define FX_SIM_DRAWS_INL_H
#endif

#include "sim/streams.h"
#include "sim/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

HWY_INLINE Words mixed(Words bits) {
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), splatWord(0x85EBCA6BU));
  bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<13>(bits)), splatWord(0xC2B2AE35U));
  return hn::Xor(bits, hn::ShiftRight<16>(bits));
}

/// Exact for values below 2^24.
HWY_INLINE Floats toFloats(Words bits) {
  return hn::ConvertTo(FloatTag(), hn::BitCast(IndexTag(), bits));
}

/// For a draw from 0 to 1.
HWY_INLINE Floats valueFor(const Random& random, Floats unit) {
  if (random.form == Random::Form::Spread)
    return timesPlus(timesPlus(unit, splat(2), splat(-1)), splat(random.second), splat(random.first));
  return timesPlus(unit, splat(random.second - random.first), splat(random.first));
}

HWY_INLINE Words loadWords(const std::uint32_t* words) {
  return hn::LoadU(WordTag(), words);
}

/// Under `xorshift32` the order of the calls matters: make one a statement, as compilers order arguments
/// freely.
class Draws {
 public:
  HWY_INLINE Draws(const Streams& streams, Words ids)
      : state_(hn::Xor(ids, splatWord(streams.first))),
        sequential_(streams.generator == Generator::Xorshift32) {
    state_ = sequential_ ? hn::IfThenElse(hn::Eq(state_, splatWord(0)), splatWord(0x9E3779B9U), state_)
                         : mixed(hn::Add(mixed(state_), splatWord(streams.second)));
  }

  /// Uniform from 0 to 1.
  HWY_INLINE Floats unit(Draw draw) {
    if (!sequential_) {
      const Words bits = mixed(hn::Xor(state_, splatWord(keyOf(draw))));
      return hn::Mul(toFloats(hn::ShiftRight<8>(bits)), splat(0x1p-24F));
    }
    state_ = hn::Xor(state_, hn::ShiftLeft<13>(state_));
    state_ = hn::Xor(state_, hn::ShiftRight<17>(state_));
    state_ = hn::Xor(state_, hn::ShiftLeft<5>(state_));
    // Both halves are exact, so their sum is the float nearest to state / 2^32.
    const Floats low = hn::Mul(toFloats(hn::And(state_, splatWord(0xFFFF))), splat(0x1p-32F));
    return timesPlus(toFloats(hn::ShiftRight<16>(state_)), splat(0x1p-16F), low);
  }

  /// Uniform from -1 to 1.
  HWY_INLINE Floats signedUnit(Draw draw) { return timesPlus(unit(draw), splat(2), splat(-1)); }

  /// A constant takes no draw, except as a life: version 1 always draws that first.
  HWY_INLINE Floats of(const Random& random, Draw draw) {
    if (random.isConstant()) {
      if (sequential_ && draw == Draw::Life) unit(draw);
      return splat(random.first);
    }
    return valueFor(random, unit(draw));
  }

 private:
  Words state_;
  bool sequential_;
};

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

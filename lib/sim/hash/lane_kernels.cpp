#include "sim/hash/lanes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/hash/lane_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fx::hash::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, kLanes>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;

constexpr std::size_t kWidth = hn::MaxLanes(FloatTag());

HWY_INLINE Words word(std::uint32_t value) {
  return hn::Set(WordTag(), value);
}

/// Continues FNV-1a over the four bytes of `value`, lowest first.
HWY_INLINE Words absorb(Words state, Words value) {
  const Words prime = word(kFnvPrime);
  const Words byte = word(0xFF);
  state = hn::Mul(hn::Xor(state, hn::And(value, byte)), prime);
  state = hn::Mul(hn::Xor(state, hn::And(hn::ShiftRight<8>(value), byte)), prime);
  state = hn::Mul(hn::Xor(state, hn::And(hn::ShiftRight<16>(value), byte)), prime);
  return hn::Mul(hn::Xor(state, hn::ShiftRight<24>(value)), prime);
}

/// MurmurHash3's finaliser.
HWY_INLINE Words finish(Words state) {
  state = hn::Mul(hn::Xor(state, hn::ShiftRight<16>(state)), word(0x85EBCA6B));
  state = hn::Mul(hn::Xor(state, hn::ShiftRight<13>(state)), word(0xC2B2AE35));
  return hn::Xor(state, hn::ShiftRight<16>(state));
}

constexpr std::uint32_t primeToThe(int power) {
  return power == 0 ? 1 : kFnvPrime * primeToThe(power - 1);
}

/// Quantizes and absorbs any value, by the definition.
struct AnyValues {
  HWY_INLINE Words absorbNumber(Words state, Floats steps) {
    const Floats most = hn::Set(FloatTag(), kMostSteps);
    const auto inRange = hn::Le(hn::Abs(steps), most);
    misfits = hn::Or(misfits, hn::BitCast(WordTag(), hn::VecFromMask(FloatTag(), hn::Not(inRange))));
    steps = hn::IfThenElse(inRange, steps, hn::CopySign(most, steps));
    return absorb(state, hn::BitCast(WordTag(), hn::NearestInt(steps)));
  }

  HWY_INLINE Words absorbColor(Words state, Floats steps) { return absorbNumber(state, steps); }

  /// Not zero in the lanes where a value was clamped, or NaN.
  Words misfits;
};

/// The same in fewer operations, for numbers within 2^22 steps and colours from 0 to 2^16 steps.
struct UsualValues {
  /// Adding 1.5 x 2^23 rounds to nearest, ties to even, and leaves the integer in the low bits of the sum.
  static constexpr std::uint32_t kRounderBits = 0x4B400000;

  static HWY_INLINE Words biased(Floats steps) {
    return hn::BitCast(WordTag(), hn::Add(steps, hn::BitCast(FloatTag(), word(kRounderBits))));
  }

  HWY_INLINE Words absorbNumber(Words state, Floats steps) {
    const Words bits = biased(steps);
    numberBits = hn::Or(numberBits, hn::Xor(bits, word(kRounderBits)));
    return absorb(state, hn::Sub(bits, word(kRounderBits)));
  }

  /// The two high bytes are zero, and zero bytes only multiply.
  HWY_INLINE Words absorbColor(Words state, Floats steps) {
    const Words value = hn::Xor(biased(steps), word(kRounderBits));
    colorBits = hn::Or(colorBits, value);
    state = hn::Mul(hn::Xor(state, hn::And(value, word(0xFF))), word(kFnvPrime));
    return hn::Mul(hn::Xor(state, hn::ShiftRight<8>(value)), word(primeToThe(3)));
  }

  /// Not zero in the lanes where a value was not usual, so that the result is wrong.
  HWY_INLINE Words misfits() const {
    return hn::Or(hn::ShiftRight<23>(numberBits), hn::ShiftRight<16>(colorBits));
  }

  Words numberBits;
  Words colorBits;
};

struct Groups {
  Words position, shape, color;
};

/// The three sums of an emitter, lane by lane.
class LaneSums {
 public:
  HWY_INLINE LaneSums(const ParticleView& particles, std::uint32_t start, float scale)
      : particles_(particles),
        start_(start),
        scale_(scale),
        flat_(!particles[Attribute::Z].varies() && particles[Attribute::Z][0] == 0) {}

  /// Adds the vector at slot `i`, unless it holds an unusual value.
  HWY_INLINE bool addUsual(std::size_t i, Words live) {
    UsualValues values{word(0), word(0)};
    const Groups groups = hashed(i, named(i), values);
    if (any(values.misfits(), live)) return false;
    add(groups, live);
    return true;
  }

  /// Adds whole vectors from slot 0 up to the first unusual one, and returns the slot after them. One vector
  /// is finished and the next one named while a third is absorbed, so that the multipliers always have work.
  HWY_INLINE std::size_t addUsualRun() {
    const Words all = word(~0U);
    // The finaliser leaves 0 as it is, so this adds nothing.
    Groups unfinished{word(0), word(0), word(0)};
    Words name = named(0);
    std::size_t i = 0;
    for (; i + 2 * kWidth <= particles_.count; i += kWidth) {
      const Words nextName = named(i + kWidth);
      add(unfinished, all);
      UsualValues values{word(0), word(0)};
      unfinished = hashed(i, name, values);
      if (any(values.misfits(), all)) return i;
      name = nextName;
    }
    add(unfinished, all);
    return i;
  }

  /// Returns whether a value was clamped.
  HWY_INLINE bool addAny(std::size_t i, Words live) {
    AnyValues values{word(0)};
    add(hashed(i, named(i), values), live);
    return any(values.misfits, live);
  }

  HWY_INLINE void addTo(FrameSums& sums) const {
    sums.count += particles_.count;
    sums.position += hn::GetLane(hn::SumOfLanes(WordTag(), sums_.position));
    sums.shape += hn::GetLane(hn::SumOfLanes(WordTag(), sums_.shape));
    sums.color += hn::GetLane(hn::SumOfLanes(WordTag(), sums_.color));
  }

 private:
  static HWY_INLINE bool any(Words bits, Words live) {
    return !hn::AllTrue(WordTag(), hn::Eq(hn::And(bits, live), word(0)));
  }

  HWY_INLINE Floats steps(const Column& column, std::size_t i) const {
    return hn::Mul(hn::LoadU(FloatTag(), column.from(i)), hn::Set(FloatTag(), scale_));
  }

  HWY_INLINE Floats steps(Attribute attribute, std::size_t i) const {
    return steps(particles_[attribute], i);
  }

  /// The state after the emitter's and the particle's id.
  HWY_INLINE Words named(std::size_t i) const {
    return absorb(word(start_), hn::LoadU(WordTag(), particles_.ids + i));
  }

  /// They count only for a particle that is not square or not on its first tile. So a hash goes by the values
  /// alone, and a dump's columns may stand for emitters that have neither.
  template <typename Values>
  HWY_INLINE Words withHeightAndCell(Words shape, std::size_t i, Values& values) const {
    const Floats height = steps(particles_.heights(), i);
    const Floats cell = steps(particles_.cells(), i);
    const Words longer = values.absorbNumber(values.absorbNumber(shape, height), cell);
    const auto plain = hn::And(hn::Eq(height, steps(Attribute::Size, i)), hn::Eq(cell, hn::Zero(FloatTag())));
    return hn::IfThenElse(hn::RebindMask(WordTag(), plain), shape, longer);
  }

  /// The groups advance in turns, as each is one long chain of dependent multiplications.
  template <typename Values>
  HWY_INLINE Groups hashed(std::size_t i, Words name, Values& values) const {
    Words position = values.absorbNumber(name, steps(Attribute::X, i));
    Words shape = values.absorbNumber(name, steps(Attribute::Size, i));
    Words color = values.absorbColor(name, steps(Attribute::Red, i));
    color = values.absorbColor(color, steps(Attribute::Green, i));
    position = values.absorbNumber(position, steps(Attribute::Y, i));
    shape = values.absorbNumber(shape, steps(Attribute::Rotation, i));
    color = values.absorbColor(color, steps(Attribute::Blue, i));
    color = values.absorbColor(color, steps(Attribute::Alpha, i));
    if (particles_.height || particles_.cell) shape = withHeightAndCell(shape, i, values);
    position = flat_ ? hn::Mul(position, word(primeToThe(4)))
                     : values.absorbNumber(position, steps(Attribute::Z, i));
    return {position, shape, color};
  }

  HWY_INLINE void add(const Groups& groups, Words live) {
    sums_.position = hn::Add(sums_.position, hn::And(finish(groups.position), live));
    sums_.shape = hn::Add(sums_.shape, hn::And(finish(groups.shape), live));
    sums_.color = hn::Add(sums_.color, hn::And(finish(groups.color), live));
  }

  Groups sums_{word(0), word(0), word(0)};
  const ParticleView& particles_;
  std::uint32_t start_;
  float scale_;
  bool flat_;
};

HWY_INLINE Words firstLanes(std::size_t count) {
  return hn::VecFromMask(WordTag(), hn::FirstN(WordTag(), HWY_MIN(count, kWidth)));
}

void addParticlesKernel(const ParticleView& particles, std::uint32_t start, float scale,
                        FrameDigest& digest) {
  const std::size_t count = particles.count;
  LaneSums sums(particles, start, scale);
  std::size_t i = sums.addUsualRun();
  while (i < count && sums.addUsual(i, firstLanes(count - i))) i += kWidth;
  // One unusual value makes more likely, so the rest is not tried twice.
  bool clamped = false;
  for (; i < count; i += kWidth) clamped = sums.addAny(i, firstLanes(count - i)) || clamped;
  sums.addTo(digest.sums);
  digest.clamped = digest.clamped || clamped;
}

}  // namespace fx::hash::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::hash {

HWY_EXPORT(addParticlesKernel);

void addParticles(const ParticleView& particles, std::uint32_t start, float scale, FrameDigest& digest) {
  HWY_DYNAMIC_DISPATCH(addParticlesKernel)(particles, start, scale, digest);
}

}  // namespace fx::hash
#endif

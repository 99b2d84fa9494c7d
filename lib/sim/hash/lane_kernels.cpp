#include <array>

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

/// The second or third byte of each word. One shuffle does the work of a shift and a mask.
template <std::uint32_t kByte>
HWY_INLINE Words byteOf(Words value) {
#if !HWY_ARCH_X86 || HWY_TARGET > HWY_SSSE3
  return hn::And(hn::ShiftRight<8 * kByte>(value), word(0xFF));
#else
  constexpr std::uint32_t kFirst = 0x80808000 + kByte;
  alignas(16) static constexpr std::array<std::uint32_t, 4> kPlaces{kFirst, kFirst + 4, kFirst + 8,
                                                                    kFirst + 12};
  return hn::TableLookupBytesOr0(value, hn::LoadDup128(WordTag(), kPlaces.data()));
#endif
}

/// Continues FNV-1a over the four bytes of `value`, lowest first.
HWY_INLINE Words absorb(Words state, Words value) {
  const Words prime = word(kFnvPrime);
  state = hn::Mul(hn::Xor(state, hn::And(value, word(0xFF))), prime);
  state = hn::Mul(hn::Xor(state, byteOf<1>(value)), prime);
  state = hn::Mul(hn::Xor(state, byteOf<2>(value)), prime);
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
  HWY_INLINE Words absorbNumber(Words state, Floats value) {
    Floats steps = hn::Mul(value, hn::Set(FloatTag(), scale));
    const Floats most = hn::Set(FloatTag(), kMostSteps);
    const auto inRange = hn::Le(hn::Abs(steps), most);
    misfits = hn::Or(misfits, hn::BitCast(WordTag(), hn::VecFromMask(FloatTag(), hn::Not(inRange))));
    steps = hn::IfThenElse(inRange, steps, hn::CopySign(most, steps));
    return absorb(state, hn::BitCast(WordTag(), hn::NearestInt(steps)));
  }

  HWY_INLINE Words absorbColor(Words state, Floats value) { return absorbNumber(state, value); }

  float scale;
  /// Not zero in the lanes where a value was clamped, or NaN.
  Words misfits;
};

/// The same in fewer operations, for numbers within 2^22 steps and colours from 0 to 2^16 steps.
template <bool kDefaultSteps>
struct UsualValues {
  /// Adding 1.5 x 2^23 steps rounds to nearest, ties to even, and leaves the integer in the low bits of the
  /// sum. The default scale is a power of two, so there a value need not be multiplied by it first.
  static constexpr float kRounder = kDefaultSteps ? 12582912 / kDefaultScale : 12582912;
  static constexpr std::uint32_t kRounderBits = kDefaultSteps ? 0x46400000 : 0x4B400000;
  static_assert(kDefaultScale == 1024);

  HWY_INLINE Words biased(Floats value) const {
    if (!kDefaultSteps) value = hn::Mul(value, hn::Set(FloatTag(), scale));
    return hn::BitCast(WordTag(), hn::Add(value, hn::Set(FloatTag(), kRounder)));
  }

  HWY_INLINE Words absorbNumber(Words state, Floats value) {
    const Words bits = biased(value);
    numberBits = hn::Or(numberBits, hn::Xor(bits, word(kRounderBits)));
    return absorb(state, hn::Sub(bits, word(kRounderBits)));
  }

  /// The two high bytes are zero, and zero bytes only multiply.
  HWY_INLINE Words absorbColor(Words state, Floats color) {
    const Words value = hn::Xor(biased(color), word(kRounderBits));
    colorBits = hn::Or(colorBits, value);
    state = hn::Mul(hn::Xor(state, hn::And(value, word(0xFF))), word(kFnvPrime));
    return hn::Mul(hn::Xor(state, hn::ShiftRight<8>(value)), word(primeToThe(3)));
  }

  /// Not zero in the lanes where a value was not usual, so that the result is wrong.
  HWY_INLINE Words misfits() const {
    return hn::Or(hn::ShiftRight<23>(numberBits), hn::ShiftRight<16>(colorBits));
  }

  float scale;
  Words numberBits;
  Words colorBits;
};

HWY_INLINE Words firstLanes(std::size_t count) {
  return hn::VecFromMask(WordTag(), hn::FirstN(WordTag(), HWY_MIN(count, kWidth)));
}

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

  /// Adds the slots from `first` up to `end`, unless they hold an unusual value. One vector is finished and
  /// the next one named while a third is absorbed, so that the multipliers always have work.
  template <bool kDefaultSteps, bool kPlain>
  HWY_INLINE bool addUsual(std::size_t first, std::size_t end) {
    // The finaliser leaves 0 as it is, so this adds nothing.
    Groups unfinished{word(0), word(0), word(0)};
    Groups sums = sums_;
    UsualValues<kDefaultSteps> values{scale_, word(0), word(0)};
    Words name = named(first);
    std::size_t i = first;
    for (; i + kWidth < end; i += kWidth) {
      const Words nextName = named(i + kWidth);
      add(sums, unfinished, word(~0U));
      unfinished = hashed<kPlain>(i, name, values);
      name = nextName;
    }
    add(sums, unfinished, word(~0U));
    const Words live = firstLanes(end - i);
    UsualValues<kDefaultSteps> last{scale_, word(0), word(0)};
    add(sums, hashed<kPlain>(i, name, last), live);
    if (any(values.misfits(), word(~0U)) || any(last.misfits(), live)) return false;
    sums_ = sums;
    return true;
  }

  /// Whether it has neither z, heights nor cells, and a row for all the rest, as the particles of most plists
  /// do.
  HWY_INLINE bool isPlain() const {
    for (std::size_t a = 0; a < kAttributeCount; ++a) {
      if (a != static_cast<std::size_t>(Attribute::Z) && !particles_.columns[a].varies()) return false;
    }
    return flat_ && !particles_.height && !particles_.cell;
  }

  /// Returns whether a value was clamped.
  HWY_INLINE bool addAny(std::size_t i, Words live) {
    AnyValues values{scale_, word(0)};
    add(sums_, hashed<false>(i, named(i), values), live);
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

  /// The state after the emitter's and the particle's id.
  HWY_INLINE Words named(std::size_t i) const {
    return absorb(word(start_), hn::LoadU(WordTag(), particles_.ids + i));
  }

  /// They count only for a particle that is not square or not on its first tile. So a hash goes by the values
  /// alone, and a dump's columns may stand for emitters that have neither.
  template <typename Values>
  HWY_INLINE Words withHeightAndCell(Words shape, std::size_t i, Values& values) const {
    const auto at = [&](const Column& column) HWY_ATTR { return hn::LoadU(FloatTag(), column.from(i)); };
    const auto steps = [&](Floats value) HWY_ATTR { return hn::Mul(value, hn::Set(FloatTag(), scale_)); };
    const Floats height = at(particles_.heights());
    const Floats cell = at(particles_.cells());
    const Words longer = values.absorbNumber(values.absorbNumber(shape, height), cell);
    const auto plain = hn::And(hn::Eq(steps(height), steps(at(particles_[Attribute::Size]))),
                               hn::Eq(steps(cell), hn::Zero(FloatTag())));
    return hn::IfThenElse(hn::RebindMask(WordTag(), plain), shape, longer);
  }

  /// The groups advance in turns, as each is one long chain of dependent multiplications.
  template <bool kPlain, typename Values>
  HWY_INLINE Groups hashed(std::size_t i, Words name, Values& values) const {
    const auto at = [&](Attribute attribute) HWY_ATTR {
      const Column& column = particles_[attribute];
      return hn::LoadU(FloatTag(), kPlain ? column.from(0) + i : column.from(i));
    };
    Words position = values.absorbNumber(name, at(Attribute::X));
    Words shape = values.absorbNumber(name, at(Attribute::Size));
    Words color = values.absorbColor(name, at(Attribute::Red));
    color = values.absorbColor(color, at(Attribute::Green));
    position = values.absorbNumber(position, at(Attribute::Y));
    shape = values.absorbNumber(shape, at(Attribute::Rotation));
    color = values.absorbColor(color, at(Attribute::Blue));
    color = values.absorbColor(color, at(Attribute::Alpha));
    if (!kPlain && (particles_.height || particles_.cell)) shape = withHeightAndCell(shape, i, values);
    position = kPlain || flat_ ? hn::Mul(position, word(primeToThe(4)))
                               : values.absorbNumber(position, at(Attribute::Z));
    return {position, shape, color};
  }

  static HWY_INLINE void add(Groups& sums, const Groups& groups, Words live) {
    sums.position = hn::Add(sums.position, hn::And(finish(groups.position), live));
    sums.shape = hn::Add(sums.shape, hn::And(finish(groups.shape), live));
    sums.color = hn::Add(sums.color, hn::And(finish(groups.color), live));
  }

  Groups sums_{word(0), word(0), word(0)};
  const ParticleView& particles_;
  std::uint32_t start_;
  float scale_;
  bool flat_;
};

void addParticlesKernel(const ParticleView& particles, std::uint32_t start, float scale,
                        FrameDigest& digest) {
  const std::size_t count = particles.count;
  LaneSums sums(particles, start, scale);
  // Short enough that an unusual value wastes little.
  constexpr std::size_t kRun = 512;
  const bool isPlain = sums.isPlain();
  std::size_t i = 0;
  for (; i < count; i += kRun) {
    const std::size_t end = HWY_MIN(count, i + kRun);
    const bool isUsual = scale != kDefaultScale ? sums.addUsual<false, false>(i, end)
                         : isPlain              ? sums.addUsual<true, true>(i, end)
                                                : sums.addUsual<true, false>(i, end);
    if (!isUsual) break;
  }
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

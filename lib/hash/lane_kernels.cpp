#include <bit>

#include "hash/lanes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hash/lane_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fx::hash::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, kLanes>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using SignedTag = hn::RebindToSigned<FloatTag>;
using Words = hn::Vec<WordTag>;

constexpr std::size_t kWidth = hn::MaxLanes(FloatTag());
constexpr float kMostSteps = 0x1p30F;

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

/// The three sums of an emitter, lane by lane. Values are rarely out of range, so the first pass leaves out
/// the clamp and only watches for the need of it.
template <bool kClamp>
class LaneSums {
 public:
  HWY_INLINE LaneSums(const ParticleView& particles, std::uint32_t start, float scale)
      : particles_(particles),
        scale_(scale),
        flat_(!particles[Attribute::Z].varies() && particles[Attribute::Z][0] == 0) {
    std::size_t i = 0;
    for (; i + kWidth <= particles.count; i += kWidth) add(i, start, word(~0U));
    if (i < particles.count)
      add(i, start, hn::VecFromMask(WordTag(), hn::FirstN(WordTag(), particles.count - i)));
  }

  /// Also true for NaN, whose bits lie above every number's.
  HWY_INLINE bool outOfRange() const {
    const auto limit = hn::BitCast(SignedTag(), hn::Set(FloatTag(), kMostSteps));
    return !hn::AllFalse(SignedTag(), hn::Gt(largest_, limit));
  }

  HWY_INLINE void addTo(FrameSums& sums) const {
    sums.count += particles_.count;
    sums.position += hn::GetLane(hn::SumOfLanes(WordTag(), position_));
    sums.shape += hn::GetLane(hn::SumOfLanes(WordTag(), shape_));
    sums.color += hn::GetLane(hn::SumOfLanes(WordTag(), color_));
  }

 private:
  HWY_INLINE Words quantized(Attribute attribute, std::size_t i, Words live) {
    auto steps = hn::Mul(hn::LoadU(FloatTag(), particles_[attribute].from(i)), hn::Set(FloatTag(), scale_));
    const Words magnitude = hn::And(hn::BitCast(WordTag(), steps), hn::And(live, word(0x7FFFFFFF)));
    largest_ = hn::Max(largest_, hn::BitCast(SignedTag(), magnitude));
    if (kClamp) {
      const auto most = hn::Set(FloatTag(), kMostSteps);
      steps = hn::IfThenElse(hn::Le(hn::Abs(steps), most), steps, hn::CopySign(most, steps));
    }
    return hn::BitCast(WordTag(), hn::NearestInt(steps));
  }

  HWY_INLINE void add(std::size_t i, std::uint32_t start, Words live) {
    const Words named = absorb(word(start), hn::LoadU(WordTag(), particles_.ids + i));
    Words position = absorb(named, quantized(Attribute::X, i, live));
    Words shape = absorb(named, quantized(Attribute::Size, i, live));
    Words color = absorb(named, quantized(Attribute::Red, i, live));
    position = absorb(position, quantized(Attribute::Y, i, live));
    shape = absorb(shape, quantized(Attribute::Rotation, i, live));
    color = absorb(color, quantized(Attribute::Green, i, live));
    // Four zero bytes only multiply.
    position = flat_ ? hn::Mul(position, word(kFnvPrime * kFnvPrime * kFnvPrime * kFnvPrime))
                     : absorb(position, quantized(Attribute::Z, i, live));
    color = absorb(color, quantized(Attribute::Blue, i, live));
    color = absorb(color, quantized(Attribute::Alpha, i, live));
    position_ = hn::Add(position_, hn::And(finish(position), live));
    shape_ = hn::Add(shape_, hn::And(finish(shape), live));
    color_ = hn::Add(color_, hn::And(finish(color), live));
  }

  Words position_ = word(0);
  Words shape_ = word(0);
  Words color_ = word(0);
  hn::Vec<SignedTag> largest_ = hn::Zero(SignedTag());
  const ParticleView& particles_;
  float scale_;
  bool flat_;
};

void addParticlesKernel(const ParticleView& particles, std::uint32_t start, float scale,
                        FrameDigest& digest) {
  const LaneSums<false> sums(particles, start, scale);
  if (!sums.outOfRange()) return sums.addTo(digest.sums);
  digest.clamped = true;
  LaneSums<true>(particles, start, scale).addTo(digest.sums);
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

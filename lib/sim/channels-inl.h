// A pool's channels, for a vector of particles.
#if defined(FX_SIM_CHANNELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FX_SIM_CHANNELS_INL_H
#undef FX_SIM_CHANNELS_INL_H
#else
#define FX_SIM_CHANNELS_INL_H
#endif

#include "sim/built_in.h"
#include "sim/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

/// Three channels as one. Without depth, z reads as 0 and is never written.
template <bool kDepth>
class Axes {
 public:
  HWY_INLINE Axes(ChannelPool& particles, Channel x)
      : x_(particles.row(x)), y_(particles.row(x + 1)), z_(particles.row(x + 2)) {}

  HWY_INLINE Vectors at(std::size_t i) const {
    return {load(x_ + i), load(y_ + i), kDepth ? load(z_ + i) : splat(0)};
  }

  HWY_INLINE void set(std::size_t i, const Vectors& v) const {
    store(v.x, x_ + i);
    store(v.y, y_ + i);
    if (kDepth) store(v.z, z_ + i);
  }

 private:
  float* x_;
  float* y_;
  float* z_;
};

/// The share of its life that each particle has behind it.
class Ages {
 public:
  HWY_INLINE explicit Ages(ChannelPool& particles)
      : lifetimes_(particles.row(Channel::Lifetime)), remaining_(particles.row(Channel::Remaining)) {}

  HWY_INLINE Floats operator()(std::size_t i) const {
    const Floats lifetime = load(lifetimes_ + i);
    return hn::Div(hn::Sub(lifetime, load(remaining_ + i)), lifetime);
  }

 private:
  const float* lifetimes_;
  const float* remaining_;
};

/// Three channels that need not be stored.
HWY_INLINE Vectors vectorsAt(const ChannelPool& particles, Channel x, std::size_t i) {
  return {load(particles.column(x).from(i)), load(particles.column(x + 1).from(i)),
          load(particles.column(x + 2).from(i))};
}

/// A channel that is not stored stays as it is.
HWY_INLINE void setAt(ChannelPool& particles, Channel channel, std::size_t i, Floats values) {
  if (float* row = particles.row(channel)) store(values, row + i);
}

HWY_INLINE void setAt(ChannelPool& particles, Channel x, std::size_t i, const Vectors& values) {
  setAt(particles, x, i, values.x);
  setAt(particles, x + 1, i, values.y);
  setAt(particles, x + 2, i, values.z);
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

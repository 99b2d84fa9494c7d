#include <algorithm>

#include "sim/stages.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/emit_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

/// One vector of newborns. Lanes past the batch land in free slots or the padding.
class Litter {
 public:
  HWY_INLINE Litter(Particles& particles, const Plan& plan, const Births& births, std::size_t slot, Words ids)
      : draws_(births.streams, ids),
        particles_(particles),
        plan_(plan),
        center_(births.center),
        slot_(slot) {}

  HWY_INLINE void bear() {
    const Emitter& emitter = plan_.emitter;
    const Floats life = atLeast(draws_.of(emitter.life, Draw::Life), splat(0));
    const Floats lifetime = plan_.timing == Timing::Fixed ? hn::Mul(life, splat(kTicksPerSecond)) : life;
    set(Channel::Remaining, lifetime);
    set(Channel::Lifetime, lifetime);
    for (std::size_t axis = 0; axis < 3; ++axis) set(Channel::CenterX + axis, splat(center_[axis]));
    if (emitter.motion == Motion::Polar) {
      startCircling();
    } else {
      launch();
    }
    for (const Ramp& ramp : plan_.ramps) startRamp(ramp, life);
    if (emitter.motion == Motion::Cartesian && emitter.alignToLaunch) alignToLaunch();
  }

 private:
  HWY_INLINE void set(Channel channel, Floats values) {
    if (float* row = particles_.row(channel)) store(values, row + slot_);
  }

  HWY_INLINE Floats radians(const Random& degrees, Draw draw) {
    return hn::Mul(draws_.of(degrees, draw), splat(kRadiansPerDegree));
  }

  HWY_INLINE void launch() {
    const Emitter& emitter = plan_.emitter;
    Launch start = fromShape(draws_, emitter);
    if (emitter.angle) {
      const Turn turn = turnOf(radians(*emitter.angle, Draw::Angle));
      start.direction = {turn.cosine, turn.sine, splat(0)};
    }
    const Vectors velocity = scaled(start.direction, draws_.of(emitter.speed, Draw::Speed));
    set(Channel::X, hn::Add(splat(center_[0]), start.place.x));
    set(Channel::Y, hn::Add(splat(center_[1]), start.place.y));
    set(Channel::Z, hn::Add(splat(center_[2]), start.place.z));
    set(Channel::VelocityX, velocity.x);
    set(Channel::VelocityY, velocity.y);
    set(Channel::VelocityZ, velocity.z);
    set(Channel::Radial, draws_.of(emitter.forces.radial, Draw::Radial));
    set(Channel::Tangential, draws_.of(emitter.forces.tangential, Draw::Tangential));
  }

  HWY_INLINE void startCircling() {
    set(Channel::Z, splat(center_[2]));
    set(Channel::Angle, radians(plan_.emitter.angle.value_or(Random::range(0, 360)), Draw::Angle));
    set(Channel::AngularSpeed, radians(plan_.emitter.angularSpeed, Draw::AngularSpeed));
  }

  /// A life of 0 gives an infinite slope, but is removed before the slope is used.
  HWY_INLINE void startRamp(const Ramp& ramp, Floats life) {
    const Floats start = within(draws_.of(ramp.start, ramp.draw), ramp.floor, ramp.ceiling);
    set(ramp.channel, ramp.inBytes ? toByteLevels(hn::Mul(start, splat(255))) : start);
    if (!ramp.changes) return;
    const Floats end = within(draws_.of(ramp.end, ramp.draw + 1), ramp.floor, ramp.ceiling);
    set(slopeOf(ramp.channel), hn::Div(hn::Sub(end, start), life));
  }

  HWY_INLINE void alignToLaunch() {
    const Floats heading = angleOf(load(particles_.row(Channel::VelocityY) + slot_),
                                   load(particles_.row(Channel::VelocityX) + slot_));
    const Floats clockwise = hn::Mul(heading, splat(-57.29577951F));
    set(Channel::Rotation, clockwise);
    set(Channel::LaunchRotation, clockwise);
  }

  Draws draws_;
  Particles& particles_;
  const Plan& plan_;
  const Vec3& center_;
  std::size_t slot_;
};

HWY_INLINE Words idsFrom(std::uint32_t first) {
  return hn::Add(hn::Iota(WordTag(), 0), splatWord(first));
}

void emitKernel(Particles& particles, const Plan& plan, const Births& births) {
  Pool& pool = particles.pool();
  for (std::uint32_t born = 0; born < births.count; born += kWidth) {
    const std::size_t slot = pool.count() + born;
    const Words ids = idsFrom(births.firstId + born);
    hn::StoreU(ids, WordTag(), pool.ids() + slot);
    Litter(particles, plan, births, slot, ids).bear();
  }
  pool.setCount(pool.count() + births.count);
}

void drawUnitsKernel(const Streams& streams, std::uint32_t firstId, Draw draw, std::span<float> values) {
  const std::uint32_t skipped =
      streams.generator == Generator::Xorshift32 ? static_cast<std::uint32_t>(draw) : 0;
  for (std::size_t i = 0; i < values.size(); i += kWidth) {
    Draws draws(streams, idsFrom(firstId + static_cast<std::uint32_t>(i)));
    for (std::uint32_t n = 0; n < skipped; ++n) draws.unit(draw);
    std::array<float, kWidth> lanes{};
    store(draws.unit(draw), lanes.data());
    std::copy_n(lanes.begin(), std::min(kWidth, values.size() - i), &values[i]);
  }
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::sim {

HWY_EXPORT(emitKernel);
HWY_EXPORT(drawUnitsKernel);

void drawUnits(const Streams& streams, std::uint32_t firstId, Draw draw, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(drawUnitsKernel)(streams, firstId, draw, values);
}

void emit(Particles& particles, const Plan& plan, const Births& births) {
  HWY_DYNAMIC_DISPATCH(emitKernel)(particles, plan, births);
}

}  // namespace fx::sim
#endif

// Births, a vector of particles at a time: where each shape places a newborn and sends it, and what it draws.
// `xorshift32` hands out its numbers in sequence, so the order of the draws here is part of the hashes.
#include <algorithm>

#include "sim/built_in.h"
#include "sim/trig.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/emit_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/draws-inl.h"
#include "sim/trig-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

struct Launch {
  Vectors place;
  /// Of length 1.
  Vectors direction;
};

HWY_INLINE Turn anyTurn(Draws& draws, Draw draw) {
  return turnOf(hn::Mul(draws.unit(draw), splat(2 * kPi)));
}

/// Uniform over the part of the unit sphere where y is at least `lowest`.
HWY_INLINE Vectors aroundUp(Draws& draws, Floats lowest) {
  const Floats one = splat(1);
  const Floats y = hn::Sub(one, hn::Mul(draws.unit(Draw::Shape), hn::Sub(one, lowest)));
  const Floats across = hn::Sqrt(atLeast(hn::Sub(one, hn::Mul(y, y)), splat(0)));
  const Turn turn = anyTurn(draws, Draw::Shape + 1);
  return {hn::Mul(across, turn.cosine), y, hn::Mul(across, turn.sine)};
}

/// A distance from the centre that fills a ring's area evenly.
HWY_INLINE Floats distanceInRing(Draws& draws, float inner, float outer) {
  const Floats share = draws.unit(Draw::Shape + 2);
  return hn::Sqrt(timesPlus(share, splat(outer * outer - inner * inner), splat(inner * inner)));
}

HWY_INLINE Launch outward(const Vectors& direction, Floats distance) {
  return {scaled(direction, distance), direction};
}

HWY_INLINE Launch fromSphere(Draws& draws, float radius) {
  const Vectors direction = aroundUp(draws, splat(-1));
  // The largest of three uniform draws is distributed as the cube root of one.
  Floats share = draws.unit(Draw::Shape + 2);
  share = atLeast(share, draws.unit(Draw::Shape + 3));
  share = atLeast(share, draws.unit(Draw::Shape + 4));
  return outward(direction, hn::Mul(share, splat(radius)));
}

HWY_INLINE Launch fromCone(Draws& draws, float halfAngle, float radius) {
  const Floats zero = splat(0);
  const Vectors direction = aroundUp(draws, turnOf(splat(halfAngle * kRadiansPerDegree)).cosine);
  if (radius == 0) return {{zero, zero, zero}, direction};
  const Floats distance = distanceInRing(draws, 0, radius);
  const Turn turn = anyTurn(draws, Draw::Shape + 3);
  return {{hn::Mul(distance, turn.cosine), zero, hn::Mul(distance, turn.sine)}, direction};
}

HWY_INLINE Launch fromRing(Draws& draws, float inner, float outer) {
  const Turn turn = anyTurn(draws, Draw::Shape);
  return outward({turn.cosine, turn.sine, splat(0)}, distanceInRing(draws, inner, outer));
}

HWY_INLINE Launch fromSector(Draws& draws, float halfAngle, float radius) {
  const Turn turn = turnOf(hn::Mul(draws.signedUnit(Draw::Shape), splat(halfAngle * kRadiansPerDegree)));
  return outward({turn.sine, turn.cosine, splat(0)}, distanceInRing(draws, 0, radius));
}

HWY_INLINE Launch fromBox(Draws& draws, float halfX, float halfY, float halfZ) {
  const Floats x = draws.of(Random::spread(0, halfX), Draw::Shape);
  const Floats y = draws.of(Random::spread(0, halfY), Draw::Shape + 1);
  const Floats z = draws.of(Random::spread(0, halfZ), Draw::Shape + 2);
  return {{x, y, z}, {splat(0), splat(1), splat(0)}};
}

HWY_INLINE Launch fromShape(Draws& draws, const Emitter& emitter) {
  const auto [first, second, third] = emitter.shapeParams;
  switch (emitter.shape) {
    case Shape::Sphere:
      return fromSphere(draws, first);
    case Shape::Box:
      return fromBox(draws, first, second, third);
    case Shape::Cone:
      return fromCone(draws, first, second);
    case Shape::Circle:
      return fromRing(draws, 0, first);
    case Shape::Ring:
      return fromRing(draws, first, second);
    case Shape::Sector:
      return fromSector(draws, first, second);
    case Shape::Rectangle:
      return fromBox(draws, first, second, 0);
    case Shape::Patch: {
      const Launch launch = fromBox(draws, first, second, 0);
      const auto [x, y, z] = emitter.position;
      return {plus(launch.place, {splat(x), splat(y), splat(z)}), launch.direction};
    }
    case Shape::Point:
      break;
  }
  Launch launch = fromBox(draws, 0, 0, 0);
  if (!emitter.angle) launch.direction = aroundUp(draws, splat(-1));
  return launch;
}

/// One vector of newborns. Lanes past the batch land in free slots or the padding.
class Newborns {
 public:
  HWY_INLINE Newborns(ChannelPool& particles, const Plan& plan, const Births& births, std::size_t slot,
                      Words ids)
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
    if (plan_.stores(Channel::RemainingTail)) {
      const SplitDouble exact = SplitDouble::of(emitter.exactLife);
      set(Channel::Remaining, splat(exact.head));
      set(Channel::RemainingTail, splat(exact.tail));
    }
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
    if (ramp.steps == ColorSteps::Smooth) {
      set(ramp.channel, start);
    } else {
      const Floats level = toByteLevel(hn::Mul(start, splat(255)), ramp.steps);
      set(ramp.channel, hn::Div(level, splat(255)));
      set(levelOf(ramp.channel), level);
      set(levelOf(ramp.channel) + 1, splat(0));
    }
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
  ChannelPool& particles_;
  const Plan& plan_;
  const Vec3& center_;
  std::size_t slot_;
};

HWY_INLINE Words idsFrom(std::uint32_t first) {
  return hn::Add(hn::Iota(WordTag(), 0), splatWord(first));
}

void emitKernel(ChannelPool& particles, const Plan& plan, const Births& births) {
  Pool& pool = particles.pool();
  for (std::uint32_t born = 0; born < births.count; born += kWidth) {
    const std::size_t slot = pool.count() + born;
    const Words ids = idsFrom(births.firstId + born);
    hn::StoreU(ids, WordTag(), pool.ids() + slot);
    Newborns(particles, plan, births, slot, ids).bear();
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

void emit(ChannelPool& particles, const Plan& plan, const Births& births) {
  HWY_DYNAMIC_DISPATCH(emitKernel)(particles, plan, births);
}

}  // namespace fx::sim
#endif

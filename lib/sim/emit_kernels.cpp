// Births, a vector of particles at a time: what a newborn draws, and what it starts with.
// `xorshift32` hands out its numbers in sequence, so the order of the draws here is part of the hashes.
#include <algorithm>

#include "sim/built_in.h"
#include "sim/modules.h"
#include "sim/origins.h"
#include "sim/trig.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/emit_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/channels-inl.h"
#include "sim/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

/// One vector of newborns. Lanes past the batch land in free slots or the padding. With `kModules` there are
/// factors and origins, from lane `index` on.
template <bool kModules>
class Newborns {
 public:
  HWY_INLINE Newborns(ChannelPool& particles, const Plan& plan, const Births& births,
                      const BirthFactors* factors, std::size_t index, Words keys)
      : draws_(kModules ? namedDraws(births.streams) : births.streams, keys),
        particles_(particles),
        plan_(plan),
        births_(births),
        factors_(factors),
        index_(index),
        slot_(particles.pool().count() + index) {}

  HWY_INLINE void bear() {
    const Emitter& emitter = plan_.emitter;
    Floats life = atLeast(drawn(emitter.life, Draw::Life, BirthFactor::Life), splat(0));
    if (kModules) life = hn::Add(life, splat(static_cast<float>(births_.extraLife)));
    const Floats lifetime = plan_.timing == Timing::Fixed ? hn::Mul(life, splat(kTicksPerSecond)) : life;
    set(Channel::Remaining, lifetime);
    set(Channel::Lifetime, lifetime);
    if (plan_.stores(Channel::RemainingTail)) {
      const SplitDouble exact = SplitDouble::of(kModules ? factors_->exactLife : emitter.exactLife);
      set(Channel::Remaining, splat(exact.head));
      set(Channel::RemainingTail, splat(exact.tail));
    }
    if (kModules) clearModuleRows();
    if (emitter.motion == Motion::Polar) {
      startCircling();
    } else {
      launch();
    }
    for (const Ramp& ramp : plan_.ramps) startRamp(ramp, life);
    if (emitter.motion == Motion::Cartesian && emitter.alignToLaunch) alignToLaunch();
    if (kModules && plan_.modules->bornWithinStep) waitForBirth();
  }

 private:
  HWY_INLINE void set(Channel channel, Floats values) { setAt(particles_, channel, slot_, values); }
  HWY_INLINE void set(Channel x, const Vectors& values) { setAt(particles_, x, slot_, values); }
  HWY_INLINE Floats get(Channel channel) const { return load(particles_.column(channel).from(slot_)); }
  HWY_INLINE Floats own(const Chunk& values) const { return load(&values[index_]); }

  HWY_INLINE Vectors own(const std::array<Chunk, 3>& axes) const {
    return {own(axes[0]), own(axes[1]), own(axes[2])};
  }

  HWY_INLINE Floats drawn(const Random& random, Draw draw, BirthFactor factor) {
    if (!kModules || factor == BirthFactor::None) return draws_.of(random, draw);
    const Floats value = draws_.of(random, traitsOf(plan_.timing).hasCreator3dHabits ? Draw::Start : draw);
    return hn::Mul(value, own((*factors_)[factor]));
  }

  HWY_INLINE Floats radians(const Random& degrees, Draw draw) {
    return hn::Mul(draws_.of(degrees, draw), splat(kRadiansPerDegree));
  }

  /// A particle that dies before its first step still bears children, so no row may keep what its slot held.
  HWY_INLINE void clearModuleRows() {
    for (const Channel channel : {Channel::Size, Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha,
                                  Channel::LaunchRotation, Channel::Travelled, Channel::Hit})
      set(channel, splat(0));
    set(Channel::HeadingX, splat(Vec3{}));
    set(Channel::Key, hn::BitCast(FloatTag(), loadWords(&births_.origins->keys[index_])));
    set(Channel::ParentId, hn::BitCast(FloatTag(), loadWords(&births_.origins->parentIds[index_])));
  }

  HWY_INLINE Launch fromShape() {
    const Emitter& emitter = plan_.emitter;
    if constexpr (!kModules) return fromPlainShape(draws_, emitter);
    const Modules& modules = *plan_.modules;
    Launch start;
    if (modules.shapeRule == ShapeRule::Plain) {
      start = fromPlainShape(draws_, emitter);
    } else {
      const ShapeDetail& detail = emitter.shapeDetail;
      Floats degrees = detail.arcMode == ArcMode::Random
                           ? hn::Mul(draws_.unit(Draw::ShapeDetail), splat(detail.arc))
                           : own(births_.origins->arcPlaces);
      if (emitter.shape == Shape::Sector)
        degrees = draws_.of(Random::spread(90, emitter.shapeParams[0]), Draw::ShapeDetail);
      const Turn turn = turnOf(hn::Mul(degrees, splat(kRadiansPerDegree)));
      start = modules.shapeRule == ShapeRule::Refined ? fromRefinedShape(draws_, emitter, turn)
                                                      : fromCreatorShape(draws_, emitter, turn);
    }
    if (!modules.shapeTurn) return start;
    return transformed(draws_, start, emitter, *modules.shapeTurn, modules.shapeRule == ShapeRule::Creator3d);
  }

  HWY_INLINE Vectors aimed(const Vectors& way) const {
    const Turn turn = turnOf(splat(births_.aim));
    return {hn::Sub(hn::Mul(way.x, turn.cosine), hn::Mul(way.y, turn.sine)),
            hn::Add(hn::Mul(way.x, turn.sine), hn::Mul(way.y, turn.cosine)), way.z};
  }

  HWY_INLINE void launch() {
    const Emitter& emitter = plan_.emitter;
    Launch start = fromShape();
    if (emitter.shape == Shape::Patch) start.place = plus(start.place, splat(emitter.position));
    if (emitter.angle) {
      const Turn turn = turnOf(radians(*emitter.angle, Draw::Angle));
      start.direction = {turn.cosine, turn.sine, splat(0)};
    }
    if (births_.aim != 0) start = {aimed(start.place), aimed(start.direction)};
    Vectors place = plus(splat(births_.center), start.place);
    Vectors velocity = scaled(start.direction, drawn(emitter.speed, Draw::Speed, BirthFactor::Speed));
    if (kModules) {
      place = plus(place, own(births_.origins->places));
      velocity = plus(velocity, scaled(own(births_.origins->velocities), splat(emitter.inheritVelocity)));
      set(Channel::HeadingX, velocity);
    }
    set(Channel::CenterX, splat(births_.center));
    set(Channel::X, place);
    set(Channel::VelocityX, velocity);
    set(Channel::Radial, draws_.of(emitter.forces.radial, Draw::Radial));
    set(Channel::Tangential, draws_.of(emitter.forces.tangential, Draw::Tangential));
  }

  HWY_INLINE void startCircling() {
    Vectors center = splat(births_.center);
    if (kModules) center = plus(center, own(births_.origins->places));
    set(Channel::CenterX, center);
    set(Channel::X, center);
    const Floats angle = radians(plan_.emitter.angle.value_or(Random::range(0, 360)), Draw::Angle);
    // A flip mirrors the circle.
    const float aim = plan_.emitter.flip < 0 ? -births_.aim : births_.aim;
    set(Channel::Angle, aim == 0 ? angle : hn::Add(angle, splat(aim)));
    set(Channel::AngularSpeed, radians(plan_.emitter.angularSpeed, Draw::AngularSpeed));
  }

  /// Winds a particle back to the start of the step, so that the whole step brings it to its true age.
  HWY_INLINE void waitForBirth() {
    const Emitter& emitter = plan_.emitter;
    const Floats dt = splat(static_cast<float>(births_.seconds));
    const Floats share = own(births_.origins->moments);
    const Floats time = hn::Neg(hn::Mul(share, dt));
    set(Channel::Remaining,
        hn::Sub(get(Channel::Remaining), plan_.timing == Timing::Fixed ? hn::Neg(share) : time));
    for (const Ramp& ramp : plan_.ramps) {
      if (ramp.changes && ramp.steps == ColorSteps::Smooth)
        set(ramp.channel, timesPlus(get(slopeOf(ramp.channel)), time, get(ramp.channel)));
    }
    set(Channel::Angle, timesPlus(get(Channel::AngularSpeed), time, get(Channel::Angle)));
    if (emitter.motion == Motion::Polar) return;
    // Steps of semi-implicit Euler lie on the parabola v t + g t (t + dt) / 2.
    const Vectors gravity = splat(emitter.forces.gravity);
    const Vectors velocity = vectorsAt(particles_, Channel::VelocityX, slot_);
    const Vectors mean = plus(velocity, scaled(gravity, hn::Mul(hn::Add(time, dt), splat(0.5F))));
    const Vectors whole = plus(scaled(mean, splat(plan_.modules->firstPace)), splat(emitter.forces.wind));
    set(Channel::X, plus(vectorsAt(particles_, Channel::X, slot_), scaled(whole, time)));
    set(Channel::VelocityX, plus(velocity, scaled(gravity, time)));
  }

  /// A life of 0 gives an infinite slope, but is removed before the slope is used.
  HWY_INLINE void startRamp(const Ramp& ramp, Floats life) {
    const Floats start = within(drawn(ramp.start, ramp.draw, ramp.factor), ramp.floor, ramp.ceiling);
    if (ramp.steps == ColorSteps::Smooth) {
      set(ramp.channel, start);
    } else {
      const Floats level = toByteLevel(hn::Mul(start, splat(255)), ramp.steps);
      set(ramp.channel, hn::Div(level, splat(255)));
      set(levelOf(ramp.channel), level);
      set(levelOf(ramp.channel) + 1, splat(0));
    }
    if (!ramp.changes) return;
    const Floats end = within(drawn(ramp.end, ramp.draw + 1, ramp.factor), ramp.floor, ramp.ceiling);
    set(slopeOf(ramp.channel), hn::Div(hn::Sub(end, start), life));
  }

  HWY_INLINE void alignToLaunch() {
    const Floats heading = angleOf(get(Channel::VelocityY), get(Channel::VelocityX));
    const Floats clockwise = hn::Mul(heading, splat(-57.29577951F));
    set(Channel::Rotation, clockwise);
    set(Channel::LaunchRotation, clockwise);
  }

  Draws draws_;
  ChannelPool& particles_;
  const Plan& plan_;
  const Births& births_;
  const BirthFactors* factors_;
  std::size_t index_;
  std::size_t slot_;
};

HWY_INLINE Words idsFrom(std::uint32_t first) {
  return hn::Add(hn::Iota(WordTag(), 0), splatWord(first));
}

template <bool kModules>
HWY_INLINE void emitAll(ChannelPool& particles, const Plan& plan, const Births& births,
                        const BirthFactors* factors) {
  Pool& pool = particles.pool();
  for (std::uint32_t born = 0; born < births.count; born += kWidth) {
    const Words ids = idsFrom(births.firstId + born);
    hn::StoreU(ids, WordTag(), pool.ids() + pool.count() + born);
    const Words keys = kModules ? loadWords(&births.origins->keys[born]) : ids;
    Newborns<kModules>(particles, plan, births, factors, born, keys).bear();
  }
  pool.setCount(pool.count() + births.count);
}

void emitKernel(ChannelPool& particles, const Plan& plan, const Births& births) {
  emitAll<false>(particles, plan, births, nullptr);
}

/// As `waitForBirth`, for what moves and turns newborns over their life. They lie from `first` on.
void windModulesBack(ChannelPool& particles, const Modules& modules, const Births& births,
                     std::size_t first) {
  const Chunk ages{};
  const auto windBack = [&](const std::optional<Varying>& speed, Channel channel, float factor) HWY_ATTR {
    if (!speed) return;
    Chunk speeds;
    evaluate(*speed, {births.count, ages.data(), births.origins->keys.data(), births.streams}, &speeds);
    const Floats step = splat(-factor * static_cast<float>(births.seconds));
    for (std::size_t i = 0; i < births.count; i += kWidth) {
      const Floats time = hn::Mul(load(&births.origins->moments[i]), step);
      setAt(particles, channel, first + i,
            timesPlus(load(&speeds[i]), time, load(particles.column(channel).from(first + i))));
    }
  };
  for (std::size_t axis = 0; axis < 3; ++axis)
    windBack(modules.velocity[axis], Channel::X + axis, modules.firstPace);
  const bool turnsBeside = particles.row(Channel::LaunchRotation) != nullptr;
  windBack(modules.spin, turnsBeside ? Channel::LaunchRotation : Channel::Rotation, 1);
}

void emitWithModulesKernel(ChannelPool& particles, const Plan& plan, const Births& births) {
  const Emitter& emitter = plan.emitter;
  const Origins& origins = *births.origins;
  Chunk times;
  BirthFactors factors;
  for (std::size_t i = 0; i < births.count; i += kWidth) {
    store(splat(static_cast<float>(births.loopShare)), &times[i]);
    for (Chunk& chunk : factors.chunks) store(splat(1), &chunk[i]);
  }
  const Readers readers{births.count, times.data(), origins.keys.data(), births.streams};
  for (std::size_t f = 0; f < plan.modules->overLoop.size(); ++f) {
    if (const auto& factor = plan.modules->overLoop[f]) evaluate(*factor, readers, &factors.chunks[f]);
  }
  const auto inherit = [&](BirthFactor factor, std::size_t offset, const Chunk& parents) HWY_ATTR {
    Chunk& values = factors.chunks[static_cast<std::size_t>(factor) + offset];
    for (std::size_t i = 0; i < births.count; i += kWidth)
      store(hn::Mul(load(&values[i]), load(&parents[i])), &values[i]);
  };
  for (std::size_t c = 0; c < 2 && emitter.descent.inheritSize; ++c)
    inherit(BirthFactor::Size, c, origins.sizes);
  for (std::size_t c = 0; c < 4 && emitter.descent.inheritColor; ++c)
    inherit(BirthFactor::Red, c, origins.colors[c]);
  const std::optional<Curve>& life = emitter.overLoop.life;
  factors.exactLife =
      emitter.exactLife * (life ? std::max(0.0, valueAt(*life, births.loopShare)) : 1) + births.extraLife;
  emitAll<true>(particles, plan, births, &factors);
  if (plan.modules->bornWithinStep)
    windModulesBack(particles, *plan.modules, births, particles.pool().count() - births.count);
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
HWY_EXPORT(emitWithModulesKernel);
HWY_EXPORT(drawUnitsKernel);

void drawUnits(const Streams& streams, std::uint32_t firstId, Draw draw, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(drawUnitsKernel)(streams, firstId, draw, values);
}

void emit(ChannelPool& particles, const Plan& plan, const Births& births) {
  if (plan.modules) return HWY_DYNAMIC_DISPATCH(emitWithModulesKernel)(particles, plan, births);
  HWY_DYNAMIC_DISPATCH(emitKernel)(particles, plan, births);
}

}  // namespace fx::sim
#endif

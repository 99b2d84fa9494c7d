// The passes of `Modules` in a step, but for the noise.
#include <algorithm>
#include <limits>

#include "sim/modules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/module_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/channels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

/// A run of a pool's particles, and the values that they read.
class PoolChunk {
 public:
  HWY_INLINE PoolChunk(ChannelPool& particles, const Step& step, std::size_t slot)
      : first(slot), count(std::min<std::size_t>(kChunk, particles.pool().count() - slot)) {
    for (std::size_t i = 0; i < count; i += kWidth) {
      const Floats age = Ages(particles)(first + i);
      store(atMost(hn::IfThenElseZero(hn::Gt(age, splat(0)), age), splat(1)), &ages_[i]);
    }
    readers_ = {count, ages_.data(), particles.keys() + first, step.streams, step.now};
  }

  void read(const Varying& varying, Chunk* values) const { evaluate(varying, readers_, values); }

  void read(const std::optional<Varying>& varying, Chunk& values, float otherwise) const {
    if (varying) return read(*varying, &values);
    for (std::size_t i = 0; i < count; i += kWidth) store(splat(otherwise), &values[i]);
  }

  void read(const std::array<std::optional<Varying>, 3>& axes, std::array<Chunk, 3>& values,
            float otherwise) const {
    for (std::size_t axis = 0; axis < 3; ++axis) read(axes[axis], values[axis], otherwise);
  }

  const std::size_t first;
  const std::size_t count;

 private:
  Chunk ages_;
  Readers readers_;
};

HWY_INLINE Vectors vectorsAt(const std::array<Chunk, 3>& axes, std::size_t i) {
  return {load(&axes[0][i]), load(&axes[1][i]), load(&axes[2][i])};
}

HWY_INLINE bool hasAny(const std::array<std::optional<Varying>, 3>& axes) {
  return axes[0] || axes[1] || axes[2];
}

void followRandomCurve(ChannelPool& particles, const PoolChunk& chunk, const RandomCurveUse& use) {
  std::array<Chunk, 4> values;
  chunk.read(use.curve, values.data());
  for (std::size_t c = 0; c < use.curve.components; ++c) {
    const Channel channel = use.channel + 2 * c;
    // The pace has no factor for each particle: its curve is scaled already.
    const bool isScaled = channel != Channel::Pace;
    for (std::size_t i = 0; i < chunk.count; i += kWidth) {
      Floats value = load(&values[c][i]);
      if (isScaled) value = hn::Mul(value, load(particles.column(slopeOf(channel)).from(chunk.first + i)));
      value = use.curve.inBytes ? roundedToByte(value) : atLeast(value, splat(use.floor));
      setAt(particles, channel, chunk.first + i, value);
    }
  }
}

/// A curve writes the rotation anew in each step, so the turn then adds up beside it.
void spin(ChannelPool& particles, const PoolChunk& chunk, const Varying& speed, float dt) {
  Chunk speeds;
  chunk.read(speed, &speeds);
  float* beside = particles.row(Channel::LaunchRotation);
  float* turns = (beside != nullptr ? beside : particles.row(Channel::Rotation)) + chunk.first;
  for (std::size_t i = 0; i < chunk.count; i += kWidth)
    store(timesPlus(load(&speeds[i]), splat(dt), load(turns + i)), turns + i);
}

void push(ChannelPool& particles, const PoolChunk& chunk, const Modules& modules, float dt) {
  Chunk weights;
  std::array<Chunk, 3> forces;
  chunk.read(modules.gravityScale, weights, 0);
  chunk.read(modules.force, forces, 0);
  for (std::size_t i = 0; i < chunk.count; i += kWidth) {
    const Vectors force = plus(scaled(splat(modules.gravity), load(&weights[i])), vectorsAt(forces, i));
    const Vectors velocity = vectorsAt(particles, Channel::VelocityX, chunk.first + i);
    setAt(particles, Channel::VelocityX, chunk.first + i, plus(velocity, scaled(force, splat(dt))));
  }
}

void runModulesBeforeMotionKernel(ChannelPool& particles, const Plan& plan, const Step& step) {
  const Modules& modules = *plan.modules;
  const auto dt = static_cast<float>(step.seconds);
  const std::size_t count = particles.pool().count();
  const bool pushes = modules.gravityScale || hasAny(modules.force);
  for (std::size_t first = 0; first < count && (pushes || modules.spin || !modules.curves.empty());
       first += kChunk) {
    const PoolChunk chunk(particles, step, first);
    for (const RandomCurveUse& use : modules.curves) followRandomCurve(particles, chunk, use);
    if (modules.spin) spin(particles, chunk, *modules.spin, dt);
    if (pushes) push(particles, chunk, modules, dt);
  }
  // Creator's noise trembles, and its quads do not turn with it.
  const bool isNoisy = plan.emitter.noise.isOn() && plan.emitter.motion == Motion::Cartesian;
  const bool trembles = traitsOf(plan.timing).hasCreator3dHabits;
  if (isNoisy && trembles) addNoise(particles, plan, step);
  // Until the motion is over, the heading's rows hold where the step began.
  for (std::size_t i = 0; i < count && plan.stores(Channel::HeadingX); i += kWidth) {
    setAt(particles, Channel::HeadingX, i, vectorsAt(particles, Channel::X, i));
    setAt(particles, Channel::Hit, i, hn::Abs(load(particles.column(Channel::Hit).from(i))));
  }
  if (isNoisy && !trembles) addNoise(particles, plan, step);
}

/// The share that is left of a speed.
HWY_INLINE Floats keptUnder(Floats limit, Floats speed, float damping) {
  const Choice isOver = hn::And(hn::Gt(speed, limit), hn::Gt(speed, splat(0)));
  return hn::IfThenElse(isOver, atLeast(hn::Div(limit, speed), splat(1 - damping)), splat(1));
}

void steerAndMoveKernel(ChannelPool& particles, const Plan& plan, const Step& step) {
  constexpr float kNoLimit = std::numeric_limits<float>::infinity();
  const Modules& modules = *plan.modules;
  const Steering& steering = plan.emitter.steering;
  const Floats dt = splat(static_cast<float>(step.seconds));
  const bool limitsAxes = hasAny(modules.axisLimit);
  // Creator limits the whole of a step's velocity, and then keeps that as the particle's own.
  const bool compounds = steering.limits() && traitsOf(plan.timing).hasCreator3dHabits;
  std::array<Chunk, 3> added;
  std::array<Chunk, 3> axisLimits;
  Chunk limits;
  for (std::size_t first = 0; first < particles.pool().count(); first += kChunk) {
    const PoolChunk chunk(particles, step, first);
    chunk.read(modules.velocity, added, 0);
    if (limitsAxes) chunk.read(modules.axisLimit, axisLimits, kNoLimit);
    if (modules.speedLimit) chunk.read(*modules.speedLimit, &limits);
    for (std::size_t i = 0; i < chunk.count; i += kWidth) {
      const Floats pace = load(particles.column(Channel::Pace).from(first + i));
      Vectors own = vectorsAt(particles, Channel::VelocityX, first + i);
      if (compounds) own = scaled(plus(own, vectorsAt(added, i)), pace);
      if (limitsAxes) {
        const Vectors most = vectorsAt(axisLimits, i);
        own = {hn::Mul(own.x, keptUnder(most.x, hn::Abs(own.x), steering.damping)),
               hn::Mul(own.y, keptUnder(most.y, hn::Abs(own.y), steering.damping)),
               hn::Mul(own.z, keptUnder(most.z, hn::Abs(own.z), steering.damping))};
      }
      if (modules.speedLimit) own = scaled(own, keptUnder(load(&limits[i]), lengthOf(own), steering.damping));
      setAt(particles, Channel::VelocityX, first + i, own);
      const Vectors whole = compounds ? own : scaled(plus(own, vectorsAt(added, i)), pace);
      setAt(particles, Channel::X, first + i,
            plus(vectorsAt(particles, Channel::X, first + i), scaled(whole, dt)));
    }
  }
}

/// A particle under polar motion has no place before its first step, so it gets the circle's tangent.
HWY_INLINE Vectors withFirstTangent(ChannelPool& particles, const Plan& plan, std::size_t i, float dt,
                                    const Vectors& heading) {
  const Floats age =
      hn::Sub(load(particles.row(Channel::Lifetime) + i), load(particles.row(Channel::Remaining) + i));
  const Vectors spoke = minus(vectorsAt(particles, Channel::X, i), vectorsAt(particles, Channel::CenterX, i));
  const Floats speed = hn::Mul(load(particles.column(Channel::AngularSpeed).from(i)),
                               splat(plan.emitter.flip < 0 ? -1.0F : 1.0F));
  return chosen(hn::Le(age, splat(1.001F * (plan.timing == Timing::Fixed ? 1 : dt))),
                scaled({hn::Neg(spoke.y), spoke.x, splat(0)}, speed), heading);
}

void findHeadings(ChannelPool& particles, const Plan& plan, float dt) {
  const Floats perSecond = splat(dt > 1e-30F ? 1 / dt : 0);
  for (std::size_t i = 0; i < particles.pool().count(); i += kWidth) {
    Vectors heading = scaled(
        minus(vectorsAt(particles, Channel::X, i), vectorsAt(particles, Channel::HeadingX, i)), perSecond);
    if (!plan.stores(Channel::HeadingZ)) heading.z = splat(0);
    if (plan.emitter.motion == Motion::Polar) heading = withFirstTangent(particles, plan, i, dt, heading);
    setAt(particles, Channel::HeadingX, i, heading);
    if (!plan.stores(Channel::Travelled)) continue;
    const Floats before = load(particles.row(Channel::Travelled) + i);
    setAt(particles, Channel::TravelledBefore, i, before);
    setAt(particles, Channel::Travelled, i, timesPlus(lengthOf(heading), splat(dt), before));
  }
}

/// A whole number from 0 to below `count`.
HWY_INLINE Floats wrapped(Floats value, std::uint32_t count) {
  constexpr float kLargestExact = 4e6F;
  const Floats whole = floorOf(within(value, -kLargestExact, kLargestExact));
  const Floats size = splat(static_cast<float>(count));
  return hn::Sub(whole, hn::Mul(floorOf(hn::Div(whole, size)), size));
}

void pickCells(ChannelPool& particles, const PoolChunk& chunk, const Modules& modules, const Look& look) {
  Chunk cells;
  Chunk offsets;
  Chunk rows;
  chunk.read(modules.cell, cells, 0);
  chunk.read(modules.cellOffset, offsets, 0);
  chunk.read(modules.cellRow, rows, 0);
  for (std::size_t i = 0; i < chunk.count; i += kWidth) {
    const Floats cell = wrapped(hn::Add(load(&cells[i]), load(&offsets[i])),
                                modules.cellRow ? look.tileColumns : look.tiles());
    const Floats row = wrapped(load(&rows[i]), look.tileRows);
    setAt(particles, Channel::Cell, chunk.first + i,
          timesPlus(row, splat(static_cast<float>(look.tileColumns)), cell));
  }
}

void runModulesAfterMotionKernel(ChannelPool& particles, const Plan& plan, const Step& step) {
  if (plan.stores(Channel::HeadingX)) findHeadings(particles, plan, static_cast<float>(step.seconds));
  for (std::size_t first = 0; first < particles.pool().count() && plan.modules->cell; first += kChunk)
    pickCells(particles, PoolChunk(particles, step, first), *plan.modules, plan.emitter.look);
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::sim {

HWY_EXPORT(runModulesBeforeMotionKernel);
HWY_EXPORT(steerAndMoveKernel);
HWY_EXPORT(runModulesAfterMotionKernel);

void runModulesBeforeMotion(ChannelPool& particles, const Plan& plan, const Step& step) {
  HWY_DYNAMIC_DISPATCH(runModulesBeforeMotionKernel)(particles, plan, step);
}

void steerAndMove(ChannelPool& particles, const Plan& plan, const Step& step) {
  HWY_DYNAMIC_DISPATCH(steerAndMoveKernel)(particles, plan, step);
}

void runModulesAfterMotion(ChannelPool& particles, const Plan& plan, const Step& step) {
  HWY_DYNAMIC_DISPATCH(runModulesAfterMotionKernel)(particles, plan, step);
}

}  // namespace fx::sim
#endif

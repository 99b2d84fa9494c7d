// One step of the built-in motion, as passes over whole channels: the passes that move particles, those of
// ramps and curves, then the step that orders them. A pass runs over the first `count` slots, rounded up to
// whole vectors.
#include <algorithm>
#include <array>

#include "sim/built_in.h"
#include "sim/modules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/update_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/channels-inl.h"
#include "sim/curve_sample-inl.h"
#include "sim/trig-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

/// Cartesian motion, compiled once for the plane and once for space.
template <bool kDepth>
class CartesianMotion {
 public:
  HWY_INLINE CartesianMotion(ChannelPool& particles, std::size_t count, float dt)
      : particles_(particles),
        position_(particles, Channel::X),
        velocity_(particles, Channel::VelocityX),
        centerX_(particles.column(Channel::CenterX)),
        centerY_(particles.column(Channel::CenterY)),
        centerZ_(particles.column(Channel::CenterZ)),
        count_(count),
        dt_(dt) {}

  HWY_INLINE void attract(const Attractor& attractor) const {
    for (std::size_t i = 0; i < count_; i += kWidth) {
      const Vectors toward = minus(splat(attractor.position), fromCenter(i));
      const Floats distance = hn::Sqrt(squaredLength(toward));
      Floats pull = splat(attractor.strength * dt_);
      if (attractor.radius > 0) {
        pull =
            hn::Mul(pull, atLeast(hn::Sub(splat(1), hn::Div(distance, splat(attractor.radius))), splat(0)));
      }
      const Floats factor = hn::IfThenElseZero(hn::Gt(distance, splat(0)), hn::Div(pull, distance));
      velocity_.set(i, plus(velocity_.at(i), scaled(toward, factor)));
    }
  }

  HWY_INLINE void slowDown(float drag) const {
    const Floats kept = atLeast(splat(1 - drag * dt_), splat(0));
    for (std::size_t i = 0; i < count_; i += kWidth) {
      velocity_.set(i, scaled(velocity_.at(i), kept));
    }
  }

  /// Semi-implicit Euler: the velocity first, then the position with the new velocity.
  template <bool kOrbits>
  HWY_INLINE void accelerateAndMove(const Plan& plan) const {
    const Column radial = particles_.column(Channel::Radial);
    const Column tangential = particles_.column(Channel::Tangential);
    // Steering moves them itself.
    const Column pace = plan.steers ? Column() : particles_.column(Channel::Pace);
    const Vectors gravity = splat(plan.emitter.forces.gravity);
    // Cocos2d-x finds no direction at a distance of exactly 1; otherwise this repeats the test for 0.
    const Floats blindSpot = splat(traitsOf(plan.timing).hasCocos2dxDefects ? 1.0F : 0.0F);
    const Floats dt = splat(dt_);
    const auto nearnessAt = [&](std::size_t i) HWY_ATTR {
      const Floats square = squaredLength(fromCenter(i));
      const Choice aimless = hn::Or(hn::Eq(square, splat(0)), hn::Eq(square, blindSpot));
      return hn::IfThenZeroElse(aimless, hn::Div(splat(1), hn::Sqrt(square)));
    };
    // The root and the quotient take long, so they start a vector early. A pool's padding has room for that.
    Floats nextNearness = kOrbits ? nearnessAt(0) : splat(0);
    for (std::size_t i = 0; i < count_; i += kWidth) {
      Vectors acceleration = gravity;
      if (kOrbits) {
        const Floats nearness = nextNearness;
        nextNearness = nearnessAt(i + kWidth);
        const Vectors away = scaled(fromCenter(i), nearness);
        const Floats sideways = load(tangential.from(i));
        Vectors orbit = scaled(away, load(radial.from(i)));
        orbit.x = hn::Sub(orbit.x, hn::Mul(away.y, sideways));
        orbit.y = hn::Add(orbit.y, hn::Mul(away.x, sideways));
        acceleration = plus(orbit, gravity);
      }
      const Vectors velocity = plus(velocity_.at(i), scaled(acceleration, dt));
      velocity_.set(i, velocity);
      position_.set(i, plus(position_.at(i), scaled(scaled(velocity, dt), load(pace.from(i)))));
    }
  }

  HWY_INLINE void drift(const Vec3& wind) const {
    const Vectors way = scaled(splat(wind), splat(dt_));
    for (std::size_t i = 0; i < count_; i += kWidth) position_.set(i, plus(position_.at(i), way));
  }

  /// Marks the particles that are about to bounce, and ends those that the plane kills. One that passed the
  /// plane in the step before too is lying on it, and makes no hit however hard it is pressed in. `bit` is
  /// the plane's in `Channel::Hit`.
  HWY_INLINE void markHits(const Plane& plane, float bit) const {
    const Vectors normal = splat(plane.normal);
    for (std::size_t i = 0; i < count_; i += kWidth) {
      const Choice behind = hn::Lt(dot(minus(fromCenter(i), splat(plane.position)), normal), splat(0));
      if (plane.kills) {
        float* remaining = particles_.row(Channel::Remaining) + i;
        store(hn::IfThenZeroElse(behind, load(remaining)), remaining);
      }
      const Floats marks = load(particles_.column(Channel::Hit).from(i));
      const Floats upper = hn::Mul(hn::Abs(marks), splat(0.5F / bit));
      const Choice lay = hn::Ge(hn::Sub(upper, floorOf(upper)), splat(0.5F));
      const Floats touched = hn::Add(hn::Sub(hn::Abs(marks), hn::IfThenElseZero(lay, splat(bit))),
                                     hn::IfThenElseZero(behind, splat(bit)));
      const Choice hits = hn::Or(hn::Lt(marks, splat(0)), hn::AndNot(lay, behind));
      setAt(particles_, Channel::Hit, i, hn::IfThenElse(hits, hn::Neg(touched), touched));
    }
  }

  /// Puts particles that have passed the plane back on it, and reflects those that still head into it.
  HWY_INLINE void bounce(const Plane& plane) const {
    const Vectors normal = splat(plane.normal);
    const Column pace = particles_.column(Channel::Pace);
    for (std::size_t i = 0; i < count_; i += kWidth) {
      const Floats height = dot(minus(fromCenter(i), splat(plane.position)), normal);
      const Choice behind = hn::Lt(height, splat(0));
      const Vectors position = position_.at(i);
      position_.set(i, chosen(behind, minus(position, scaled(normal, height)), position));

      const Vectors velocity = velocity_.at(i);
      const Floats rising = dot(velocity, normal);
      const Vectors across = scaled(normal, rising);
      const Vectors along = scaled(minus(velocity, across), splat(1 - plane.friction));
      const Choice hits = hn::And(behind, hn::Lt(hn::Mul(rising, load(pace.from(i))), splat(0)));
      velocity_.set(i, chosen(hits, minus(along, scaled(across, splat(plane.bounce))), velocity));
    }
  }

 private:
  HWY_INLINE Vectors fromCenter(std::size_t i) const {
    return minus(position_.at(i), {load(centerX_.from(i)), load(centerY_.from(i)),
                                   kDepth ? load(centerZ_.from(i)) : splat(0)});
  }

  static HWY_INLINE Floats squaredLength(const Vectors& v) {
    return kDepth ? dot(v, v) : hn::Add(hn::Mul(v.x, v.x), hn::Mul(v.y, v.y));
  }

  ChannelPool& particles_;
  Axes<kDepth> position_;
  Axes<kDepth> velocity_;
  Column centerX_, centerY_, centerZ_;
  std::size_t count_;
  float dt_;
};

/// Polar motion. The radius has already taken its step.
HWY_INLINE void movePolar(ChannelPool& particles, std::size_t count, float flip, float dt) {
  const Axes<false> position(particles, Channel::X);
  float* angles = particles.row(Channel::Angle);
  const Column speed = particles.column(Channel::AngularSpeed);
  const Column radii = particles.column(Channel::Radius);
  const Column centerX = particles.column(Channel::CenterX);
  const Column centerY = particles.column(Channel::CenterY);
  const auto angleAt = [&](std::size_t i)
                           HWY_ATTR { return timesPlus(load(speed.from(i)), splat(dt), load(angles + i)); };
  // Each angle is reduced a vector early, so that its series need not wait. A pool's padding has room for
  // that.
  Floats angle = angleAt(0);
  ReducedAngle next = reduced(angle);
  for (std::size_t i = 0; i < count; i += kWidth) {
    const ReducedAngle now = next;
    store(angle, angles + i);
    angle = angleAt(i + kWidth);
    next = reduced(angle);
    const Turn turn = turnOf(now);
    const Floats radius = load(radii.from(i));
    position.set(
        i, {hn::Sub(load(centerX.from(i)), hn::Mul(turn.cosine, radius)),
            hn::Sub(load(centerY.from(i)), hn::Mul(hn::Mul(turn.sine, radius), splat(flip))), splat(0)});
  }
}

/// Adds to a vector of `SplitDouble`. Not every Highway target has doubles, so this is left to the compiler.
HWY_INLINE void addInDoubles(float* HWY_RESTRICT heads, float* HWY_RESTRICT tails, double step) {
  for (std::size_t lane = 0; lane < kWidth; ++lane) {
    const SplitDouble sum = SplitDouble::of(SplitDouble{heads[lane], tails[lane]}.value() + step);
    heads[lane] = sum.head;
    tails[lane] = sum.tail;
  }
}

void ageInDoublesKernel(ChannelPool& particles, double seconds, bool livesAtZero) {
  float* heads = particles.row(Channel::Remaining);
  float* tails = particles.row(Channel::RemainingTail);
  const std::size_t count = particles.pool().count();
  for (std::size_t i = 0; i < count; i += kWidth) addInDoubles(heads + i, tails + i, -seconds);
  for (std::size_t i = 0; i < count && livesAtZero; i += kWidth) {
    const Floats left = load(heads + i);
    store(hn::IfThenElse(hn::Eq(left, splat(0)), splat(1e-30F), left), heads + i);
  }
}

/// A colour that is shown in bytes. It goes on from the byte, unless it has a row of levels.
HWY_INLINE void advanceLevels(ChannelPool& particles, std::size_t count, const Ramp& ramp, double seconds) {
  float* shown = particles.row(ramp.channel);
  float* levels = particles.row(levelOf(ramp.channel));
  float* tails = particles.row(levelOf(ramp.channel) + 1);
  const float* slopes = particles.row(slopeOf(ramp.channel));
  const Floats dt = splat(static_cast<float>(seconds));
  for (std::size_t i = 0; i < count; i += kWidth) {
    Floats level = levels != nullptr ? load(levels + i) : nearest(hn::Mul(load(shown + i), splat(255)));
    if (ramp.exactSlope) {
      std::array<float, kWidth> head;
      std::array<float, kWidth> tail;
      store(level, head.data());
      store(tails != nullptr ? load(tails + i) : splat(0), tail.data());
      addInDoubles(head.data(), tail.data(), *ramp.exactSlope * seconds);
      level = load(head.data());
      const Words rest = hn::BitCast(WordTag(), load(tail.data()));
      if (tails != nullptr) {
        store(load(tail.data()), tails + i);
      } else {
        // A last bit that stands for the tail keeps what is just past a half from rounding as a tie.
        const Words lastBit = hn::IfThenZeroElse(hn::Eq(rest, splatWord(0)), splatWord(1));
        level = hn::Or(level, hn::BitCast(FloatTag(), lastBit));
      }
    } else {
      level = timesPlus(hn::Mul(load(slopes + i), splat(255)), dt, level);
    }
    if (levels != nullptr) store(level, levels + i);
    store(hn::Div(toByteLevel(level, ramp.steps), splat(255)), shown + i);
  }
}

HWY_INLINE void advanceRamp(ChannelPool& particles, std::size_t count, const Ramp& ramp, double seconds) {
  float* values = particles.row(ramp.channel);
  const float* slopes = particles.row(slopeOf(ramp.channel));
  const Floats dt = splat(static_cast<float>(seconds));
  if (ramp.steps != ColorSteps::Smooth) {
    advanceLevels(particles, count, ramp, seconds);
  } else if (ramp.floor == 0 && isExtent(ramp.channel)) {
    forWholeLines(count, [&](std::size_t i) HWY_ATTR {
      store(atLeast(timesPlus(load(slopes + i), dt, load(values + i)), splat(0)), values + i);
    });
  } else {
    forWholeLines(count, [&](std::size_t i) HWY_ATTR {
      store(timesPlus(load(slopes + i), dt, load(values + i)), values + i);
    });
  }
}

/// Sets the curve's channels, each times its particles' factor.
void followCurve(ChannelPool& particles, std::size_t count, const CurveUse& curve) {
  const auto set = [&](const auto& samples, std::size_t first, std::size_t vectors) HWY_ATTR {
    const Floats floor = splat(curve.floor);
    for (const CurveUse::Output output : curve.outputs) {
      float* row = particles.row(output.channel);
      const Column factors = particles.column(slopeOf(output.channel));
      for (std::size_t k = 0, i = first; k < vectors; ++k, i += kWidth)
        store(atLeast(hn::Mul(samples.value(k, output.component), load(factors.from(i))), floor), row + i);
    }
  };
  sampleCurve(curve.table, count, Ages(particles), set);
}

void setPace(ChannelPool& particles, std::size_t count, const CurveTable& curve, float flip) {
  float* paces = particles.row(Channel::Pace);
  const auto set = [&](const auto& samples, std::size_t first, std::size_t vectors) HWY_ATTR {
    for (std::size_t k = 0; k < vectors; ++k)
      store(hn::Mul(samples.value(k, 0), splat(flip)), paces + first + k * kWidth);
  };
  sampleCurve(curve, count, Ages(particles), set);
}

HWY_INLINE void addLaunchRotation(ChannelPool& particles, std::size_t count) {
  float* rotations = particles.row(Channel::Rotation);
  const float* launch = particles.row(Channel::LaunchRotation);
  for (std::size_t i = 0; i < count; i += kWidth) {
    store(hn::Add(load(rotations + i), load(launch + i)), rotations + i);
  }
}

/// The forces in their order, which is part of the hashes. A new force is a pass of `CartesianMotion` and a
/// line here, which skips it at its default so that no existing hash changes.
template <bool kDepth>
HWY_INLINE void moveCartesian(ChannelPool& particles, std::size_t count, const Plan& plan, const Step& step) {
  const auto dt = static_cast<float>(step.seconds);
  const Forces& forces = plan.emitter.forces;
  const CartesianMotion<kDepth> motion(particles, count, dt);
  for (const Attractor& attractor : forces.attractors) motion.attract(attractor);
  if (forces.drag != 0) motion.slowDown(forces.drag);
  if (plan.orbits) {
    motion.template accelerateAndMove<true>(plan);
  } else {
    motion.template accelerateAndMove<false>(plan);
  }
  if (plan.steers) steerAndMove(particles, plan, step);
  if (forces.wind != Vec3{}) motion.drift(forces.wind);
  float bit = 1;
  for (const Plane& plane : forces.planes) {
    if (plane.kills || plan.stores(Channel::Hit)) motion.markHits(plane, bit);
    bit *= 2;
    motion.bounce(plane);
  }
}

/// Ramps and curves come first, because the motion reads the radius and the pace that they set.
void updateKernel(ChannelPool& particles, const Plan& plan, const Step& step) {
  const double seconds = step.seconds;
  const std::size_t count = particles.pool().count();
  const auto flip = static_cast<float>(plan.emitter.flip);
  for (const Ramp& ramp : plan.ramps) {
    if (ramp.changes) advanceRamp(particles, count, ramp, seconds);
  }
  for (const CurveUse& curve : plan.curves) followCurve(particles, count, curve);
  if (plan.modules) runModulesBeforeMotion(particles, plan, step);
  if (plan.stores(Channel::LaunchRotation)) addLaunchRotation(particles, count);
  if (plan.speedCurve) setPace(particles, count, *plan.speedCurve, flip);
  if (plan.emitter.motion == Motion::Polar) {
    movePolar(particles, count, flip, static_cast<float>(seconds));
  } else if (plan.hasDepth) {
    moveCartesian<true>(particles, count, plan, step);
  } else {
    moveCartesian<false>(particles, count, plan, step);
  }
  if (plan.modules) runModulesAfterMotion(particles, plan, step);
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::sim {

HWY_EXPORT(updateKernel);
HWY_EXPORT(ageInDoublesKernel);

void update(ChannelPool& particles, const Plan& plan, const Step& step) {
  HWY_DYNAMIC_DISPATCH(updateKernel)(particles, plan, step);
}

void ageInDoubles(ChannelPool& particles, double seconds, bool livesAtZero) {
  HWY_DYNAMIC_DISPATCH(ageInDoublesKernel)(particles, seconds, livesAtZero);
}

}  // namespace fx::sim
#endif

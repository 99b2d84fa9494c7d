// One step of the built-in motion, as passes over whole channels: curves, then the passes that move
// particles, then the step that orders them. A pass runs over the first `count` slots, rounded up to whole
// vectors.
#include <algorithm>
#include <array>

#include "sim/built_in.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/update_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/trig-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

/// One coordinate of a cubic Bezier from 0 to 1.
class Cubic {
 public:
  HWY_INLINE Cubic(Floats firstHandle, Floats secondHandle)
      : linear_(hn::Mul(splat(3), firstHandle)),
        square_(hn::Sub(hn::Mul(splat(3), hn::Sub(secondHandle, firstHandle)), linear_)),
        cube_(hn::Sub(hn::Sub(splat(1), linear_), square_)) {}

  HWY_INLINE Floats at(Floats s) const {
    return hn::Mul(timesPlus(timesPlus(cube_, s, square_), s, linear_), s);
  }

  /// Where a rising cubic reaches `value`: ten bisections, then a straight line across what is left.
  HWY_INLINE Floats solve(Floats value) const {
    Floats low = splat(0);
    float width = 1;
    for (int i = 0; i < 10; ++i) {
      width /= 2;
      const Floats middle = hn::Add(low, splat(width));
      low = hn::IfThenElse(hn::Le(at(middle), value), middle, low);
    }
    const Floats below = at(low);
    const Floats rise = hn::Sub(at(hn::Add(low, splat(width))), below);
    const Floats share = hn::IfThenElseZero(hn::Gt(rise, splat(0)), hn::Div(hn::Sub(value, below), rise));
    return timesPlus(within(share, 0, 1), splat(width), low);
  }

 private:
  Floats linear_, square_, cube_;
};

/// A place on a curve for each lane.
class CurveSample {
 public:
  /// `age` is the share of the life that has passed.
  HWY_INLINE CurveSample(const CurveTable& table, Floats age)
      : table_(table), segment_(hn::Zero(IndexTag())), weight_(splat(0)) {
    const Floats time = table.loopSpan() > 0 ? looped(age) : age;
    // A binary search without branches, since each lane may be in another segment.
    for (auto stride = static_cast<std::int32_t>(table.segments() / 2); stride > 0; stride /= 2) {
      const Indices later = hn::Add(segment_, hn::Set(IndexTag(), stride));
      const Choice reached = hn::Le(lookUp(CurveTable::kStart, later), time);
      segment_ = hn::IfThenElse(hn::RebindMask(IndexTag(), reached), later, segment_);
    }
    const Floats share = hn::Mul(hn::Sub(time, cell(CurveTable::kStart)), cell(CurveTable::kInverseSpan));
    weight_ = atMost(hn::IfThenElseZero(hn::Gt(share, splat(0)), share), splat(1));
    if (table.hasBezier()) ease();
  }

  HWY_INLINE Floats value(std::size_t component) const {
    const Floats from = cell(CurveTable::kFrom + component);
    const Floats to = cell(CurveTable::kTo + component);
    const Floats between = timesPlus(hn::Sub(to, from), weight_, from);
    if (table_.overshoots()) return between;
    return atMost(atLeast(between, atMost(from, to)), atLeast(from, to));
  }

 private:
  /// A row that fits one vector is shuffled in a register; a longer one is gathered from memory.
  HWY_INLINE Floats lookUp(std::size_t row, Indices segment) const {
    const float* cells = table_.row(row);
    if (table_.segments() <= kWidth)
      return hn::TableLookupLanes(load(cells), hn::IndicesFromVec(FloatTag(), segment));
#if HWY_TARGET == HWY_WASM
    // Highway would write four floats and read them back as one vector, for which a processor has to wait.
    return {wasm_f32x4_make(cells[hn::ExtractLane(segment, 0)], cells[hn::ExtractLane(segment, 1)],
                            cells[hn::ExtractLane(segment, 2)], cells[hn::ExtractLane(segment, 3)])};
#else
    return hn::GatherIndex(FloatTag(), cells, segment);
#endif
  }

  HWY_INLINE Floats cell(std::size_t row) const {
    return lookUp(row, segment_);
  }

  HWY_INLINE Floats looped(Floats age) const {
    const Floats start = splat(table_.loopStart());
    const Floats span = splat(table_.loopSpan());
    const Floats laps = hn::Div(hn::Sub(age, start), span);
    Floats share = hn::Sub(laps, nearest(laps));
    share = hn::IfThenElse(hn::Lt(share, splat(0)), hn::Add(share, splat(1)), share);
    const Choice inside = hn::And(hn::Ge(laps, splat(0)), hn::Le(laps, splat(1)));
    return hn::IfThenElse(inside, age, timesPlus(share, span, start));
  }

  HWY_INLINE void ease() {
    const Choice isBezier = hn::Gt(cell(CurveTable::kIsBezier), splat(0));
    const Cubic time(cell(CurveTable::kHandles), cell(CurveTable::kHandles + 2));
    const Cubic progress(cell(CurveTable::kHandles + 1), cell(CurveTable::kHandles + 3));
    weight_ = hn::IfThenElse(isBezier, progress.at(time.solve(weight_)), weight_);
  }

  const CurveTable& table_;
  Indices segment_;
  Floats weight_;
};

HWY_INLINE Vectors splat(const Vec3& v) {
  return {splat(v[0]), splat(v[1]), splat(v[2])};
}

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
    const Column pace = particles_.column(Channel::Pace);
    const Vectors gravity = splat(plan.emitter.forces.gravity);
    // Cocos2d-x finds no direction at a distance of exactly 1; otherwise this repeats the test for 0.
    const Floats blindSpot = splat(traitsOf(plan.timing).hasCocos2dxDefects ? 1.0F : 0.0F);
    const Floats dt = splat(dt_);
    for (std::size_t i = 0; i < count_; i += kWidth) {
      Vectors acceleration = gravity;
      if (kOrbits) {
        const Vectors offset = fromCenter(i);
        const Floats square = squaredLength(offset);
        const Choice aimless = hn::Or(hn::Eq(square, splat(0)), hn::Eq(square, blindSpot));
        const Vectors away = scaled(offset, hn::IfThenZeroElse(aimless, hn::Div(splat(1), hn::Sqrt(square))));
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

  static HWY_INLINE Vectors chosen(Choice choice, const Vectors& yes, const Vectors& no) {
    return {hn::IfThenElse(choice, yes.x, no.x), hn::IfThenElse(choice, yes.y, no.y),
            hn::IfThenElse(choice, yes.z, no.z)};
  }

  const ChannelPool& particles_;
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
  for (std::size_t i = 0; i < count; i += kWidth) {
    const Floats angle = timesPlus(load(speed.from(i)), splat(dt), load(angles + i));
    store(angle, angles + i);
    const Turn turn = turnOf(angle);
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

void ageInDoublesKernel(ChannelPool& particles, double seconds) {
  float* heads = particles.row(Channel::Remaining);
  float* tails = particles.row(Channel::RemainingTail);
  const std::size_t count = particles.pool().count();
  for (std::size_t i = 0; i < count; i += kWidth) addInDoubles(heads + i, tails + i, -seconds);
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
  } else if (ramp.channel == Channel::Size) {
    for (std::size_t i = 0; i < count; i += kWidth) {
      store(atLeast(timesPlus(load(slopes + i), dt, load(values + i)), splat(0)), values + i);
    }
  } else {
    for (std::size_t i = 0; i < count; i += kWidth) {
      store(timesPlus(load(slopes + i), dt, load(values + i)), values + i);
    }
  }
}

/// The share of its life that each particle has behind it.
HWY_INLINE Floats ageAt(ChannelPool& particles, std::size_t i) {
  const Floats lifetime = load(particles.row(Channel::Lifetime) + i);
  return hn::Div(hn::Sub(lifetime, load(particles.row(Channel::Remaining) + i)), lifetime);
}

HWY_INLINE void followCurve(ChannelPool& particles, std::size_t count, const CurveUse& curve) {
  for (std::size_t i = 0; i < count; i += kWidth) {
    const CurveSample sample(curve.table, ageAt(particles, i));
    for (const CurveUse::Output& output : curve.outputs) {
      const Floats scale = load(particles.column(slopeOf(output.channel)).from(i));
      const Floats value = hn::Mul(sample.value(output.component), scale);
      store(atLeast(value, splat(curve.floor)), particles.row(output.channel) + i);
    }
  }
}

HWY_INLINE void addLaunchRotation(ChannelPool& particles, std::size_t count) {
  float* rotations = particles.row(Channel::Rotation);
  const float* launch = particles.row(Channel::LaunchRotation);
  for (std::size_t i = 0; i < count; i += kWidth) {
    store(hn::Add(load(rotations + i), load(launch + i)), rotations + i);
  }
}

HWY_INLINE void setPace(ChannelPool& particles, std::size_t count, const CurveTable& curve, float flip) {
  for (std::size_t i = 0; i < count; i += kWidth) {
    const CurveSample sample(curve, ageAt(particles, i));
    store(hn::Mul(sample.value(0), splat(flip)), particles.row(Channel::Pace) + i);
  }
}

/// The forces in their order, which is part of the hashes. A new force is a pass of `CartesianMotion` and a
/// line here, which skips it at its default so that no existing hash changes.
template <bool kDepth>
HWY_INLINE void moveCartesian(ChannelPool& particles, std::size_t count, const Plan& plan, float dt) {
  const Forces& forces = plan.emitter.forces;
  const CartesianMotion<kDepth> motion(particles, count, dt);
  for (const Attractor& attractor : forces.attractors) motion.attract(attractor);
  if (forces.drag != 0) motion.slowDown(forces.drag);
  if (plan.orbits) {
    motion.template accelerateAndMove<true>(plan);
  } else {
    motion.template accelerateAndMove<false>(plan);
  }
  if (forces.wind != Vec3{}) motion.drift(forces.wind);
  for (const Plane& plane : forces.planes) motion.bounce(plane);
}

/// Ramps and curves come first, because the motion reads the radius and the pace that they set.
void updateKernel(ChannelPool& particles, const Plan& plan, double seconds) {
  const auto dt = static_cast<float>(seconds);
  const std::size_t count = particles.pool().count();
  const auto flip = static_cast<float>(plan.emitter.flip);
  for (const Ramp& ramp : plan.ramps) {
    if (ramp.changes) advanceRamp(particles, count, ramp, seconds);
  }
  for (const CurveUse& curve : plan.curves) followCurve(particles, count, curve);
  if (plan.stores(Channel::LaunchRotation)) addLaunchRotation(particles, count);
  if (plan.speedCurve) setPace(particles, count, *plan.speedCurve, flip);
  if (plan.emitter.motion == Motion::Polar) {
    movePolar(particles, count, flip, dt);
  } else if (plan.hasDepth) {
    moveCartesian<true>(particles, count, plan, dt);
  } else {
    moveCartesian<false>(particles, count, plan, dt);
  }
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::sim {

HWY_EXPORT(updateKernel);
HWY_EXPORT(ageInDoublesKernel);

void update(ChannelPool& particles, const Plan& plan, double seconds) {
  HWY_DYNAMIC_DISPATCH(updateKernel)(particles, plan, seconds);
}

void ageInDoubles(ChannelPool& particles, double seconds) {
  HWY_DYNAMIC_DISPATCH(ageInDoublesKernel)(particles, seconds);
}

}  // namespace fx::sim
#endif

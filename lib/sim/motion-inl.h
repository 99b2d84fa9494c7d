// The passes that move particles. Each runs over the first `count` slots.
#if defined(FX_SIM_MOTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FX_SIM_MOTION_INL_H
#undef FX_SIM_MOTION_INL_H
#else
#define FX_SIM_MOTION_INL_H
#endif

#include "sim/particles.h"
#include "sim/trig-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

HWY_INLINE Vectors splat(const Vec3& v) {
  return {splat(v[0]), splat(v[1]), splat(v[2])};
}

/// Three channels as one. Without depth, z reads as 0 and is never written.
template <bool kDepth>
class Axes {
 public:
  HWY_INLINE Axes(Particles& particles, Channel x)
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
class Flight {
 public:
  HWY_INLINE Flight(Particles& particles, std::size_t count, float dt)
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
    const Floats blindSpot = splat(plan.timing == Timing::Cocos2dx ? 1.0F : 0.0F);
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

  const Particles& particles_;
  Axes<kDepth> position_;
  Axes<kDepth> velocity_;
  Column centerX_, centerY_, centerZ_;
  std::size_t count_;
  float dt_;
};

/// Polar motion. The radius has already taken its step.
HWY_INLINE void circle(Particles& particles, std::size_t count, float flip, float dt) {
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

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

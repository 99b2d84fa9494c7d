#include <algorithm>

#include "sim/stages.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/update_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/curves-inl.h"
#include "sim/motion-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

HWY_INLINE void advanceRamp(Particles& particles, std::size_t count, const Ramp& ramp, float seconds) {
  float* values = particles.row(ramp.channel);
  const float* slopes = particles.row(slopeOf(ramp.channel));
  const Floats dt = splat(seconds);
  if (ramp.inBytes) {
    for (std::size_t i = 0; i < count; i += kWidth) {
      const Floats levels = nearest(hn::Mul(load(values + i), splat(255)));
      store(toByteLevels(timesPlus(hn::Mul(load(slopes + i), splat(255)), dt, levels)), values + i);
    }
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
HWY_INLINE Floats ageAt(Particles& particles, std::size_t i) {
  const Floats lifetime = load(particles.row(Channel::Lifetime) + i);
  return hn::Div(hn::Sub(lifetime, load(particles.row(Channel::Remaining) + i)), lifetime);
}

HWY_INLINE void followCurve(Particles& particles, std::size_t count, const CurveUse& curve) {
  for (std::size_t i = 0; i < count; i += kWidth) {
    const CurveSample sample(curve.table, ageAt(particles, i));
    for (const CurveUse::Output& output : curve.outputs) {
      const Floats scale = load(particles.column(slopeOf(output.channel)).from(i));
      const Floats value = hn::Mul(sample.value(output.component), scale);
      store(atLeast(value, splat(curve.floor)), particles.row(output.channel) + i);
    }
  }
}

HWY_INLINE void addLaunchRotation(Particles& particles, std::size_t count) {
  float* rotations = particles.row(Channel::Rotation);
  const float* launch = particles.row(Channel::LaunchRotation);
  for (std::size_t i = 0; i < count; i += kWidth) {
    store(hn::Add(load(rotations + i), load(launch + i)), rotations + i);
  }
}

HWY_INLINE void setPace(Particles& particles, std::size_t count, const CurveTable& curve, float flip) {
  for (std::size_t i = 0; i < count; i += kWidth) {
    const CurveSample sample(curve, ageAt(particles, i));
    store(hn::Mul(sample.value(0), splat(flip)), particles.row(Channel::Pace) + i);
  }
}

template <bool kDepth>
HWY_INLINE void fly(Particles& particles, std::size_t count, const Plan& plan, float dt) {
  const Forces& forces = plan.emitter.forces;
  const Flight<kDepth> flight(particles, count, dt);
  for (const Attractor& attractor : forces.attractors) flight.attract(attractor);
  if (forces.drag != 0) flight.slowDown(forces.drag);
  if (plan.orbits) {
    flight.template accelerateAndMove<true>(plan);
  } else {
    flight.template accelerateAndMove<false>(plan);
  }
  if (forces.wind != Vec3{}) flight.drift(forces.wind);
  for (const Plane& plane : forces.planes) flight.bounce(plane);
}

void updateKernel(Particles& particles, const Plan& plan, float dt) {
  const std::size_t count = particles.pool().count();
  const auto flip = static_cast<float>(plan.emitter.flip);
  for (const Ramp& ramp : plan.ramps) {
    if (ramp.changes) advanceRamp(particles, count, ramp, dt);
  }
  for (const CurveUse& curve : plan.curves) followCurve(particles, count, curve);
  if (plan.stores(Channel::LaunchRotation)) addLaunchRotation(particles, count);
  if (plan.speedCurve) setPace(particles, count, *plan.speedCurve, flip);
  if (plan.emitter.motion == Motion::Polar) {
    circle(particles, count, flip, dt);
  } else if (plan.hasDepth) {
    fly<true>(particles, count, plan, dt);
  } else {
    fly<false>(particles, count, plan, dt);
  }
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::sim {

HWY_EXPORT(updateKernel);

void update(Particles& particles, const Plan& plan, float dt) {
  HWY_DYNAMIC_DISPATCH(updateKernel)(particles, plan, dt);
}

}  // namespace fx::sim
#endif

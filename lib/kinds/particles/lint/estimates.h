#pragma once

#include "effect/effect.h"

/// What an emitter's parameters tell without a replay.
namespace fx::particles {

struct Interval {
  double min = 0;
  double max = 0;

  double magnitude() const;
};

Interval intervalOf(const Random& random);

/// Holds every value of a curve's component.
Interval intervalOf(const Curve& curve, std::size_t component);

/// Holds every value that a component takes, before any clamping.
template <std::size_t N>
Interval intervalOf(const OverLife<N>& quantity, std::size_t component = 0);

/// The mean of the lives that are drawn above 0.
double typicalLifeOf(const Emitter& emitter);

/// Seconds of steady emission; infinite if it never ends.
double emissionSecondsOf(const Emitter& emitter);

/// How many particles would live at once in a pool without limit, if each lived for `life` seconds. With the
/// longest life it is an upper bound.
double demandOf(const Emitter& emitter, double life, double stepSeconds);

/// `effect` with the same rates and small pools. Its particles are a sample of the real ones, and its replay
/// is cheap whatever the file asks for.
Effect thinned(Effect effect);

/// The seconds of one step in a replay at `fps`.
double stepSecondsOf(const Effect& effect, std::uint32_t fps);

}  // namespace fx::particles

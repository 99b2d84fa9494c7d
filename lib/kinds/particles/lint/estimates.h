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

/// Holds every value that a curve's component has from 0 to 1, for any particle.
Interval intervalOf(const Curve& curve, std::size_t component);

/// The same for a factor, which is 1 without a curve.
Interval factorsOf(const std::optional<Curve>& curve);

/// Holds every product of a value of each.
Interval operator*(const Interval& a, const Interval& b);

/// Holds every value that a component takes, before any clamping.
template <std::size_t N>
Interval intervalOf(const OverLife<N>& quantity, std::size_t component = 0);

/// The mean of the lives that are drawn above 0.
double typicalLifeOf(const Emitter& emitter);

/// Seconds of steady emission; infinite if it never ends, or if a parent decides.
double emissionSecondsOf(const Emitter& emitter);

/// Whether a timed burst comes too late to fire even once, since its emitter starts again or stops before.
bool fallsPastDuration(const Burst& burst, const Emitter& emitter, Timing timing);

bool hasKillingPlane(const Emitter& emitter);

bool hasChildren(const Effect& effect, const Emitter& emitter);

/// The ancestor that has no parent, or the emitter itself.
const Emitter& founderOf(const Effect& effect, const Emitter& emitter);

/// Whether more may be born, of the emitter or of an ancestor, once the game moves the effect. No replay
/// does.
bool followsMovement(const Effect& effect, const Emitter& emitter);

/// The effect's seconds after which the emitter has been at its fullest, and has borne each kind of particle.
double secondsToSettle(const Effect& effect, const Emitter& emitter);

/// How many particles would live at once in a pool without limit, if each lived for `life` seconds. With the
/// longest life it is an upper bound. It is infinite where births follow a parent or the game's movement.
double demandOf(const Emitter& emitter, double life, double stepSeconds);

/// `effect` with the same rates and small pools. Its particles are a sample of the real ones, and its replay
/// is cheap whatever the file asks for.
Effect thinned(Effect effect);

/// The effect's own seconds of one step in a replay at `fps`.
double stepSecondsOf(const Effect& effect, std::uint32_t fps);

}  // namespace fx::particles

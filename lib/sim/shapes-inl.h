// Where each shape places a newborn, and which way it sends it.
#if defined(FX_SIM_SHAPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FX_SIM_SHAPES_INL_H
#undef FX_SIM_SHAPES_INL_H
#else
#define FX_SIM_SHAPES_INL_H
#endif

#include "effect/emitter.h"
#include "sim/draws-inl.h"
#include "sim/trig-inl.h"
#include "sim/trig.h"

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
    case Shape::Point:
      break;
  }
  Launch launch = fromBox(draws, 0, 0, 0);
  if (!emitter.angle) launch.direction = aroundUp(draws, splat(-1));
  return launch;
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

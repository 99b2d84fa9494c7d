// Where each shape places a vector of newborns, and which way it sends them. `xorshift32` hands out its
// numbers in sequence, so the order of the plain shapes' draws is part of the hashes. The others take named
// ones.
#if defined(FX_SIM_SHAPES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FX_SIM_SHAPES_INL_H
#undef FX_SIM_SHAPES_INL_H
#else
#define FX_SIM_SHAPES_INL_H
#endif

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

HWY_INLINE Launch fromPlainShape(Draws& draws, const Emitter& emitter) {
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
    case Shape::Patch:
    case Shape::Edge:
      return fromBox(draws, first, second, 0);
    case Shape::Point:
    case Shape::Hemisphere:
      break;
  }
  Launch launch = fromBox(draws, 0, 0, 0);
  if (!emitter.angle) launch.direction = aroundUp(draws, splat(-1));
  return launch;
}

// `ShapeRule::Refined`: shells, arcs and the hemisphere.

/// The share of the radius at which a particle is born. A volume is filled as by the largest of so many
/// draws.
HWY_INLINE Floats radiusShare(Draws& draws, const ShapeDetail& detail, std::uint32_t dimensions) {
  Floats share = draws.unit(Draw::ShapeDetail + 2);
  if (detail.emitFrom != EmitFrom::Volume) return timesPlus(share, splat(-detail.thickness), splat(1));
  for (std::uint32_t more = 1; more < dimensions; ++more)
    share = atLeast(share, draws.unit(Draw::ShapeDetail + 2 + more));
  return share;
}

/// The direction that has `height` along y, and lies at `turn` from +x about y.
HWY_INLINE Vectors atHeight(Floats height, const Turn& turn) {
  const Floats across = hn::Sqrt(atLeast(hn::Sub(splat(1), hn::Mul(height, height)), splat(0)));
  return {hn::Mul(across, turn.cosine), height, hn::Mul(across, turn.sine)};
}

/// A face of the shell is chosen by its area, and an edge by its length. A flat box has only edges.
HWY_INLINE Vectors placeInBox(Draws& draws, const Vec3& half, const ShapeDetail& detail) {
  const bool onEdges = detail.emitFrom == EmitFrom::Edge || half[0] * half[1] * half[2] == 0;
  const Vec3 weights = onEdges ? half : Vec3{half[1] * half[2], half[0] * half[2], half[0] * half[1]};
  const Floats pick = hn::Mul(draws.unit(Draw::ShapeDetail + 3), splat(weights[0] + weights[1] + weights[2]));
  const auto along = [&](std::uint32_t axis, float from) HWY_ATTR {
    const Floats free = draws.signedUnit(Draw::ShapeDetail + axis);
    if (detail.emitFrom == EmitFrom::Volume) return hn::Mul(free, splat(half[axis]));
    const Choice picked = hn::And(hn::Ge(pick, splat(from)), hn::Lt(pick, splat(from + weights[axis])));
    const Floats place =
        hn::IfThenElse(onEdges ? picked : hn::Not(picked), free, hn::CopySign(splat(1), free));
    const Floats blur = draws.signedUnit(Draw::ShapeDetail + 4 + axis);
    return hn::Mul(within(timesPlus(blur, splat(detail.boxThickness[axis]), place), -1, 1),
                   splat(half[axis]));
  };
  return {along(0, 0), along(1, weights[0]), along(2, weights[0] + weights[1])};
}

/// `turn` is each particle's place on the arc.
HWY_INLINE Launch fromRefinedShape(Draws& draws, const Emitter& emitter, const Turn& turn) {
  const auto [first, second, third] = emitter.shapeParams;
  const ShapeDetail& detail = emitter.shapeDetail;
  const Floats zero = splat(0);
  const Floats height = draws.unit(Draw::ShapeDetail + 1);
  switch (emitter.shape) {
    case Shape::Sphere:
    case Shape::Hemisphere: {
      const Floats lowest = splat(emitter.shape == Shape::Sphere ? -1.0F : 0.0F);
      return outward(atHeight(between(splat(1), lowest, height), turn),
                     hn::Mul(radiusShare(draws, detail, 3), splat(first)));
    }
    case Shape::Cone: {
      const Floats rim = splat(sineCosine(first * kRadiansPerDegree).cosine);
      const bool isHollow = detail.emitFrom != EmitFrom::Volume;
      const Floats depth = isHollow ? hn::Mul(height, splat(detail.thickness)) : height;
      const Vectors direction = atHeight(between(rim, splat(1), depth), turn);
      const Vectors base =
          scaled({turn.cosine, zero, turn.sine}, hn::Mul(radiusShare(draws, detail, 2), splat(second)));
      return {plus(base, scaled(direction, hn::Mul(draws.unit(Draw::ShapeDetail + 5), splat(third)))),
              direction};
    }
    case Shape::Circle:
      return outward({turn.cosine, turn.sine, zero}, hn::Mul(radiusShare(draws, detail, 2), splat(first)));
    case Shape::Sector:
      return outward({turn.cosine, turn.sine, zero}, hn::Mul(radiusShare(draws, detail, 2), splat(second)));
    case Shape::Ring:
      return outward({turn.cosine, turn.sine, zero}, distanceInRing(draws, first, second));
    default:
      return {placeInBox(draws, emitter.shapeParams, detail), {zero, splat(1), zero}};
  }
}

/// `ShapeRule::Creator3d`. Its shapes face -z, crowd their middles, and send nothing anywhere from a radius
/// of 0.
HWY_INLINE Launch fromCreatorShape(Draws& draws, const Emitter& emitter, const Turn& turn) {
  const auto [first, second, third] = emitter.shapeParams;
  const ShapeDetail& detail = emitter.shapeDetail;
  const Floats zero = splat(0);
  const Floats share = radiusShare(draws, detail, 1);
  const Floats moves = splat(first == 0 ? 0.0F : 1.0F);
  switch (emitter.shape) {
    case Shape::Sphere:
    case Shape::Hemisphere: {
      const Floats height = draws.signedUnit(Draw::ShapeDetail + 1);
      const Vectors around =
          atHeight(emitter.shape == Shape::Sphere ? height : hn::Neg(hn::Abs(height)), turn);
      return outward(scaled({around.x, around.z, around.y}, moves), hn::Mul(share, splat(first)));
    }
    case Shape::Circle:
      return outward(scaled({turn.cosine, turn.sine, zero}, moves), hn::Mul(share, splat(first)));
    case Shape::Cone: {
      const Vectors spoke = scaled({turn.cosine, turn.sine, zero}, share);
      if (second == 0 && detail.emitFrom == EmitFrom::Volume) return {splat(Vec3{}), splat(Vec3{})};
      const SineCosine opening = sineCosine(first * kRadiansPerDegree);
      const Vectors direction =
          normalised(plus(scaled(spoke, splat(opening.sine)), {zero, zero, splat(-opening.cosine)}));
      const Floats depth = hn::Mul(draws.unit(Draw::ShapeDetail + 5), splat(third));
      const Floats way = hn::IfThenZeroElse(hn::Eq(direction.z, zero), hn::Div(depth, hn::Neg(direction.z)));
      return {plus(scaled(spoke, splat(second)), scaled(direction, way)), direction};
    }
    default:
      return {placeInBox(draws, emitter.shapeParams, detail), {zero, zero, splat(-1)}};
  }
}

/// Applies the jitter, scale, rotation and `outward` of a shape. Creator measures the last from the effect's
/// origin, and leaves the mix as short as it comes out.
HWY_INLINE Launch transformed(Draws& draws, Launch launch, const Emitter& emitter,
                              const std::array<Vec3, 3>& turn, bool asCreator) {
  const ShapeDetail& detail = emitter.shapeDetail;
  const auto moved = [&](Floats place, std::uint32_t axis) HWY_ATTR {
    return hn::Mul(timesPlus(draws.signedUnit(Draw::Jitter + axis), splat(detail.jitter[axis]), place),
                   splat(detail.scale[axis]));
  };
  const auto turned = [&](const Vectors& v) HWY_ATTR {
    return Vectors{dot(splat(turn[0]), v), dot(splat(turn[1]), v), dot(splat(turn[2]), v)};
  };
  launch = {turned({moved(launch.place.x, 0), moved(launch.place.y, 1), moved(launch.place.z, 2)}),
            turned(launch.direction)};
  if (detail.outward == 0) return launch;
  const Vectors away = normalised(plus(launch.place, splat(asCreator ? emitter.position : Vec3{})));
  const Vectors mix = plus(launch.direction, scaled(minus(away, launch.direction), splat(detail.outward)));
  return {launch.place, asCreator ? mix : normalised(mix)};
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#include "sim/extent.h"

#include <cmath>

namespace fx::sim {
namespace {

using WideVec3 = std::array<double, 3>;

WideVec3 edgeBetween(const Vertex& from, const Vertex& to) {
  return {double{to.x} - from.x, double{to.y} - from.y, double{to.z} - from.z};
}

double normOf(const WideVec3& v) {
  return std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

double triangleArea(const WideVec3& a, const WideVec3& b) {
  return normOf({a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}) / 2;
}

}  // namespace

std::optional<Extent> Extent::of(const Quad& quad) {
  const WideVec3 bottom = edgeBetween(quad[0], quad[1]);
  const WideVec3 top = edgeBetween(quad[2], quad[3]);
  const WideVec3 left = edgeBetween(quad[0], quad[2]);
  const WideVec3 right = edgeBetween(quad[1], quad[3]);
  Extent extent{.area = triangleArea(bottom, left) + triangleArea(top, right)};
  if (!(extent.area > 0) || !std::isfinite(extent.area)) return std::nullopt;
  const WideVec3 origin{quad[0].x, quad[0].y, quad[0].z};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    extent.middle[axis] =
        static_cast<float>(origin[axis] + bottom[axis] / 2 + (left[axis] + right[axis]) / 4);
    extent.across[axis] = static_cast<float>((bottom[axis] + top[axis]) / 4);
    extent.upward[axis] = static_cast<float>((left[axis] + right[axis]) / 4);
  }
  return extent;
}

float Extent::reachAlong(const Vec3& direction) const {
  const auto along = [&](const Vec3& arm) {
    return double{arm[0]} * direction[0] + double{arm[1]} * direction[1] + double{arm[2]} * direction[2];
  };
  return static_cast<float>(normOf({along(across), along(upward), 0}));
}

Extent::Rectangle Extent::fromFront() const {
  // A piece of a trail that turns on the spot has an area, but next to no length.
  constexpr double kMostSlender = 1000;
  const double width =
      std::max(2 * normOf({across[0], across[1], across[2]}), std::sqrt(area) / kMostSlender);
  const double seen = normOf({across[0], across[1], 0});
  return {width, area / width, seen > 0 ? across[1] / seen : 0, seen > 0 ? across[0] / seen : 1};
}

std::array<double, 2> Extent::Rectangle::uprightSides() const {
  const std::array around{width * std::abs(cosine) + height * std::abs(sine),
                          width * std::abs(sine) + height * std::abs(cosine)};
  const double shrink = std::sqrt(width * height / (around[0] * around[1]));
  return {around[0] * shrink, around[1] * shrink};
}

void writeCorners(const ParticleView& particles, std::span<const std::uint32_t> slots, const QuadShape& shape,
                  std::span<Quad> quads, const Vec3& right, const Vec3& up) {
  const Look look{
      .keepAspect = true, .facing = shape.facing, .stretch = shape.stretch, .lengthScale = shape.lengthScale};
  writeQuads(particles, slots, look, {.aspect = static_cast<float>(shape.aspect), .right = right, .up = up},
             quads);
}

std::optional<Extent> extentOf(const ParticleView& particles, std::uint32_t slot, const QuadShape& shape,
                               const Vec3& right, const Vec3& up) {
  Quad quad;
  writeCorners(particles, {&slot, 1}, shape, {&quad, 1}, right, up);
  return Extent::of(quad);
}

}  // namespace fx::sim

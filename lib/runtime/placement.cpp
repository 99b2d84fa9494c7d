#include "runtime/placement.h"

#include <cmath>

namespace fx::runtime {
namespace {

/// In doubles, so that no product of a host's floats overflows.
double dot(const Vec3& a, const Vec3& b) {
  return double{a[0]} * b[0] + double{a[1]} * b[1] + double{a[2]} * b[2];
}

double volumeOf(const Placement::Axes& m) {
  double volume = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    volume += m[0][i] * (double{m[1][j]} * m[2][k] - double{m[1][k]} * m[2][j]);
  }
  return volume;
}

}  // namespace

// By Cramer's rule.
Vec3 Placement::simulated(const Vec3& point) const {
  if (isPlain()) return point;
  Axes solid = axes;
  // A 2D game may leave z out of its matrix.
  if (solid[2] == Vec3{}) solid[2] = kUpright[2];
  const double volume = volumeOf(solid);
  Vec3 found{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Axes replaced = solid;
    replaced[axis] = {point[0] - place[0], point[1] - place[1], point[2] - place[2]};
    // Further out, floats could not tell one particle from the next.
    constexpr double kFarthest = 1e7;
    const double way = volumeOf(replaced) / volume;
    if (!(std::abs(way) < kFarthest)) return origin;
    found[axis] = origin[axis] + static_cast<float>(way);
  }
  return found;
}

// The shortest turn from `forward` to the normal of the planes that come to face the camera.
Vec3 facingAxis(const Placement::Axes& axes, const Vec3& cameraAxis, const Vec3& forward) {
  if (axes[0][2] == 0 && axes[1][2] == 0 && forward[0] == 0 && forward[1] == 0 && cameraAxis[2] == 0)
    return cameraAxis;
  const std::array<double, 3> across{dot(axes[0], forward), dot(axes[1], forward), dot(axes[2], forward)};
  const double length = std::sqrt(across[0] * across[0] + across[1] * across[1] + across[2] * across[2]);
  if (length == 0) return cameraAxis;
  Vec3 normal{};
  for (std::size_t axis = 0; axis < 3; ++axis) normal[axis] = static_cast<float>(across[axis] / length);
  const double side = dot(normal, forward) < 0 ? -1 : 1;
  const double share = side * dot(normal, cameraAxis) / (1 + side * dot(normal, forward));
  Vec3 turned{};
  for (std::size_t axis = 0; axis < 3; ++axis)
    turned[axis] = static_cast<float>(cameraAxis[axis] - share * (forward[axis] + side * normal[axis]));
  return turned;
}

}  // namespace fx::runtime

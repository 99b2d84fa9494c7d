#include "formats/creator/placement.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/maths.h"
#include "base/number.h"
#include "formats/creator/field_paths.h"
#include "formats/creator/particle_component.h"
#include "formats/legacy/keys.h"

namespace fx::creator {
namespace {

struct Affine {
  Axes axes;
  Vector3 offset{};

  Affine operator*(const Affine& inner) const {
    Affine both{axes * inner.axes, axes * inner.offset};
    for (std::size_t i = 0; i < 3; ++i) both.offset[i] += offset[i];
    return both;
  }
};

Affine affineOf(const Transform& transform) {
  const auto [x, y, z, w] = transform.rotation;
  Axes axes{{{{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
              {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
              {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}}}};
  for (std::size_t i = 0; i < 3; ++i) {
    for (double& component : axes.of[i]) component *= transform.scale[i];
  }
  return {axes, transform.position};
}

/// A node that is saved with no size is scaled up by the game.
Transform withSize(Transform transform, bool isFlat) {
  const auto [wide, high, deep] = transform.scale;
  if (isFlat ? wide * high == 0 : wide == 0 && high == 0) transform.scale = {1, 1, 1};
  return transform;
}

/// As seen along z.
Affine flattened(Affine affine) {
  affine.axes.of[0][2] = affine.axes.of[1][2] = affine.offset[2] = 0;
  affine.axes.of[2] = {0, 0, 1};
  return affine;
}

Affine worldOf(const Node* node, bool isFlat) {
  Affine world;
  for (; node != nullptr && !node->isScene; node = node->parent.get()) {
    const Affine own = affineOf(withSize(node->transform, isFlat));
    world = (isFlat ? flattened(own) : own) * world;
  }
  return world;
}

/// Its Euler angle about z, which Creator applies between those about x and y.
double degreesOf(const Node& node) {
  const auto [x, y, z, w] = node.transform.rotation;
  const double radians =
      x == 0 && y == 0 ? 2 * maths::atan2(z, w) : maths::asin(std::clamp(2 * (x * y + z * w), -1.0, 1.0));
  return radians * 180 / std::numbers::pi;
}

Placement flatPlacement(const Node& node, double positionType) {
  Affine world = worldOf(&node, true);
  double turn = 0;
  if (positionType == 0) {
    // Free: the particles live in the world, and only their launch follows the nodes.
    world.axes = {};
    for (const Node* each = &node; each != nullptr; each = each->parent.get()) turn += degreesOf(*each);
  } else if (positionType == 1) {
    // Relative: they live in the parent.
    world = worldOf(node.parent.get(), true) * flattened({.offset = node.transform.position});
    turn = degreesOf(node);
  }
  // A quad keeps its shape, so under an uneven scale it only gets the right area.
  const double area = world.axes.volume();
  const double scale = std::sqrt(std::abs(area));
  // A mirror turns quads the other way. It is taken to swap left and right, which keeps them upright.
  const double sense = area < 0 ? -1 : 1;
  const Vector3& right = world.axes.of[0];
  return {.turn = static_cast<float>(turn),
          .frames = {.axes = world.axes,
                     .offset = world.offset,
                     .size = {scale, scale},
                     .trailWidth = scale,
                     .sense = sense,
                     .degrees = maths::atan2(sense * right[1], sense * right[0]) * 180 / std::numbers::pi}};
}

struct ScaleAndRotation {
  Vector3 scale{};
  Axes rotation;
};

/// As Creator takes a world matrix apart: a mirror is one of x, and what flattens space has no rotation.
ScaleAndRotation takenApart(const Axes& axes) {
  ScaleAndRotation parts;
  for (std::size_t i = 0; i < 3; ++i) {
    const auto [x, y, z] = axes.of[i];
    parts.scale[i] = std::sqrt(x * x + y * y + z * z);
  }
  if (std::ranges::count(parts.scale, 0.0) > 0) return parts;
  if (axes.volume() < 0) parts.scale[0] = -parts.scale[0];
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t k = 0; k < 3; ++k) parts.rotation.of[i][k] = axes.of[i][k] / parts.scale[i];
  }
  return parts;
}

enum class CreatorSpace : std::uint8_t { World, Local, Custom };

CreatorSpace spaceIn(const Component& component, std::string_view bare) {
  const Value* field = fieldOf(component.fields, bare);
  const double number = field != nullptr ? parseDouble(field->text).value_or(1) : 1;
  if (number == 0) return CreatorSpace::World;
  return number == 1 ? CreatorSpace::Local : CreatorSpace::Custom;
}

Placement spatialPlacement(const Component& component) {
  const Node& node = *component.node;
  const Affine world = worldOf(&node, false);
  const ScaleAndRotation parts = takenApart(world.axes);
  Placement placement{.frames = {.offset = world.offset}, .isInMetres = !node.isInInterface};
  const CreatorSpace space = spaceIn(component, "simulationSpace");
  if (space == CreatorSpace::World) {
    placement.births = world.axes;
    placement.launches = parts.rotation;
  } else {
    placement.frames.axes = world.axes;
  }
  if (space == CreatorSpace::Local) {
    const Axes above = takenApart(worldOf(node.parent.get(), false).axes).rotation;
    placement.gravity = (above * affineOf({.rotation = node.transform.rotation}).axes).transposed();
  }
  const CreatorSpace scaleSpace = spaceIn(component, "scaleSpace");
  Vector3 scale{};
  if (scaleSpace == CreatorSpace::World) scale = parts.scale;
  if (scaleSpace == CreatorSpace::Local) scale = withSize(node.transform, false).scale;
  placement.frames.size = {scale[0], scale[1]};
  return placement;
}

bool isSound(const Placement& placement) {
  constexpr double kFarthest = 1e6;
  const auto isNear = [](const auto& numbers) {
    return std::ranges::all_of(numbers, [](double each) { return std::abs(each) <= kFarthest; });
  };
  const auto areNear = [&](const Axes& axes) { return std::ranges::all_of(axes.of, isNear); };
  const FrameTransform& frames = placement.frames;
  return std::isfinite(placement.turn) && isNear(frames.offset) && isNear(frames.size) &&
         areNear(frames.axes) && areNear(placement.births) && areNear(placement.launches) &&
         areNear(placement.gravity);
}

}  // namespace

Vector3 Axes::operator*(const Vector3& vector) const {
  Vector3 image{};
  for (std::size_t i = 0; i < 3; ++i)
    image[i] = of[0][i] * vector[0] + of[1][i] * vector[1] + of[2][i] * vector[2];
  return image;
}

Axes Axes::operator*(const Axes& inner) const {
  return {{*this * inner.of[0], *this * inner.of[1], *this * inner.of[2]}};
}

Axes Axes::transposed() const {
  Axes other;
  for (std::size_t i = 0; i < 3; ++i) other.of[i] = {of[0][i], of[1][i], of[2][i]};
  return other;
}

double Axes::volume() const {
  const auto& [x, y, z] = of;
  return z[0] * (x[1] * y[2] - x[2] * y[1]) + z[1] * (x[2] * y[0] - x[0] * y[2]) +
         z[2] * (x[0] * y[1] - x[1] * y[0]);
}

std::optional<Vector3> Axes::sourceOf(const Vector3& image) const {
  if (volume() == 0) return std::nullopt;
  // Cramer's rule.
  Vector3 source{};
  for (std::size_t i = 0; i < 3; ++i) {
    Axes with = *this;
    with.of[i] = image;
    source[i] = with.volume() / volume();
  }
  return source;
}

Placement placementOf(const EffectFile& file) {
  const bool isSpatial = file.effect && traitsOf(file.effect->timing).hasCreator3dHabits;
  const Placement unmoved{.isInMetres = isSpatial};
  const auto& component = file.parsed().component;
  if (!component) return unmoved;
  const double positionType = parseDouble(textAt(file.root(), legacy::infoOf(legacy::Key::PositionType).name))
                                  .value_or(traitsOf(component->home).usualPositionType);
  const Placement placement =
      isSpatial ? spatialPlacement(*component) : flatPlacement(*component->node, positionType);
  return isSound(placement) ? placement : unmoved;
}

Vector3 worldPositionOf(const Node& node) {
  return worldOf(&node, false).offset;
}

}  // namespace fx::creator

#pragma once

#include <array>
#include <optional>

#include "effect/effect_file.h"
#include "formats/creator/hierarchy.h"

/// What a component's nodes make of its particles. Part of that changes how they move, and the rest only
/// where they are drawn.
namespace fx::creator {

using Vector3 = std::array<double, 3>;

/// A linear map, by what it makes of the x, y and z axis.
struct Axes {
  std::array<Vector3, 3> of{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  Vector3 operator*(const Vector3& vector) const;
  /// `inner` first.
  Axes operator*(const Axes& inner) const;
  /// Which undoes a rotation.
  Axes transposed() const;
  /// Below 0 for a mirror.
  double volume() const;
  /// The vector that it maps to `image`. Empty if it flattens space.
  std::optional<Vector3> sourceOf(const Vector3& image) const;

  bool operator==(const Axes&) const = default;
};

/// What is done to each frame.
struct FrameTransform {
  /// For places and headings.
  Axes axes;
  Vector3 offset{};
  /// Factors on a quad's width and height, and on the width of a trail.
  std::array<double, 2> size{1, 1};
  double trailWidth = 1;
  /// A quad's rotation is multiplied by the first, and then loses the second.
  double sense = 1;
  double degrees = 0;

  bool operator==(const FrameTransform&) const = default;
};

struct Placement {
  /// Degrees that are added to the angle of launch.
  float turn = 0;
  /// For particles that live in the world: what becomes of their places of birth, and of their directions.
  Axes births;
  Axes launches;
  /// From the world's axes to those that the particles live in.
  Axes gravity;
  FrameTransform frames;
  /// Otherwise a unit is a pixel.
  bool isInMetres = false;

  /// With the component's own node at the world's origin.
  Placement atOrigin() const {
    Placement moved = *this;
    moved.frames.offset = {};
    return moved;
  }

  bool operator==(const Placement&) const = default;
};

/// For a file that was read. One that is no component stays as it is.
Placement placementOf(const EffectFile& file);

/// Where a node lies in its prefab or scene.
Vector3 worldPositionOf(const Node& node);

}  // namespace fx::creator

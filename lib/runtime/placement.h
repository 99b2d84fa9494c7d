#pragma once

#include <array>
#include <cmath>

#include "effect/emitter.h"

namespace fx::runtime {

/// A host's transform of an effect. The simulation never sees it: the effect plays upright and in its own
/// units around `origin`, and what it shows is carried into the world when it is drawn. So a turned or scaled
/// effect is still the one that CI checked, forces and sub-emitters included.
struct Placement {
  using Axes = std::array<Vec3, 3>;
  static constexpr Axes kUpright{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  /// Where the effect's x, y and z point in the world.
  Axes axes = kUpright;
  /// Where the effect stands in the world, and in the simulation. They part when it moves while turned or
  /// scaled, since its particles must then stay behind by other amounts.
  Vec3 place{};
  Vec3 origin{};

  /// Whether the simulation's positions are the world's.
  bool isPlain() const { return axes == kUpright && place == origin; }

  /// An effect that turns as it goes round in circles walks straight on in the simulation, until floats are
  /// too coarse for it.
  bool hasDrifted() const {
    constexpr float kFarthest = 8192;
    return std::abs(origin[0] - place[0]) + std::abs(origin[1] - place[1]) + std::abs(origin[2] - place[2]) >
           kFarthest;
  }

  /// The point of the simulation that is drawn at `point`. Under a scale of 0 it is `origin`.
  Vec3 simulated(const Vec3& point) const;
};

/// What a camera's right or up is in the simulation, so that quads still face it when they are carried. A
/// turn about the line of sight is not taken back, so in a 2D game quads turn with the effect.
Vec3 facingAxis(const Placement::Axes& axes, const Vec3& cameraAxis, const Vec3& forward);

}  // namespace fx::runtime

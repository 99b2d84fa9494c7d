#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>

#include "sim/quads.h"

/// How much room a particle's quad takes, for all that frames, culls or measures without drawing. It is found
/// from the vertices of quads.h, so it cannot disagree with the picture.
namespace fx::sim {

/// What decides the corners of an emitter's quads, besides its particles.
struct QuadShape {
  /// Width over height, where the quad keeps the proportions of its texture's tile. Otherwise 1.
  double aspect = 1;
  Facing facing = Facing::Camera;
  float stretch = 0;
  float lengthScale = 1;

  /// `tileAspect` counts only with `Look::keepAspect`.
  static QuadShape of(const Look& look, double tileAspect = 1) {
    return {look.keepAspect ? tileAspect : 1, look.facing, look.stretch, look.lengthScale};
  }

  /// Whether place, size and rotation tell all. Most quads are so, and are measured in less time from those.
  bool isPlain(const ParticleView& particles) const { return facing == Facing::Camera && !particles.height; }

  bool operator==(const QuadShape&) const = default;
};

/// Views past the end of `shapes` are squares that face the camera.
inline QuadShape shapeAt(std::span<const QuadShape> shapes, std::size_t view) {
  return view < shapes.size() ? shapes[view] : QuadShape();
}

/// A quad as a parallelogram. For a piece of a trail that is the mean of its two ends.
struct Extent {
  Vec3 middle{};
  /// From the middle to the right side, and to the top.
  Vec3 across{};
  Vec3 upward{};
  /// Of its two triangles, as a camera that faces them sees them.
  double area = 0;

  /// Empty for a quad without area, and for one that is not finite.
  static std::optional<Extent> of(const Quad& quad);

  /// How far the ellipse within the quad reaches along a unit vector: a texture's corners are mostly clear.
  float reachAlong(const Vec3& direction) const;

  /// A rectangle of the quad's area in x and y, as if the quad were turned to the front.
  struct Rectangle {
    double width;
    double height;
    /// Of the counter-clockwise angle from x to its width.
    double sine;
    double cosine;

    /// The sides of an upright box of the same area, with the proportions of the box around it.
    std::array<double, 2> uprightSides() const;
  };
  Rectangle fromFront() const;
};

/// The quads of `slots` as a camera with these axes gets them. Colours and texture are of no account.
void writeCorners(const ParticleView& particles, std::span<const std::uint32_t> slots, const QuadShape& shape,
                  std::span<Quad> quads, const Vec3& right = {1, 0, 0}, const Vec3& up = {0, 1, 0});

std::optional<Extent> extentOf(const ParticleView& particles, std::uint32_t slot, const QuadShape& shape,
                               const Vec3& right = {1, 0, 0}, const Vec3& up = {0, 1, 0});

/// Calls `take(quad, extent)` for each quad that has an extent, in pool order, for a camera at the front.
template <typename Take>
void forEachExtent(const ParticleView& particles, const QuadShape& shape, const Take& take) {
  constexpr std::uint32_t kAtOnce = 64;
  std::array<std::uint32_t, kAtOnce> slots;
  std::array<Quad, kAtOnce> quads;
  for (std::uint32_t done = 0; done < particles.count; done += kAtOnce) {
    const std::uint32_t count = std::min(kAtOnce, particles.count - done);
    std::iota(slots.begin(), slots.begin() + count, done);
    writeCorners(particles, std::span(slots).first(count), shape, quads);
    for (const Quad& quad : std::span(quads).first(count)) {
      if (const std::optional<Extent> extent = Extent::of(quad)) take(quad, *extent);
    }
  }
}

}  // namespace fx::sim

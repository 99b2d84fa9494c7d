#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/names.h"
#include "effect/emitter.h"
#include "effect/frame.h"
#include "render/material.h"

/// Where a picture is taken from, and how to choose that from the particles. The camera stands still for a
/// whole replay, so that motion in the picture is motion of the effect.
namespace fx::render {

/// `Front` is how a 2D game shows an effect. `Angled` looks from 30 degrees to the right and 20 above.
enum class View : std::uint8_t { Front, Side, Top, Angled };
inline constexpr Names<View, 4> kViewNames{{"front", "side", "top", "angled"}};

/// In pixels from a picture's top left corner; the first pixel's centre is at 0.5, 0.5.
struct PixelPoint {
  float x = 0;
  float y = 0;
};

/// A parallel projection.
struct Camera {
  std::uint32_t width = 512;
  std::uint32_t height = 512;
  /// The unit vectors that point right and up in the picture.
  Vec3 right{1, 0, 0};
  Vec3 up{0, 1, 0};
  /// What the picture's middle shows, in units along those two.
  std::array<float, 2> center{};
  /// Pixels to a unit.
  float zoom = 1;

  /// Centred on the origin, at zoom 1.
  static Camera of(View view, std::uint32_t width, std::uint32_t height);

  PixelPoint project(const Vec3& position) const;
};

/// Where a camera sees a particle's quad, roughly. A quad without area has a `size` of 0.
struct Spot {
  Vec3 middle{};
  /// The side of a square of its area; for a piece of a trail, its width.
  float size = 0;
  double area = 0;
  /// From the middle along the camera's right and up, and along y.
  std::array<float, 2> reach{};
  float rise = 0;

  static Spot of(const ParticleView& particles, std::uint32_t slot, const sim::QuadShape& shape,
                 const Camera& camera);
};

class Sight;

/// Finds a camera that shows a run of frames, from a bounded sample of their particles. A few faint strays
/// are left outside, so that they do not shrink the rest.
class Framing {
 public:
  void add(Frame frame, std::span<const EmitterMaterial> materials = {});
  /// Only the particles that `sight` sees.
  void add(Frame frame, const Sight* sight);

  bool empty() const { return samples_.empty(); }

  /// A point that must be in the picture.
  void include(const Vec3& point);

  /// `Front` if all quads lie in one plane that faces it, `Top` if they lie in a level one, else `Angled`.
  View bestView() const;

  /// Without a view, the best.
  Camera camera(std::uint32_t width, std::uint32_t height, std::optional<View> view = std::nullopt) const;

  /// The same, but where that would shrink the particles to specks, nearer to the thick of them.
  Camera closeUp(std::uint32_t width, std::uint32_t height, std::optional<View> view = std::nullopt) const;

  /// The size that a share (0..1) of the particles stay below; 0 without any.
  float sizeAt(double share) const;

  /// Whether nearly all particles are above the height `y`.
  bool isAbove(float y) const;

 private:
  /// `weight` grows with opacity and size: it is how much the particle would be missed.
  struct Sample {
    Vec3 position;
    float radius;
    float weight;
    bool isLevel;
    /// `Spot::reach` in each `View`.
    std::array<std::array<float, 2>, 4> reaches;
  };

  void addView(const ParticleView& particles, const sim::QuadShape& shape, const Sight* sight,
               std::size_t view);

  /// The least and the greatest position to show along a view's right (0) or up (1).
  std::array<double, 2> extentAlong(View view, std::size_t axis, double strayShare) const;
  /// `camera`, which has that view, with `strayShare` of the particles' weight beyond each edge.
  Camera fitted(Camera camera, View view, double strayShare) const;
  double shareShownBy(const Camera& camera) const;

  std::vector<Sample> samples_;
  std::vector<Vec3> points_;
  /// Every `stride_`th particle is kept; `skip_` more are passed over before the next.
  std::uint64_t stride_ = 1;
  std::uint64_t skip_ = 0;
};

}  // namespace fx::render

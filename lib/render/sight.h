#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "effect/frame.h"
#include "render/blend.h"
#include "render/camera.h"
#include "render/drawing.h"
#include "render/material.h"

/// Which particles a picture would show, and so which frame is worth drawing, without drawing it.
namespace fx::render {

/// How near a particle comes to being seen.
enum class Showing : std::uint8_t {
  Absent,
  Sizeless,
  Transparent,
  Colorless,
  Underground,
  OutOfView,
  EdgeOn,
  Speck,
  Seen
};

/// Why nothing shows where no particle comes nearer, for a line such as "wrote a.png: ...". Empty for `Seen`.
std::string_view reasonFor(Showing best);

class Sight {
 public:
  /// One material for each view. Views past them are soft dots.
  Sight(std::span<const EmitterMaterial> materials, Background background);

  /// Without one, everything is in view.
  std::optional<Camera> camera;
  std::optional<float> ground;
  /// For a heat map, which shows every quad whatever its colour.
  bool overdraw = false;

  Showing of(std::size_t material, const ParticleView& particles, std::uint32_t slot) const;

  const sim::QuadShape& shapeOf(std::size_t material) const { return inkAt(material).shape; }

  struct Survey {
    Showing best = Showing::Absent;
    /// How much there is to see: much colour, spread widely. For a heat map, the area. 0 if nothing is seen.
    double interest = 0;
    /// Of all quads, seen or not.
    double area = 0;
  };

  /// From a sample of a frame. `materials` says whose each view is, where they are not simply in order.
  Survey survey(Frame frame, std::span<const std::size_t> materials = {}) const;

 private:
  /// A look, and those of its texels that are the likeliest to change a pixel.
  struct Ink {
    Look look;
    sim::QuadShape shape;
    std::array<FloatColor, 3> texels;
  };

  static Ink inkOf(const EmitterMaterial& material);
  const Ink& inkAt(std::size_t material) const { return inks_[std::min(material, inks_.size() - 1)]; }
  Showing of(const Ink& ink, const ParticleView& particles, std::uint32_t slot, const Spot& spot) const;
  Spot spotFor(const Ink& ink, const ParticleView& particles, std::uint32_t slot) const;

  std::vector<Ink> inks_;
  FloatColor background_;
};

}  // namespace fx::render

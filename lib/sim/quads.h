#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "effect/emitter.h"
#include "effect/frame.h"
#include "effect/look.h"

/// The last stage: particles to vertices. Nothing here allocates.
namespace fx::sim {

struct Vertex {
  float x, y, z;
  /// From the texture's top left corner.
  float u, v;
  std::array<std::uint8_t, 4> rgba;
};

/// Bottom left, bottom right, top left, top right: triangles 0 1 2 and 2 1 3.
using Quad = std::array<Vertex, 4>;

/// What follows a vertex's position. The first is `Vertex`, and the second what Cocos2d-x has.
enum class VertexOrder : std::uint8_t { ColorLast, ColorBeforeUv };

/// A transform of finished quads: each corner is taken along `axes`, from `place` on.
struct Carrying {
  std::array<Vec3, 3> axes{};
  Vec3 place{};
  /// If set, each quad turns and scales about a point of its own instead: this one, less `place`.
  std::optional<std::array<Column, 3>> centers;
};

struct QuadOptions {
  /// Width over height of the texture's part in use, with all its tiles. Counts only with `Look::keepAspect`.
  float aspect = 1;
  /// Added to every position.
  Vec3 offset{};
  /// The unit vectors that span an unrotated quad: the camera's right and up.
  Vec3 right{1, 0, 0};
  Vec3 up{0, 1, 0};
  const Carrying* carrying = nullptr;
  VertexOrder order = VertexOrder::ColorLast;
};

/// Fills `slots`, which has `particles.count` entries, with the slots in the order in which they are drawn.
void listInDrawOrder(const ParticleView& particles, DrawOrder order, std::span<std::uint32_t> slots);

/// Writes one quad for each of `slots`. Colour bytes are clamped, then truncated as Cocos2d-x does. A quad
/// is a parallelogram of one colour, but for a piece of a trail, whose ends have their own width and colour.
void writeQuads(const ParticleView& particles, std::span<const std::uint32_t> slots, const Look& look,
                const QuadOptions& options, std::span<Quad> quads);

/// The same for `count` slots from `first` on, which is a multiple of `kLanes`. It is several times as fast.
/// `target` need not be aligned. The caller sets the float mode.
void writeQuadRun(const ParticleView& particles, std::size_t first, std::size_t count, const Look& look,
                  const QuadOptions& options, void* target);

}  // namespace fx::sim

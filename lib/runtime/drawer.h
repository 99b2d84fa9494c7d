#pragma once

#include <fxgate/effect.h>

#include <cstdint>
#include <span>
#include <vector>

#include "sim/player.h"
#include "sim/quads.h"

namespace fx::runtime {

/// Turns a player's frame into vertices and batches.
class Drawer {
 public:
  /// Takes the memory for drawing these emitters, and any emitter of `next` that starts later.
  void reserve(std::span<const sim::PlayingEmitter> emitters, const Effect& next);

  /// Neighbouring emitters with one texture and blend share a batch. Where the blend is not commutative, a
  /// batch is sorted from back to front; particles of equal depth keep their order. Never allocates.
  const std::vector<fxgate::Batch>& draw(const sim::Player& player, const fxgate::View& view,
                                         std::span<fxgate::Vertex> vertices);

 private:
  /// One emitter's share of a batch.
  struct Part {
    const ParticleView* particles;
    /// Only what `sim::writeQuads` reads, with the host's region applied.
    Look look;
    sim::QuadOptions options;
    /// Its slots are those of `slots_` from here on.
    std::uint32_t first;
  };

  std::span<std::uint32_t> slotsOf(const Part& part);
  bool sortByDepth(const Vec3& forward);
  void writeBatch(bool sorted, const Vec3& forward, std::span<fxgate::Vertex> vertices);

  std::vector<fxgate::Batch> batches_;
  std::vector<Part> parts_;
  std::vector<std::uint32_t> slots_;
  /// A depth in the upper half, and an index into `slots_` in the lower.
  std::vector<std::uint64_t> order_;
};

}  // namespace fx::runtime

#pragma once

#include <fxgate/effect.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/placement.h"
#include "sim/player.h"
#include "sim/quads.h"

namespace fx::runtime {

/// One emitter's live particles, with all that the host has set for them. It owns nothing.
struct Drawable {
  ParticleView particles;
  const Emitter* emitter = nullptr;
  /// The name of its file.
  const char* effect = "";
  ColorSpace colorSpace = ColorSpace::Srgb;
  /// Added to every position.
  Vec3 offset{};
  /// Empty if positions are then the world's.
  std::optional<sim::Carrying> carrying;
  /// Factors on r, g and b, and the opacity.
  std::array<float, 4> tint{1, 1, 1, 1};

  /// In the world.
  Vec3 placeOf(std::uint32_t slot) const {
    const auto& columns = particles.columns;
    const Vec3 point{columns[0][slot] + offset[0], columns[1][slot] + offset[1],
                     columns[2][slot] + offset[2]};
    return carrying ? carried(point, slot) : point;
  }
  Vec3 carried(const Vec3& point, std::uint32_t slot) const;
  /// Grows `box` around its quads, as the default view gives them.
  void widen(fxgate_box& box) const;
};

bool isFinite(const fxgate::View& view);

/// Fails for a view that is not finite, and for a layout whose parts do not fit its stride.
fxgate::CallStatus checkDrawing(const fxgate::View& view, const fxgate::Mesh& mesh);

/// Turns the emitters of one or many effects into vertices and batches: `begin`, then for each effect
/// `nextEffect` and an `add` for each emitter, then `finish`. It allocates only past what was reserved or
/// drawn before.
class Drawer {
 public:
  /// Takes the memory for drawing these emitters, and any emitter of `next` that starts later.
  void reserve(std::span<const sim::PlayingEmitter> emitters, const Effect& next);

  /// Both must last until `finish`.
  void begin(const fxgate::View& view, std::vector<fxgate::Batch>& batches);
  void nextEffect() { earliestBatch_ = 0; }
  /// It joins the first batch with its texture and blend that does not come before its effect's earlier
  /// emitters. So within one effect only neighbours share a batch.
  void add(const Drawable& drawable);
  /// Where the blend is not commutative, a batch is sorted from back to front; particles of equal depth keep
  /// their order.
  void finish(fxgate::Mesh& mesh);

 private:
  /// One emitter's share of a batch.
  struct Part {
    Drawable source;
    fxgate_texture texture;
  };
  /// A batch's index in the upper half, and a part's in the lower.
  using Members = std::span<const std::uint64_t>;

  Part& partOf(std::uint64_t member) { return parts_[static_cast<std::uint32_t>(member)]; }
  void reserveOrdering(std::size_t quads);
  bool orderByDepth(Members members);
  void orderByBirth(const ParticleView& particles);
  void writeQuads(const Part& part, std::size_t count, sim::VertexOrder order, void* target) const;
  void writePart(Members member, fxgate::Mesh& mesh);
  void writeInOrder(Members members, fxgate::Mesh& mesh);

  const fxgate::View* view_ = nullptr;
  std::vector<fxgate::Batch>* batches_ = nullptr;
  /// For each batch, whether its order matters.
  std::vector<bool> sorts_;
  std::size_t earliestBatch_ = 0;
  std::vector<Part> parts_;
  std::vector<std::uint64_t> members_;
  /// What quads are sorted by in the upper half, and an index into `unordered_` in the lower.
  std::vector<std::uint64_t> order_;
  std::vector<std::uint64_t> spareOrder_;
  std::unique_ptr<sim::Quad[]> unordered_;  // NOLINT(modernize-avoid-c-arrays): a vector would clear it.
  /// What those three have room for.
  std::size_t mostOrdered_ = 0;
};

}  // namespace fx::runtime

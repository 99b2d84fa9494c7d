#pragma once

#include <fxgate/effect.h>

#include <cstdint>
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
  /// Added to every position, before the placement carries it.
  Vec3 offset{};
  /// Null if positions are the world's.
  const Placement* placement = nullptr;
  /// If set, each particle is carried from its birthplace, which lies the emitter's `center()` before this.
  std::optional<std::array<Column, 3>> centers;
  /// Factors on r, g and b, and the opacity.
  std::array<float, 4> tint{1, 1, 1, 1};

  /// `point` has the offset already.
  Vec3 inWorld(const Vec3& point, std::uint32_t slot) const;
  Vec3 placeOf(std::uint32_t slot) const {
    const auto& columns = particles.columns;
    return inWorld({columns[0][slot] + offset[0], columns[1][slot] + offset[1], columns[2][slot] + offset[2]},
                   slot);
  }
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
    /// Only what `sim::writeQuads` reads, with the host's region and tint applied.
    Look look;
    sim::QuadOptions options;
    /// Its slots are those of `slots_` from here on.
    std::uint32_t first = 0;
  };
  /// A batch's index in the upper half, and a part's in the lower.
  using Members = std::span<const std::uint64_t>;

  Part& partOf(std::uint64_t member) { return parts_[static_cast<std::uint32_t>(member)]; }
  std::span<std::uint32_t> slotsOf(const Part& part);
  bool sortByDepth(Members members);
  void writeBatch(Members members, bool sorted, std::size_t quads, fxgate::Mesh& mesh);

  const fxgate::View* view_ = nullptr;
  std::vector<fxgate::Batch>* batches_ = nullptr;
  /// For each batch, whether its order matters.
  std::vector<bool> sorts_;
  std::size_t earliestBatch_ = 0;
  std::vector<Part> parts_;
  std::vector<std::uint64_t> members_;
  /// Of the batch that is being written.
  std::vector<std::uint32_t> slots_;
  /// A depth in the upper half, and an index into `slots_` in the lower.
  std::vector<std::uint64_t> order_;
};

}  // namespace fx::runtime

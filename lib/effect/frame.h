#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/names.h"

/// What a player shows at one moment. Hashes, statistics and pictures are all made from this, so they work
/// alike on a simulation and on the dump of another engine.
namespace fx {

/// The most floats in one vector. Kernels read and write whole vectors, so arrays are padded to a multiple.
inline constexpr std::uint32_t kLanes = 16;

/// What a frame shows of a particle, in the order of a frame dump.
enum class Attribute : std::uint8_t { X, Y, Z, Size, Rotation, Red, Green, Blue, Alpha };
inline constexpr std::size_t kAttributeCount = 9;
inline constexpr Names<Attribute, kAttributeCount> kAttributeNames{
    {"x", "y", "z", "size", "rotation", "r", "g", "b", "a"}};

/// A float for each particle, or one that all share.
class Column {
 public:
  /// Zero for every particle.
  Column() = default;
  /// `values` must be readable up to the count rounded up to `kLanes`; what lies past the count is ignored.
  static Column varying(const float* values) { return {values, ~std::size_t{0}}; }
  /// `copies` holds the value `kLanes` times.
  static Column uniform(const float* copies) { return {copies, 0}; }

  bool varies() const { return mask_ != 0; }
  float operator[](std::size_t slot) const { return values_[slot & mask_]; }
  /// Where a vector of the values from `slot` on can be loaded.
  const float* from(std::size_t slot) const { return values_ + (slot & mask_); }

 private:
  static constexpr std::array<float, kLanes> kZeros{};

  Column(const float* values, std::size_t mask) : values_(values), mask_(mask) {}

  const float* values_ = kZeros.data();
  /// All ones or 0, so that neither kind of column needs a branch.
  std::size_t mask_ = 0;
};

/// What joins the particles of a trail into ribbons: one for each parent, in the order of birth. A particle's
/// quad reaches from its older neighbour to itself, so the oldest has an empty one.
struct TrailLinks {
  /// The neighbours' slots, or its own at an end. Take them through `ParticleView::linked`.
  Column older;
  Column newer;
  /// From 0 at a ribbon's newest point to 1 at its oldest: the texture's left and right side.
  Column along;
};

/// The live particles of one emitter, in pool order. It owns nothing, and lasts until its source moves on.
struct ParticleView {
  std::string_view emitter;
  std::uint32_t count = 0;
  /// Each particle's number among its emitter's births, padded like a varying column.
  const std::uint32_t* ids = nullptr;
  std::array<Column, kAttributeCount> columns;

  // Only where the emitter uses them. The first two are a dump's `size_y` and `cell`, and are hashed.
  /// With it, `Size` is the width. Under Creator's 3D timing either may be below 0, which mirrors the quad.
  std::optional<Column> height;
  /// The tile of a flipbook, a whole number.
  std::optional<Column> cell;
  /// Units a second in the latest step, for quads that follow their velocity. Otherwise it may be 0.
  std::array<Column, 3> heading;
  std::optional<TrailLinks> links;
  /// Left out of hashes, dumps and statistics, but drawn and counted in budgets.
  bool onlyDrawn = false;

  const Column& operator[](Attribute attribute) const { return columns[static_cast<std::size_t>(attribute)]; }
  const Column& heights() const { return height ? *height : (*this)[Attribute::Size]; }
  Column cells() const { return cell.value_or(Column()); }

  /// The slot that a link names. A link that a particle limit has cut leads to `slot` itself.
  std::uint32_t linked(const Column& link, std::uint32_t slot) const {
    const float other = link[slot];
    return other >= 0 && other < static_cast<float>(count) ? static_cast<std::uint32_t>(other) : slot;
  }
};

/// All the particles at one moment, from a simulation, a scene or a frame dump.
using Frame = std::span<const ParticleView>;

inline std::uint32_t liveCount(Frame frame) {
  std::uint32_t count = 0;
  for (const ParticleView& particles : frame) count += particles.count;
  return count;
}

}  // namespace fx

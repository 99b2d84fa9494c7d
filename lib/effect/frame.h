#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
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

/// The live particles of one emitter, in pool order. It owns nothing, and lasts until its source moves on.
struct ParticleView {
  std::string_view emitter;
  std::uint32_t count = 0;
  /// Each particle's number among its emitter's births, padded like a varying column.
  const std::uint32_t* ids = nullptr;
  std::array<Column, kAttributeCount> columns;

  const Column& operator[](Attribute attribute) const { return columns[static_cast<std::size_t>(attribute)]; }
};

/// All the particles at one moment, from a simulation, a scene or a frame dump.
using Frame = std::span<const ParticleView>;

inline std::uint32_t liveCount(Frame frame) {
  std::uint32_t count = 0;
  for (const ParticleView& particles : frame) count += particles.count;
  return count;
}

}  // namespace fx

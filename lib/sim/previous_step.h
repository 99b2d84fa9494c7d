#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "effect/frame.h"

namespace fx::sim {

/// What one emitter showed before its latest step, so that a moment within that step can be drawn. It only
/// watches the simulation, and takes all its memory when it is made.
class PreviousStep {
 public:
  explicit PreviousStep(std::uint32_t capacity);

  void keep(const ParticleView& particles);
  /// Of a pool of the same capacity.
  void copyFrom(const PreviousStep& other);
  void forget() { isKept_ = false; }

  /// `now`, taken back to where `share` of the step had passed. The dead are gone already. The newborn have
  /// no size yet, since nobody knows where they were. It lasts until the next call.
  ParticleView toward(ParticleView now, float share);

 private:
  /// The attributes, and then the height.
  static constexpr std::size_t kRows = kAttributeCount + 1;
  static constexpr std::uint32_t kNewborn = UINT32_MAX;

  void findEarlierSlots(const ParticleView& now);

  std::size_t stride_;
  bool isKept_ = false;
  std::vector<std::uint32_t> ids_;
  std::vector<float> kept_;
  std::vector<float> blended_;
  /// For each slot of `now`, the one that its particle had, or `kNewborn`.
  std::vector<std::uint32_t> earlierSlots_;
  /// The kept particles that have left their slots: an id in the upper half, and that slot in the lower.
  std::vector<std::uint64_t> displaced_;
};

}  // namespace fx::sim

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kinds/particles/compared_side.h"

/// Two sides may differ in length, in frame rate and in the columns that they have. This settles what can
/// still be compared, and notes what is left out, so that `identical` never claims more than was seen.
namespace fx::particles {

/// The part of two sides that can be held against each other.
struct Alignment {
  /// How many moments are compared, and how many of each side's frames lie between two of them.
  std::uint32_t frames = 0;
  std::array<std::uint32_t, 2> steps{1, 1};
  /// What sides that are played leave out.
  measure::Unknowns hidden;
  /// What a baseline has and a dump lacks. The sums of those groups say nothing.
  measure::Unknowns uncompared;
  /// One side goes on where the other is known to have ended, or is not known at all.
  bool lengthDiffers = false;
  /// For each side, whether its sums are those of `shortSums`.
  std::array<bool, 2> shortened{};
  std::vector<std::string> notes;
};

Alignment align(const ComparedSide& before, const ComparedSide& after);

struct FrameDifference {
  /// Among the moments that are compared, from 1.
  std::uint32_t first = 0;
  /// The words of `Comparison::moved`, for that moment and for later ones.
  std::vector<std::string> moved;
  std::vector<std::string> movedLater;
};

/// Empty if the sums agree throughout.
std::optional<FrameDifference> diffFrames(const measure::Trace& before, const measure::Trace& after,
                                          const Alignment& alignment);

}  // namespace fx::particles

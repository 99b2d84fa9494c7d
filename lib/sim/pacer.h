#pragma once

#include <cstdint>

#include "effect/effect.h"

namespace fx::sim {

struct Steps {
  std::uint32_t count = 0;
  /// Of each.
  double seconds = 0;
};

/// Cuts the caller's frame times into the steps of a timing.
struct Pacer {
  /// A flick divides every usual frame time evenly.
  static constexpr std::int64_t kFlicksPerSecond = 705'600'000;

  /// No steps for a time that is not above 0.
  Steps cut(Timing timing, double seconds);

  /// Under fixed timing, frame time that has not yet filled a step.
  std::int64_t pendingFlicks = 0;
};

}  // namespace fx::sim

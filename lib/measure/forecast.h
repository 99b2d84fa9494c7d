#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "effect/effect.h"
#include "measure/trace.h"

/// What a replay will cost, found before it is played, so that a limit on work can refuse before the work is
/// done. A copy of the effect with far fewer particles is played, and its cost is multiplied up. That follows
/// every rule of timing, which a formula would not.
namespace fx::measure {

/// A forecast may be too high by this factor, so only one that passes a limit by more is a reason to refuse.
inline constexpr double kForecastSlack = 1.03;

struct Forecast {
  /// The counts of the frames, the emitters' activity and the work. It ends early with the effect.
  Trace trace;
  /// As `sim::EffortMeter` counts it, up to and with each of those frames. Entry 0 is the prewarming.
  std::vector<double> effort;

  double effortOf(std::uint32_t frames) const {
    return effort[std::min<std::size_t>(frames, effort.size() - 1)];
  }
};

/// It ends as soon as the effort is above `enough`.
Forecast forecastOf(const Effect& effect, std::uint32_t fps, std::uint32_t frames, double enough);

}  // namespace fx::measure

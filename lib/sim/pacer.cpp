#include "sim/pacer.h"

#include <algorithm>

#include "sim/plan.h"

namespace fx::sim {
namespace {

constexpr std::int64_t kFlicksPerTick = Pacer::kFlicksPerSecond / kTicksPerSecond;
/// A frame time that was rounded down must not put a step off to the next frame.
constexpr std::int64_t kFlicksEarly = kFlicksPerTick / 1024;

constexpr double kLongestFrame = 3600;
/// Creator caps a step at two frames of its default 60 a second.
constexpr double kLongestCreatorStep = 2.0 / 60;

}  // namespace

Steps Pacer::cut(Timing timing, double seconds) {
  if (!(seconds > 0)) return {};
  seconds = std::min(seconds, timing == Timing::Creator3 ? kLongestCreatorStep : kLongestFrame);
  if (timing != Timing::Fixed) return {1, seconds};
  pendingFlicks += (static_cast<std::int64_t>(seconds * (2 * kFlicksPerSecond)) + 1) / 2;
  const std::int64_t ticks = (pendingFlicks + kFlicksEarly) / kFlicksPerTick;
  pendingFlicks -= ticks * kFlicksPerTick;
  return {static_cast<std::uint32_t>(ticks), 1.0 / kTicksPerSecond};
}

}  // namespace fx::sim

#include <algorithm>
#include <bit>

#include "measure/seed_statistics.h"

namespace fx::measure {
namespace {

/// Particles to gather at an emitter's busiest frame, over all runs.
constexpr std::uint32_t kWantedParticles = 16'384;
constexpr std::uint64_t kMostProfileWork = 200'000'000;
constexpr std::uint64_t kFewestRuns = 4;

bool showsAt(const Trace& trace, std::uint32_t frame) {
  return frame <= trace.frames.size() && trace.frames[frame - 1].sums.count != 0;
}

/// Keeps three leading bits, so that baselines with other random numbers mostly choose the same frames.
std::uint32_t roundFrame(std::uint32_t frame) {
  const int dropped = std::max(static_cast<int>(std::bit_width(frame)) - 3, 0);
  return frame >> dropped << dropped;
}

std::uint32_t checkpointFrame(const Trace& one, const Trace& other, const Showing& showing, double share) {
  const std::uint32_t span = showing.last - showing.first + 1;
  const std::uint32_t exact = showing.first + static_cast<std::uint32_t>(span * share);
  std::uint32_t frame = roundFrame(exact);
  if (frame < showing.first || exact - frame > span / 6) frame = exact;
  while (frame < showing.last && !showsAt(one, frame) && !showsAt(other, frame)) ++frame;
  return frame;
}

std::map<std::string, Showing> groupsOf(const Trace& one, const Trace& other, std::size_t mostEmitters) {
  const bool apart =
      one.emitters.size() > 1 && one.emitters.size() <= mostEmitters &&
      std::equal(one.emitters.begin(), one.emitters.end(), other.emitters.begin(), other.emitters.end(),
                 [](const auto& a, const auto& b) { return a.first == b.first; });
  std::map<std::string, Showing> groups;
  for (const Trace* trace : {&one, &other}) {
    for (const auto& [name, showing] : trace->emitters) groups[apart ? name : ""].include(showing);
  }
  if (groups.empty()) groups[""] = {1, static_cast<std::uint32_t>(one.frames.size()), 1};
  return groups;
}

StatisticsPlan spreadCheckpoints(const Trace& one, const Trace& other, std::uint32_t checkpoints,
                                 std::size_t mostEmitters) {
  StatisticsPlan plan;
  std::uint32_t wanted = kMostBatches;
  for (const auto& [name, showing] : groupsOf(one, other, mostEmitters)) {
    for (std::uint32_t i = 0; i < checkpoints; ++i) {
      plan.places.push_back({checkpointFrame(one, other, showing, (i + 0.4) / checkpoints), name});
    }
    wanted = std::max(wanted, std::min(kWantedParticles / showing.peak, kMostRuns));
  }
  std::stable_sort(plan.places.begin(), plan.places.end(),
                   [](const CheckpointPlace& a, const CheckpointPlace& b) { return a.frame < b.frame; });
  plan.places.erase(std::unique(plan.places.begin(), plan.places.end()), plan.places.end());

  plan.runs = std::min(wanted, affordableRuns(std::max(one.work, other.work)));
  if (plan.runs > kMostBatches) plan.runs -= plan.runs % kMostBatches;
  return plan;
}

}  // namespace

StatisticsPlan planStatistics(const Trace& one, const Trace& other) {
  constexpr std::uint32_t kCheckpoints = 8;
  constexpr std::size_t kMostEmittersApart = 32;
  return spreadCheckpoints(one, other, kCheckpoints, kMostEmittersApart);
}

StatisticsPlan planBaselineStatistics(const Trace& trace) {
  constexpr std::size_t kMostEmittersApart = 4;
  const bool apart = trace.emitters.size() > 1 && trace.emitters.size() <= kMostEmittersApart;
  return spreadCheckpoints(trace, trace, apart ? 3 : 4, kMostEmittersApart);
}

std::uint32_t affordableRuns(std::uint64_t work) {
  return static_cast<std::uint32_t>(
      std::clamp<std::uint64_t>(kMostProfileWork / (work + 1), kFewestRuns, kMostRuns));
}

StatisticsPlan planOf(const SeedStatistics& profile) {
  StatisticsPlan plan{.runs = profile.runs};
  for (const Checkpoint& checkpoint : profile.checkpoints) plan.places.push_back(checkpoint.place);
  return plan;
}

}  // namespace fx::measure

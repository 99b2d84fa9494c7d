#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "measure/source.h"
#include "measure/trace.h"

/// How a source looks over many seeds. With other random numbers every particle of an effect differs, and yet
/// the player sees the same effect. So a look is described by what the seed does not change: the count, and
/// the means, spreads and correlations of the particles, at a few checkpoints in time. look_difference.h
/// compares two such descriptions.
///
/// A plan is made first and both sides are measured by it, so that their figures belong to the same frames.
/// Baselines store the figures, so only + - * / and sqrt are used, which give the same numbers everywhere.
namespace fx::measure {

/// The attributes, then the distance from the origin, which tells a ring from a disc. The last two
/// are by how much the height exceeds the width, and the tile: both are 0 for a plain emitter, which a
/// baseline then does not list.
inline constexpr std::size_t kDistance = kAttributeCount;
inline constexpr std::size_t kExtraHeight = kDistance + 1;
inline constexpr std::size_t kCell = kDistance + 2;
inline constexpr std::size_t kVariableCount = kCell + 1;
inline constexpr std::array<std::string_view, kVariableCount> kVariableNames{
    "x", "y", "z", "size", "rotation", "r", "g", "b", "a", "distance", "taller", "cell"};

/// Runs are dealt into at most this many batches, and errors come from how the batches disagree. So particles
/// of one run need not be independent.
inline constexpr std::uint32_t kMostBatches = 32;
inline constexpr std::uint32_t kMostRuns = 512;

struct Estimate {
  double value = 0;
  /// Its standard error; 0 with a single run.
  double error = 0;
};

/// Where statistics are taken.
struct CheckpointPlace {
  std::uint32_t frame = 0;
  /// Empty for all emitters together.
  std::string emitter;

  bool operator==(const CheckpointPlace&) const = default;
};

/// The particles of one place, over all runs.
struct Checkpoint {
  CheckpointPlace place;
  Estimate count;
  std::array<Estimate, kVariableCount> mean{};
  /// The standard deviation.
  std::array<Estimate, kVariableCount> spread{};
  /// Entry [i][j] for j below i; 0 where either does not vary.
  std::array<std::array<Estimate, kVariableCount>, kVariableCount> correlation{};
};

struct SeedStatistics {
  std::uint32_t runs = 0;
  /// By frame, then by emitter.
  std::vector<Checkpoint> checkpoints;
};

struct StatisticsPlan {
  /// In rising order.
  std::vector<CheckpointPlace> places;
  /// A source with fewer gives what it has.
  std::uint32_t runs = 0;

  std::uint32_t lastFrame() const { return places.empty() ? 0 : places.back().frame; }
};

/// Spreads checkpoints over the time when either of two full traces has particles, and takes more runs where
/// those are few. Emitters are kept apart if both traces have the same, and not very many.
StatisticsPlan planStatistics(const Trace& one, const Trace& other);

/// The same with as few checkpoints as a baseline has room for.
StatisticsPlan planBaselineStatistics(const Trace& trace);

/// How many runs of this `FrameSource::work` statistics may take; at least 4.
std::uint32_t affordableRuns(std::uint64_t work);

/// The `limit-exceeded` that the runs `before` would end in, together with the statistics that `planner` then
/// plans from their trace. Nothing is played.
std::optional<Finding> refusalOfStatistics(FrameSource& source, Runs before,
                                           StatisticsPlan (*planner)(const Trace&));

/// The plan that `statistics` was measured by.
StatisticsPlan planOf(const SeedStatistics& statistics);

struct BatchSums;

/// Measures by a plan in stages, for one who may not need all of its runs. The source must outlive it.
class SeedSampler {
 public:
  SeedSampler(FrameSource& source, const StatisticsPlan& plan);
  ~SeedSampler();

  /// The figures of the first `runs` runs, of which it plays those that it has not yet. `runs` must not fall,
  /// and past `kMostBatches` must be a multiple of it. The limits on work are held against the whole plan.
  OrFinding<SeedStatistics> measure(std::uint32_t runs);

 private:
  std::optional<Finding> addRun();

  FrameSource& source_;
  StatisticsPlan plan_;
  std::uint32_t runs_ = 0;
  /// For each place.
  std::vector<std::vector<BatchSums>> batches_;
};

OrFinding<SeedStatistics> measureStatistics(FrameSource& source, const StatisticsPlan& plan);

/// `run`, with the errors that a single one of the runs of `many` has. Both were measured at the same places.
SeedStatistics withErrorsOfOneRun(SeedStatistics run, const SeedStatistics& many);

}  // namespace fx::measure

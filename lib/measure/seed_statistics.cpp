#include "measure/seed_statistics.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "measure/measure_kernels.h"
#include "measure/play.h"

namespace fx::measure {
namespace {

/// Particles to gather at an emitter's busiest frame, over all runs.
constexpr std::uint32_t kWantedParticles = 16'384;
/// In `FrameSource::work`, for all runs of one side. It counts steps and not seconds, so that a slow machine
/// takes the same runs and gives the same verdict.
constexpr std::uint64_t kMostStatisticsWork = 200'000'000;
constexpr std::uint64_t kFewestRuns = 4;

bool showsAt(const Trace& trace, std::uint32_t frame) {
  return frame <= trace.frames.size() && trace.frames[frame - 1].sums.count != 0;
}

/// Keeps three leading bits, so that baselines with other random numbers mostly choose the same frames.
std::uint32_t roundFrame(std::uint32_t frame) {
  const int dropped = std::max(static_cast<int>(std::bit_width(frame)) - 3, 0);
  return frame >> dropped << dropped;
}

/// The frame at `share` (0..1) of the time in which there are particles. It is rounded unless that moves it
/// far, and a frame in a pause between bursts gives way to the next that shows something.
std::uint32_t checkpointFrame(const Trace& one, const Trace& other, const EmitterActivity& activity,
                              double share) {
  const std::uint32_t span = activity.last - activity.first + 1;
  const std::uint32_t exact = activity.first + static_cast<std::uint32_t>(span * share);
  std::uint32_t frame = roundFrame(exact);
  if (frame < activity.first || exact - frame > span / 6) frame = exact;
  while (frame < activity.last && !showsAt(one, frame) && !showsAt(other, frame)) ++frame;
  return frame;
}

/// The emitters that get checkpoints of their own. Pooled under the empty name, a small emitter can hide
/// behind a large one, so that is done only where they are too many or cannot be paired by name. A source
/// that shows nothing still gets checkpoints, to record that its count is 0.
std::map<std::string, EmitterActivity> groupsOf(const Trace& one, const Trace& other,
                                                std::size_t mostEmitters) {
  const bool apart =
      one.emitters.size() > 1 && one.emitters.size() <= mostEmitters &&
      std::equal(one.emitters.begin(), one.emitters.end(), other.emitters.begin(), other.emitters.end(),
                 [](const auto& a, const auto& b) { return a.first == b.first; });
  std::map<std::string, EmitterActivity> groups;
  for (const Trace* trace : {&one, &other}) {
    for (const auto& [name, activity] : trace->emitters) groups[apart ? name : ""].include(activity);
  }
  if (groups.empty()) groups[""] = {1, static_cast<std::uint32_t>(one.frames.size()), 1};
  return groups;
}

StatisticsPlan spreadCheckpoints(const Trace& one, const Trace& other, std::uint32_t checkpoints,
                                 std::size_t mostEmitters) {
  StatisticsPlan plan;
  std::uint32_t wanted = kMostBatches;
  for (const auto& [name, activity] : groupsOf(one, other, mostEmitters)) {
    for (std::uint32_t i = 0; i < checkpoints; ++i) {
      plan.places.push_back({checkpointFrame(one, other, activity, (i + 0.4) / checkpoints), name});
    }
    wanted = std::max(wanted, std::min(kWantedParticles / activity.peak, kMostRuns));
  }
  std::stable_sort(plan.places.begin(), plan.places.end(),
                   [](const CheckpointPlace& a, const CheckpointPlace& b) { return a.frame < b.frame; });
  plan.places.erase(std::unique(plan.places.begin(), plan.places.end()), plan.places.end());

  plan.runs = std::min(wanted, affordableRuns(std::max(one.work, other.work)));
  // The jackknife gives all batches one weight, so they must be equally large.
  if (plan.runs > kMostBatches) plan.runs -= plan.runs % kMostBatches;
  return plan;
}

/// Of a larger emitter, every nth particle is taken.
constexpr std::uint32_t kMostSampled = 8192;

static_assert(VariableRow().size() == kVariableCount);

/// The variables of every `stride`th particle from `slot` on.
void fillRows(const ParticleView& view, std::size_t slot, std::size_t stride, std::span<VariableRow> rows) {
  const std::array columns = view.columns;
  const Column heights = view.heights();
  const Column cells = view.cells();
  for (VariableRow& v : rows) {
    const auto take = [&](auto... attributes) {
      ((v[static_cast<std::size_t>(attributes)] = columns[static_cast<std::size_t>(attributes)][slot]), ...);
    };
    take(Attribute::X, Attribute::Y, Attribute::Z, Attribute::Size, Attribute::Rotation, Attribute::Red,
         Attribute::Green, Attribute::Blue, Attribute::Alpha);
    v[kDistance] = std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    v[kExtraHeight] = heights[slot] - v[static_cast<std::size_t>(Attribute::Size)];
    v[kCell] = cells[slot];
    slot += stride;
  }
}

}  // namespace

/// What a batch of runs shows at one place. Sums and sums of products are all that the figures need, and
/// batches can be added up, so no particle has to be kept. They are weighted to stand for `count` particles.
struct BatchSums : ProductSums {
  double runs = 0;
  double count = 0;

  void add(const ParticleView& view) {
    if (view.count == 0 || view.onlyDrawn) return;
    constexpr std::size_t kRowsAtOnce = 64;
    const std::uint32_t stride = (view.count + kMostSampled - 1) / kMostSampled;
    const std::uint32_t taken = (view.count + stride - 1) / stride;
    const double weight = static_cast<double>(view.count) / taken;
    count += view.count;
    std::array<VariableRow, kRowsAtOnce> plain;
    std::array<VariableRow, kRowsAtOnce> weighted;
    for (std::size_t done = 0; done < taken; done += kRowsAtOnce) {
      const std::span rows(plain.data(), std::min(kRowsAtOnce, taken - done));
      fillRows(view, done * stride, stride, rows);
      for (std::size_t row = 0; row < rows.size() && stride > 1; ++row) {
        for (std::size_t i = 0; i < kVariableCount; ++i) weighted[row][i] = rows[row][i] * weight;
      }
      addProducts(stride > 1 ? std::span(weighted.data(), rows.size()) : rows, rows, *this);
    }
  }

  void add(const BatchSums& other) {
    runs += other.runs;
    count += other.count;
    for (std::size_t i = 0; i < kVariableCount; ++i) {
      sum[i] += other.sum[i];
      for (std::size_t j = 0; j <= i; ++j) product[i][j] += other.product[i][j];
    }
  }

  bool isFinite() const {
    double all = 0;
    for (std::size_t i = 0; i < kVariableCount; ++i) all += product[i][i];
    return std::isfinite(all);
  }
};

namespace {

Checkpoint estimatesOf(const BatchSums& sums) {
  Checkpoint result;
  if (sums.count == 0) return result;
  result.count.value = sums.count / sums.runs;
  for (std::size_t i = 0; i < kVariableCount; ++i) {
    result.mean[i].value = sums.sum[i] / sums.count;
    result.spread[i].value = deviationOf({sums.sum[i], sums.product[i][i]}, sums.count);
    for (std::size_t j = 0; j < i; ++j) {
      const double spreads = result.spread[i].value * result.spread[j].value;
      if (!(spreads > 0)) continue;
      const double covariance = sums.product[i][j] / sums.count - result.mean[i].value * result.mean[j].value;
      result.correlation[i][j].value = std::clamp(covariance / spreads, -1.0, 1.0);
    }
  }
  return result;
}

template <typename Visit>
void forEachEstimate(Checkpoint& one, const Checkpoint& other, const Visit& visit) {
  visit(one.count, other.count);
  for (std::size_t i = 0; i < kVariableCount; ++i) {
    visit(one.mean[i], other.mean[i]);
    visit(one.spread[i], other.spread[i]);
    for (std::size_t j = 0; j < i; ++j) visit(one.correlation[i][j], other.correlation[i][j]);
  }
}

/// The figures of all batches together, with their standard errors.
///
/// The textbook error, spread over the root of the count, holds for independent particles, and those of one
/// run need not be. Runs are independent, so the error is taken from them by the jackknife: leave out one
/// batch of runs at a time, and see how far the figure moves. The same few lines then serve means, spreads
/// and correlations, and assume no distribution.
Checkpoint summarize(std::span<const BatchSums> batches) {
  // from[i] is the sum of the batches from i on. With those before i added to from[i + 1], batch i is left
  // out without a subtraction, which would leave rounding errors where a variable is constant.
  std::vector<BatchSums> from(batches.size() + 1);
  for (std::size_t i = batches.size(); i-- > 0;) {
    from[i] = from[i + 1];
    from[i].add(batches[i]);
  }
  Checkpoint result = estimatesOf(from[0]);
  if (batches.size() < 2) return result;
  BatchSums earlier;
  for (std::size_t i = 0; i < batches.size(); ++i) {
    from[i + 1].add(earlier);
    forEachEstimate(result, estimatesOf(from[i + 1]), [](Estimate& all, const Estimate& rest) {
      all.error += (rest.value - all.value) * (rest.value - all.value);
    });
    earlier.add(batches[i]);
  }
  // The samples overlap in all but one batch, so the sum of squares is scaled by (n - 1) / n, not by 1 / n.
  const double share = 1 - 1 / static_cast<double>(batches.size());
  forEachEstimate(result, result,
                  [&](Estimate& all, const Estimate&) { all.error = std::sqrt(all.error * share); });
  return result;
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
      std::clamp<std::uint64_t>(kMostStatisticsWork / (work + 1), kFewestRuns, kMostRuns));
}

std::optional<Finding> refusalOfStatistics(FrameSource& source, Runs before,
                                           StatisticsPlan (*planner)(const Trace&)) {
  const Trace* sketch = source.sketch(before.frames);
  if (sketch == nullptr) return std::nullopt;
  const StatisticsPlan plan = planner(*sketch);
  return source.refusalOf(std::array{before, Runs{plan.runs, std::min(plan.lastFrame(), before.frames)}});
}

StatisticsPlan planOf(const SeedStatistics& statistics) {
  StatisticsPlan plan{.runs = statistics.runs};
  for (const Checkpoint& checkpoint : statistics.checkpoints) plan.places.push_back(checkpoint.place);
  return plan;
}

SeedSampler::SeedSampler(FrameSource& source, const StatisticsPlan& plan)
    : source_(source), plan_{plan.places, std::min(plan.runs, source.runs())}, batches_(plan.places.size()) {}

SeedSampler::~SeedSampler() = default;

OrFinding<SeedStatistics> SeedSampler::measure(std::uint32_t runs) {
  if (auto refusal = runs_ == 0 ? source_.refusalOfRuns(plan_.runs, plan_.lastFrame()) : std::nullopt)
    return *std::move(refusal);
  runs = std::min(runs, plan_.runs);
  for (std::vector<BatchSums>& batches : batches_) batches.resize(std::min(runs, kMostBatches));
  for (; runs_ < runs; ++runs_) {
    if (std::optional<Finding> fault = addRun()) return *std::move(fault);
  }
  SeedStatistics statistics{.runs = runs_};
  statistics.checkpoints.reserve(plan_.places.size());
  for (std::size_t i = 0; i < plan_.places.size(); ++i)
    statistics.checkpoints.emplace_back(summarize(batches_[i])).place = plan_.places[i];
  return statistics;
}

std::optional<Finding> SeedSampler::addRun() {
  source_.restart(runs_);
  Frame frame;
  std::uint32_t number = 0;
  for (std::size_t i = 0; i < plan_.places.size(); ++i) {
    const CheckpointPlace& place = plan_.places[i];
    if (place.frame > number) {
      const OrFinding<Frame> later = source_.ahead(place.frame - number);
      if (!later) return later.error();
      frame = *later;
      number = place.frame;
    }
    BatchSums& batch = batches_[i][runs_ % kMostBatches];
    batch.runs += 1;
    for (const ParticleView& view : frame) {
      if (place.emitter.empty() || place.emitter == view.emitter) batch.add(view);
    }
    if (!batch.isFinite()) return nonFiniteFinding(source_.path(), number, frame);
  }
  return std::nullopt;
}

OrFinding<SeedStatistics> measureStatistics(FrameSource& source, const StatisticsPlan& plan) {
  return SeedSampler(source, plan).measure(plan.runs);
}

SeedStatistics withErrorsOfOneRun(SeedStatistics run, const SeedStatistics& many) {
  for (std::size_t i = 0; i < run.checkpoints.size(); ++i) {
    forEachEstimate(run.checkpoints[i], many.checkpoints[i], [&](Estimate& own, const Estimate& pooled) {
      own.error = pooled.error * std::sqrt(many.runs);
    });
  }
  return run;
}

}  // namespace fx::measure

#include "measure/seed_statistics.h"

#include <algorithm>
#include <cmath>

#include "measure/measure_kernels.h"
#include "measure/play.h"

namespace fx::measure {
namespace {

/// Of a larger emitter, every nth particle is taken.
constexpr std::uint32_t kMostSampled = 8192;

using Variables = std::array<double, kVariableCount>;

/// What a batch of runs shows at one place.
struct BatchSums {
  double runs = 0;
  double count = 0;
  /// The sums below are weighted, so that they stand for `count` particles.
  Variables sum{};
  std::array<Variables, kVariableCount> product{};

  void add(const ParticleView& view) {
    if (view.count == 0) return;
    const std::uint32_t stride = (view.count + kMostSampled - 1) / kMostSampled;
    const std::uint32_t taken = (view.count + stride - 1) / stride;
    const double weight = static_cast<double>(view.count) / taken;
    count += view.count;
    for (std::uint32_t slot = 0; slot < view.count; slot += stride) {
      Variables v;
      for (std::size_t i = 0; i < kAttributeCount; ++i) v[i] = view.columns[i][slot];
      v[kDistance] = std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
      for (std::size_t i = 0; i < kVariableCount; ++i) {
        const double weighted = v[i] * weight;
        sum[i] += weighted;
        for (std::size_t j = 0; j <= i; ++j) product[i][j] += weighted * v[j];
      }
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

Checkpoint estimatesOf(const BatchSums& sums) {
  Checkpoint result;
  if (sums.count == 0) return result;
  result.count.value = sums.count / sums.runs;
  for (std::size_t i = 0; i < kVariableCount; ++i) {
    result.mean[i].value = sums.sum[i] / sums.count;
    result.spread[i].value = deviationOf({sums.sum[i], sums.product[i][i]}, sums.count);
    for (std::size_t j = 0; j < i; ++j) {
      const double spreads = result.spread[i].value * result.spread[j].value;
      const double covariance = sums.product[i][j] / sums.count - result.mean[i].value * result.mean[j].value;
      if (spreads > 0) result.correlation[i][j].value = std::clamp(covariance / spreads, -1.0, 1.0);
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

/// The errors are the jackknife's: how far each figure moves when one batch is left out.
Checkpoint summarize(std::span<const BatchSums> batches) {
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
  const double share = 1 - 1 / static_cast<double>(batches.size());
  forEachEstimate(result, result,
                  [&](Estimate& all, const Estimate&) { all.error = std::sqrt(all.error * share); });
  return result;
}

}  // namespace

OrFinding<SeedStatistics> measureStatistics(FrameSource& source, const StatisticsPlan& plan) {
  SeedStatistics profile{.runs = std::min(plan.runs, source.runs())};
  std::vector<std::vector<BatchSums>> sums(plan.places.size(),
                                           std::vector<BatchSums>(std::min(profile.runs, kMostBatches)));
  for (std::uint32_t run = 0; run < profile.runs; ++run) {
    source.restart(run);
    OrFinding<Frame> frame = Frame{};
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < plan.places.size(); ++i) {
      const CheckpointPlace& place = plan.places[i];
      for (; number < place.frame && frame; ++number) frame = source.next();
      if (!frame) return frame.error();
      BatchSums& batch = sums[i][run % kMostBatches];
      batch.runs += 1;
      for (const ParticleView& view : *frame) {
        if (place.emitter.empty() || place.emitter == view.emitter) batch.add(view);
      }
      if (!batch.isFinite()) return nonFiniteFinding(source.path(), number, *frame);
    }
  }
  for (std::size_t i = 0; i < plan.places.size(); ++i) {
    profile.checkpoints.push_back(summarize(sums[i]));
    profile.checkpoints.back().place = plan.places[i];
  }
  return profile;
}

}  // namespace fx::measure

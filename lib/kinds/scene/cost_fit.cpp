#include "kinds/scene/cost_fit.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "base/rules/scene.h"
#include "base/utf8.h"

namespace fx::scene {
namespace {

constexpr std::size_t kTerms = kCostTerms.size();
using TermSet = std::bitset<kTerms>;
using TermRow = std::array<double, kTerms>;

/// How a frame differs from an earlier one.
struct LoadChange {
  TermRow counts{};
  double ms = 0;

  double unexplainedBy(const CostModel& model) const {
    double rest = ms;
    for (std::size_t k = 0; k < kTerms; ++k) rest -= counts[k] * model.*kCostTerms[k].ms;
    return rest;
  }
};

/// The rest of a game takes more time in one minute than in the next, and a fit of the times themselves would
/// blame that on whatever effects play then. Within half a second it mostly cancels out.
std::vector<LoadChange> changesIn(std::span<const TimedFrame> frames) {
  const std::size_t apart = std::clamp<std::size_t>(frames.size() / 2, 1, kTicksPerSecond / 2);
  std::vector<LoadChange> changes;
  for (std::size_t i = apart; i < frames.size(); ++i) {
    const TimedFrame& earlier = frames[i - apart];
    LoadChange& change = changes.emplace_back(LoadChange{.ms = frames[i].ms - earlier.ms});
    for (std::size_t k = 0; k < kTerms; ++k) {
      change.counts[k] =
          static_cast<double>(kCostTerms[k].countIn(frames[i].load)) - kCostTerms[k].countIn(earlier.load);
    }
  }
  return changes;
}

/// From no load and no time at all.
std::vector<LoadChange> wholesOf(std::span<const TimedFrame> frames) {
  std::vector<LoadChange> wholes;
  for (const TimedFrame& frame : frames) {
    LoadChange& whole = wholes.emplace_back(LoadChange{.ms = frame.ms});
    for (std::size_t k = 0; k < kTerms; ++k) whole.counts[k] = kCostTerms[k].countIn(frame.load);
  }
  return wholes;
}

/// The sums of products of the counts, with each other and with the times that they are to explain.
struct NormalEquations {
  std::array<TermRow, kTerms> counts{};
  TermRow times{};
  double squares = 0;
};

/// `fixed` has the costs that are not fitted, and 0 for the others.
NormalEquations equationsOf(std::span<const LoadChange> changes, const CostModel& fixed) {
  NormalEquations sums;
  for (const LoadChange& change : changes) {
    const double rest = change.unexplainedBy(fixed);
    sums.squares += rest * rest;
    for (std::size_t i = 0; i < kTerms; ++i) {
      sums.times[i] += change.counts[i] * rest;
      for (std::size_t j = 0; j < kTerms; ++j) sums.counts[i][j] += change.counts[i] * change.counts[j];
    }
  }
  return sums;
}

struct TermSolution {
  /// Those that were asked for, but for any that the ones before it explain already.
  TermSet terms;
  TermRow costs{};
  /// Times the variance of a change in time, that of a cost.
  TermRow spreads{};
  double squares = 0;
};

/// Sweeps one term after the other, which leaves the inverse of their sums in place.
TermSolution solveFor(NormalEquations sums, TermSet terms) {
  constexpr double kLeastOwnShare = 1e-9;
  const NormalEquations given = sums;
  auto& a = sums.counts;
  for (std::size_t k = 0; k < kTerms; ++k) {
    const double pivot = a[k][k];
    terms[k] = terms[k] && pivot > kLeastOwnShare * given.counts[k][k];
    if (!terms[k]) continue;
    a[k][k] = 1;
    for (double& entry : a[k]) entry /= pivot;
    sums.times[k] /= pivot;
    for (std::size_t i = 0; i < kTerms; ++i) {
      if (i == k) continue;
      const double factor = std::exchange(a[i][k], 0);
      for (std::size_t j = 0; j < kTerms; ++j) a[i][j] -= factor * a[k][j];
      sums.times[i] -= factor * sums.times[k];
    }
  }
  TermSolution solution{.terms = terms, .squares = given.squares};
  for (std::size_t k = 0; k < kTerms; ++k) {
    if (!terms[k]) continue;
    solution.costs[k] = sums.times[k];
    solution.spreads[k] = a[k][k];
    solution.squares -= sums.times[k] * given.times[k];
  }
  return solution;
}

/// The best solution without a negative cost is the free one of some subset of the terms, and there are few.
CostFit leastSquares(std::span<const LoadChange> changes, const CostModel& before) {
  const TermSolution free = solveFor(equationsOf(changes, {}), TermSet().set());
  CostFit fit{before};
  for (std::size_t k = 0; k < kTerms; ++k) {
    if (free.terms[k]) fit.model.*kCostTerms[k].ms = 0;
  }
  const NormalEquations sums = equationsOf(changes, fit.model);
  TermSolution best{.squares = std::numeric_limits<double>::infinity()};
  for (unsigned long subset = 0; subset < 1UL << kTerms; ++subset) {
    const TermSolution solution = solveFor(sums, free.terms & TermSet(subset));
    if (std::ranges::min(solution.costs) >= 0 && solution.squares < best.squares) best = solution;
  }
  const double freedom =
      std::max(1.0, static_cast<double>(changes.size()) - static_cast<double>(free.terms.count()));
  for (std::size_t k = 0; k < kTerms; ++k) {
    if (!free.terms[k]) continue;
    fit.model.*kCostTerms[k].ms = static_cast<float>(best.costs[k]);
    fit.errors[k] = std::sqrt(std::max(0.0, best.squares / freedom * free.spreads[k]));
  }
  return fit;
}

/// 0 for no items.
template <typename Item, typename ValueOf>
double medianOver(std::span<const Item> items, const ValueOf& valueOf) {
  std::vector<double> values(std::max<std::size_t>(items.size(), 1));
  std::ranges::transform(items, values.begin(), valueOf);
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::ranges::nth_element(values, middle);
  return *middle;
}

CostFit withoutHitches(std::span<const LoadChange> changes, const CostModel& before) {
  // Six medians are four standard deviations of normal noise, and no clock for frames is finer than 10 µs.
  // The first fit is bent by the hitches themselves.
  constexpr double kHitchMedians = 6;
  constexpr double kFinestMs = 0.01;
  constexpr int kRounds = 6;
  CostFit fit = leastSquares(changes, before);
  for (int round = 0; round < kRounds; ++round) {
    const auto missOf = [&](const LoadChange& change) { return std::abs(change.unexplainedBy(fit.model)); };
    const double most = std::max(kHitchMedians * medianOver(changes, missOf), kFinestMs);
    std::vector<LoadChange> usual(changes.begin(), changes.end());
    std::erase_if(usual, [&](const LoadChange& change) { return missOf(change) > most; });
    fit = leastSquares(usual, before);
  }
  return fit;
}

}  // namespace

CostFit fitCosts(std::span<const TimedFrame> frames, const CostModel& before) {
  if (frames.empty()) return {before};
  CostFit fit = withoutHitches(changesIn(frames), before);
  fit.model.baseMs = 0;
  const auto restOf = [&](const TimedFrame& frame) { return frame.ms - costOf(frame.load, fit.model); };
  fit.model.baseMs = static_cast<float>(medianOver(frames, restOf));
  if (fit.model.baseMs < 0) {
    // Those costs come to more than whole frames take, so the times themselves are the better guide.
    CostModel free = fit.model;
    free.baseMs = 0;
    fit = withoutHitches(wholesOf(frames), free);
  }
  fit.missAfter = medianOver(frames, [&](const TimedFrame& frame) { return std::abs(restOf(frame)); });
  fit.missBefore = medianOver(
      frames, [&](const TimedFrame& frame) { return std::abs(frame.ms - costOf(frame.load, before)); });
  return fit;
}

OrFindings<CostFit> fitCosts(const LoadedScene& loaded) {
  std::vector<TimedFrame> frames;
  const auto runner = loaded.start();
  while (runner->frame() < loaded.options.frameMs.size() && runner->advance())
    frames.push_back({runner->usage().granted, runner->usage().frameMs});
  if (std::optional<Finding> fault = faultOf(*runner, loaded.path)) return Findings{*std::move(fault)};
  return fitCosts(frames, loaded.options.profile.value_or(DeviceProfile()).cost);
}

OrFindings<measure::Table> fitTable(const LoadedScene& loaded) {
  const DeviceProfile profile = loaded.options.profile.value_or(DeviceProfile());
  if (loaded.options.frameMs.empty()) {
    return Findings{fileFinding(rules::kSceneFileUnusable, loaded.path,
                                "it has no recorded frame times for the profile " + inQuotes(profile.name),
                                "record the scene in a game, or give --frame-times")};
  }
  const OrFindings<CostFit> fit = fitCosts(loaded);
  if (!fit) return fit.error();
  measure::Table table{.columns = {"setting", "profile", "fitted", "standard_error"}};
  for (std::size_t k = 0; k < kTerms; ++k) {
    const CostTerm& term = kCostTerms[k];
    const std::optional<double> error = fit->errors[k];
    table.rows.push_back(
        {Value::string(term.key), measure::measured(profile.cost.*term.ms),
         error || term.ms == &CostModel::baseMs ? measure::measured(fit->model.*term.ms) : Value(),
         error ? measure::measured(*error) : Value()});
  }
  table.rows.push_back({Value::string("median miss"), measure::measured(fit->missBefore),
                        measure::measured(fit->missAfter), Value()});
  return table;
}

}  // namespace fx::scene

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

/// The sums of products of the counts, with each other and with the times that they are to explain.
struct NormalEquations {
  std::array<TermRow, kTerms> counts{};
  TermRow times{};
  double squares = 0;
};

/// `fixed` has the costs that are not fitted, and 0 for the others.
NormalEquations equationsOf(std::span<const TimedFrame> frames, const CostModel& fixed) {
  NormalEquations sums;
  for (const TimedFrame& frame : frames) {
    const double rest = frame.ms - costOf(frame.load, fixed);
    sums.squares += rest * rest;
    for (std::size_t i = 0; i < kTerms; ++i) {
      const double count = kCostTerms[i].countIn(frame.load);
      sums.times[i] += count * rest;
      for (std::size_t j = 0; j < kTerms; ++j) sums.counts[i][j] += count * kCostTerms[j].countIn(frame.load);
    }
  }
  return sums;
}

struct TermSolution {
  /// Those that were asked for, but for any that the ones before it explain already.
  TermSet terms;
  TermRow costs{};
  /// Times the variance of a frame's time, that of a cost.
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
CostFit leastSquares(std::span<const TimedFrame> frames, const CostModel& before) {
  const TermSolution free = solveFor(equationsOf(frames, {}), TermSet().set());
  CostFit fit{before};
  for (std::size_t k = 0; k < kTerms; ++k) {
    if (free.terms[k]) fit.model.*kCostTerms[k].ms = 0;
  }
  const NormalEquations sums = equationsOf(frames, fit.model);
  TermSolution best{.squares = std::numeric_limits<double>::infinity()};
  for (unsigned long subset = 0; subset < 1UL << kTerms; ++subset) {
    const TermSolution solution = solveFor(sums, free.terms & TermSet(subset));
    if (std::ranges::min(solution.costs) >= 0 && solution.squares < best.squares) best = solution;
  }
  const double freedom =
      std::max(1.0, static_cast<double>(frames.size()) - static_cast<double>(free.terms.count()));
  for (std::size_t k = 0; k < kTerms; ++k) {
    if (!free.terms[k]) continue;
    fit.model.*kCostTerms[k].ms = static_cast<float>(best.costs[k]);
    fit.errors[k] = std::sqrt(std::max(0.0, best.squares / freedom * free.spreads[k]));
  }
  return fit;
}

double missOf(const TimedFrame& frame, const CostModel& model) {
  return std::abs(frame.ms - costOf(frame.load, model));
}

double medianMiss(std::span<const TimedFrame> frames, const CostModel& model) {
  std::vector<double> misses;
  misses.reserve(frames.size());
  for (const TimedFrame& frame : frames) misses.push_back(missOf(frame, model));
  const auto middle = misses.begin() + static_cast<std::ptrdiff_t>(misses.size() / 2);
  std::ranges::nth_element(misses, middle);
  return *middle;
}

}  // namespace

CostFit fitCosts(std::span<const TimedFrame> frames, const CostModel& before) {
  if (frames.empty()) return {before};
  // Six medians are four standard deviations of normal noise. The first fit is bent by the hitches
  // themselves.
  constexpr double kHitchMedians = 6;
  constexpr int kRounds = 4;
  CostFit fit = leastSquares(frames, before);
  for (int round = 0; round < kRounds; ++round) {
    const double most = kHitchMedians * medianMiss(frames, fit.model);
    std::vector<TimedFrame> usual(frames.begin(), frames.end());
    std::erase_if(usual, [&](const TimedFrame& frame) { return missOf(frame, fit.model) > most; });
    fit = leastSquares(usual, before);
  }
  fit.missBefore = medianMiss(frames, before);
  fit.missAfter = medianMiss(frames, fit.model);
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
    table.rows.push_back({Value::string(term.key), measure::measured(profile.cost.*term.ms),
                          error ? measure::measured(fit->model.*term.ms) : Value(),
                          error ? measure::measured(*error) : Value()});
  }
  table.rows.push_back({Value::string("median miss"), measure::measured(fit->missBefore),
                        measure::measured(fit->missAfter), Value()});
  return table;
}

}  // namespace fx::scene

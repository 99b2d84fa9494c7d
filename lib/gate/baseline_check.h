#pragma once

#include <functional>

#include "gate/driver.h"

/// The driver of `replay-hash --check`, `--update` and `--prune`.
namespace fx::gate {

/// What a run does with the baselines.
struct BaselinePolicy {
  /// Whether inputs are held to their baselines, as they are by `--check` and `--update`.
  bool compares = true;
  /// Verdicts whose baselines are written again, or for `Removed`, deleted. `Identical` stands for outdated
  /// ones.
  VerdictSet accepts;
  /// Verdicts that do not fail the run.
  VerdictSet allows;
  /// Whether a baseline that still holds is written again just for its format.
  bool upgrades = false;
  /// Whether components pass while none has a baseline. Not if the baselines may be elsewhere.
  bool sparesUngated = true;
};

/// What became of one asset, or of a baseline that has none any more.
struct BaselineResult {
  /// What a report names: the asset, or the orphaned baseline.
  std::string path;
  /// For one part of a file: that file.
  std::string file;
  /// Null for an orphan.
  const Kind* kind = nullptr;
  /// Without its records of frames. Empty if nothing was compared.
  std::optional<Comparison> comparison;
  /// The baseline, if it was written or deleted.
  std::string changedBaseline;
  Findings findings;
  /// Why the baselines folder could not be changed. It is among the findings too.
  std::optional<Error> failure;
};

struct BaselineTotals {
  std::size_t skipped = 0;
  /// Those of the other shards too.
  std::size_t orphans = 0;
};

/// Holds each selected asset to its baseline, and writes what the policy accepts. `consume` gets the results
/// in the order of the files, and then those of the baselines under the walked folders that no asset was held
/// to.
BaselineTotals checkBaselines(const Workspace& workspace, const Selection& selection,
                              const BaselinePolicy& policy,
                              const std::function<void(BaselineResult)>& consume,
                              const Progress& progress = {});

}  // namespace fx::gate

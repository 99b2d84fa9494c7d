#pragma once

#include <optional>
#include <string>

#include "base/finding.h"
#include "gate/baseline_folder.h"
#include "gate/comparison.h"
#include "gate/conditions.h"
#include "gate/former_names.h"
#include "project/discovery.h"

namespace fx::gate {

/// What a run does with the baselines.
struct GatePolicy {
  /// Whether inputs are held to their baselines, as they are by `--check` and `--update`.
  bool compares = true;
  /// Verdicts whose baselines are written again, or for `Removed`, deleted. `Identical` stands for outdated
  /// ones.
  VerdictSet accepts;
  /// Verdicts that do not fail the run.
  VerdictSet allows;
};

struct GateResult {
  /// What a report names: the input, or an orphaned baseline.
  std::string path;
  project::InputKind kind = project::InputKind::Other;
  /// Without its records of frames. Empty if nothing was compared.
  std::optional<Comparison> comparison;
  /// The baseline, if it was written or deleted.
  std::string changedBaseline;
  Findings findings;
  /// Why the baselines folder could not be changed.
  std::optional<Error> failure;
};

/// Holds inputs to their baselines. Threads may share it; its arguments must outlive it.
class Gate {
 public:
  Gate(const Kinds& kinds, const Conditions& conditions, const GatePolicy& policy);

  GateResult pass(const project::InputFile& file, const FormerNames& formerNames) const;

  /// For a baseline whose input is gone.
  GateResult passOrphan(const std::string& inProject) const;

  const BaselineFolder& folder() const { return folder_; }

 private:
  bool accepts(const Comparison& comparison) const;
  void record(const Kind& kind, const Subject& subject, const SourceText* previous, GateResult& result) const;
  Findings findingsOf(const project::Input& input, const Comparison& comparison) const;
  void noteMove(const Kind& kind, const Subject& subject, const FormerNames& formerNames,
                Finding& missing) const;
  Finding graded(Finding finding, Verdict verdict) const;

  const Kinds& kinds_;
  const Conditions& conditions_;
  GatePolicy policy_;
  BaselineFolder folder_;
};

}  // namespace fx::gate

#include "replay/gate_run.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "common_options.h"
#include "gate/describe.h"
#include "gate/gate.h"
#include "os/console.h"
#include "os/files.h"
#include "os/parallel.h"
#include "os/paths.h"
#include "progress.h"
#include "project/config.h"
#include "project/reach.h"
#include "replay/kinds.h"
#include "replay/replay_options.h"
#include "report/report_options.h"
#include "report/shard.h"

namespace fx::tools {
namespace {

using gate::Verdict;

gate::GatePolicy policyFrom(const Arguments& arguments) {
  requireAtMostOne(arguments, {"--check", "--update", "--dump"});
  requireAtMostOne(arguments, {"--check", "--prune", "--dump"});
  const bool updates = arguments.has("--update");
  if (arguments.has("--only") && !updates) throw CannotRun("--only goes with --update");
  gate::GatePolicy policy{.compares = updates || arguments.has("--check"),
                          .allows = verdictsFrom(arguments, kAllowOption)};
  if (arguments.has("--only")) {
    policy.accepts = verdictsFrom(arguments, kOnlyOption);
  } else if (updates) {
    policy.accepts = {Verdict::Identical, Verdict::Reshuffled, Verdict::Added, Verdict::Changed};
  }
  if (arguments.has("--prune")) policy.accepts.add(Verdict::Removed);
  if (updates) policy.allows.add(Verdict::Removed);
  return policy;
}

std::string changeLine(const gate::GateResult& result, const gate::Comparison& comparison) {
  const std::string path = printable(result.changedBaseline);
  if (comparison.verdict == Verdict::Removed) return fmt::format("removed {}\n", path);
  if (comparison.verdict == Verdict::Added) return fmt::format("added   {}\n", path);
  const bool damaged = comparison.cause == gate::Cause::Unreadable;
  return fmt::format("updated {} ({})\n", path,
                     damaged ? "it was damaged" : printable(gate::summaryOf(comparison)));
}

/// Without an fxgate.toml the working folder is the root, so a run from a subfolder would start a second set.
void logBaselinesAbove(const project::Settings& settings) {
  if (os::fileType(settings.baselines) != os::FileType::Missing) return;
  const std::string top = project::repositoryOf(settings.root);
  for (std::string folder = settings.root; folder != top;) {
    folder = paths::parent(folder);
    if (os::fileType(project::defaultSettings(folder).baselines) != os::FileType::Folder) continue;
    os::print(os::Stream::Log,
              fmt::format(
                  "there are baselines in {}; to use those, run fxgate there, or put an fxgate.toml there\n",
                  paths::relativeTo(folder, os::workingFolder())));
    return;
  }
}

/// Gathers the results of a run, in order.
class GateTally {
 public:
  void add(gate::GateResult result) {
    if (result.failure) throw CannotRun(result.failure->message);
    countInput(result);
    if (!result.comparison) return;
    report_.files.push_back(result.path);
    verdicts_.add(result.comparison->verdict);
    unplayable_ |= result.comparison->cause == gate::Cause::Unreadable &&
                   std::any_of(result.findings.begin(), result.findings.end(),
                               [&](const Finding& finding) { return finding.path == result.path; });
    if (!result.changedBaseline.empty()) changes_.push_back(changeLine(result, *result.comparison));
    if (!result.findings.empty())
      failures_.emplace_back(*std::move(result.comparison), std::move(result.findings));
  }

  std::size_t skipped() const { return report_.counts.skipped; }

  Exit publish(const ReportOutput& output, bool writes) {
    std::stable_sort(failures_.begin(), failures_.end(),
                     [](const auto& a, const auto& b) { return gate::isWorse(a.first, b.first); });
    for (const auto& [comparison, findings] : failures_) {
      report_.findings.insert(report_.findings.end(), findings.begin(), findings.end());
    }
    if (!output.printsText()) return output.publish(report_);
    for (const std::string& line : changes_) os::print(os::Stream::Out, line);
    const Exit exit = output.publish(report_);
    const std::string changed =
        writes ? fmt::format("; {} changed on disk", counted(changes_.size(), "baseline")) : "";
    os::print(os::Stream::Out, fmt::format("{}{}\n", verdicts_.inWords(), changed));
    if (unplayable_)
      os::print(os::Stream::Log,
                "to leave out a file that cannot be played, list it under exclude in fxgate.toml\n");
    return exit;
  }

 private:
  void countInput(const gate::GateResult& result) {
    if (result.kind == project::InputKind::Scene) {
      ++report_.counts.scenes;
    } else if (result.kind == project::InputKind::Shader) {
      ++report_.counts.shaders;
    } else if (result.kind != project::InputKind::Other) {
      ++report_.counts.effects;
    } else if (!result.comparison) {
      ++report_.counts.skipped;
    }
  }

  report::Report report_{.command = "replay-hash"};
  gate::VerdictCounts verdicts_;
  bool unplayable_ = false;
  std::vector<std::string> changes_;
  std::vector<std::pair<gate::Comparison, Findings>> failures_;
};

}  // namespace

Exit runGate(const Arguments& arguments) {
  const gate::GatePolicy policy = policyFrom(arguments);
  const project::Settings settings = settingsFrom(arguments);
  if (!arguments.has("--baselines")) {
    orStop(project::requireInRepository(settings.baselines, settings.root, "--baselines"));
    logBaselinesAbove(settings);
  }
  const Shard shard(arguments);
  const ReportOutput output(arguments, settings);
  const gate::Kinds kinds = kindsFrom(arguments);
  const gate::Conditions conditions = conditionsFrom(arguments, settings);
  const gate::Gate gate(kinds, conditions, policy);
  const project::Discovery found = orStop(project::discover(arguments.operands, settings));
  const std::vector<project::InputFile> files = shard.select(found.files);
  std::vector<std::string> orphans = gate.folder().vanished(found);
  const gate::FormerNames formerNames(orphans);
  const std::size_t allOrphans = orphans.size();
  std::erase_if(orphans, [&](const std::string& input) { return !shard.holds(input); });

  GateTally tally;
  Progress progress;
  const std::size_t count = files.size() + orphans.size();
  os::mapInOrder(
      count, settings.jobs,
      [&](std::size_t i) {
        return i < files.size() ? gate.pass(files[i], formerNames)
                                : gate.passOrphan(orphans[i - files.size()]);
      },
      [&](std::size_t i, gate::GateResult result) {
        tally.add(std::move(result));
        progress(i + 1, count);
      });
  shard.requireInputs(arguments, files.size() - tally.skipped() + allOrphans, found.files, settings);
  return tally.publish(output, !arguments.has("--check"));
}

}  // namespace fx::tools

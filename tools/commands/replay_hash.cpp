#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/fingerprint.h"
#include "base/text.h"
#include "base/utf8.h"
#include "gate/baseline_check.h"
#include "gate/dump_file.h"
#include "gate/wording.h"
#include "options.h"
#include "os/console.h"
#include "os/paths.h"
#include "os/signals.h"
#include "output.h"
#include "project/config.h"
#include "project/repository.h"
#include "report/listing.h"

namespace fx::tools {
namespace {

using gate::Verdict;

constexpr std::array<std::string_view, 3> kAcceptableVerdicts{"reshuffled", "added", "changed"};
constexpr Option kOnlyOption{"--only", "VERDICT",
                             "With --update, accept only these: reshuffled, added, changed", true,
                             kAcceptableVerdicts};

constexpr std::array<std::string_view, 3> kAllowableVerdicts{"reshuffled", "added", "removed"};
constexpr Option kAllowOption{"--allow", "VERDICT", "Do not fail on these: reshuffled, added, removed", true,
                              kAllowableVerdicts};

gate::VerdictSet verdictsFrom(const Arguments& arguments, const Option& option) {
  gate::VerdictSet verdicts;
  for (const std::string_view word : choicesFrom(arguments, option)) {
    if (const std::optional<Verdict> verdict = gate::kVerdictNames.parse(word)) verdicts.add(*verdict);
  }
  return verdicts;
}

struct HashLines {
  std::string text;
  Findings findings;
};

HashLines hashLinesOf(const gate::Asset& asset, const std::optional<std::string>& dump) {
  if (dump) {
    os::Files& files = asset.workspace->files();
    const OrFindings<measure::Playback> playback = asset.kind->open(asset);
    Findings findings = playback ? orStop(gate::writeDump(files, *playback, *dump)) : playback.error();
    if (!findings.empty()) return HashLines{.findings = std::move(findings)};
  }
  const auto hashes = asset.kind->hashes(asset);
  if (!hashes) return HashLines{.findings = hashes.error()};
  HashLines lines;
  for (const auto& [aspect, value] : *hashes) {
    lines.text +=
        fmt::format("{}  {}\n", hex64(value), printable(gate::Asset::withPart(asset.name(), aspect)));
  }
  return lines;
}

Exit printHashes(const Arguments& arguments, os::Files& files) {
  for (const std::string_view option : {"--only", "--upgrade", "--allow", "--report"}) {
    if (arguments.has(option)) throw CannotRun(fmt::format("{} goes with --check or --update", option));
  }
  if (arguments.text("--format").value_or("text") != "text")
    throw CannotRun("--format goes with --check or --update");
  const gate::Workspace workspace = workspaceFrom(arguments, files);
  const gate::Selection selection = selectionFrom(arguments, workspace);
  const std::optional<std::string> dump = arguments.text("--dump");
  if (dump && !namesOneAsset(workspace, selection))
    throw CannotRun("--dump takes one file at a time, or one component as FILE#Root/Child");

  std::size_t inputs = 0;
  Findings failures;
  const std::size_t skipped = gate::forEachAsset(
      workspace, selection.files(),
      [&](const gate::Asset& asset) {
        HashLines lines = hashLinesOf(asset, dump);
        asset.claim(lines.findings);
        return std::optional(std::move(lines));
      },
      [&](const HashLines& lines) {
        ++inputs;
        failures.insert(failures.end(), lines.findings.begin(), lines.findings.end());
        os::print(os::Stream::Out, lines.text);
        os::endIfPipeClosed();
      });
  requireInputs(arguments, inputs, workspace, selection);
  logFindings(arguments, failures);
  logSkipped(skipped);
  return failures.empty() ? Exit::Passed : Exit::Failed;
}

gate::BaselinePolicy policyFrom(const Arguments& arguments) {
  arguments.requireAtMostOne({"--check", "--update", "--dump"});
  arguments.requireAtMostOne({"--check", "--prune", "--dump"});
  const bool updates = arguments.has("--update");
  for (const std::string_view option : {"--only", "--upgrade"}) {
    if (arguments.has(option) && !updates) throw CannotRun(fmt::format("{} goes with --update", option));
  }
  gate::BaselinePolicy policy{.compares = updates || arguments.has("--check"),
                              .allows = verdictsFrom(arguments, kAllowOption),
                              .upgrades = arguments.has("--upgrade")};
  if (arguments.has("--only")) {
    policy.accepts = verdictsFrom(arguments, kOnlyOption);
  } else if (updates) {
    policy.accepts = {Verdict::Identical, Verdict::Reshuffled, Verdict::Added, Verdict::Changed};
  }
  if (arguments.has("--prune")) policy.accepts.add(Verdict::Removed);
  // Only --prune deletes, so an orphan is a warning in an update, and no failure.
  if (updates) policy.allows.add(Verdict::Removed);
  return policy;
}

std::string changeLine(const gate::BaselineResult& result, const gate::Comparison& comparison) {
  const std::string path = printable(result.changedBaseline);
  if (comparison.verdict == Verdict::Removed) return fmt::format("removed {}\n", path);
  if (comparison.verdict == Verdict::Added) return fmt::format("added   {}\n", path);
  const bool damaged = comparison.cause == gate::Cause::Unreadable;
  return fmt::format("updated {} ({})\n", path,
                     damaged ? "it was damaged" : printable(gate::gistOf(comparison)));
}

/// Without an fxgate.toml the working folder is the root, so a run from a subfolder would start a second set.
/// Returns whether there are any.
bool logBaselinesAbove(const os::Files& files, const project::Settings& settings,
                       const project::Discovery& found) {
  if (files.exists(settings.baselines)) return false;
  std::string top = project::repositoryOf(files, settings.root);
  for (const auto& game : found.games) {
    if (paths::isInside(top, game->root)) top = game->root;
  }
  for (std::string folder = settings.root; folder != top;) {
    folder = paths::parent(folder);
    if (files.type(project::defaultSettings(folder).baselines) != os::FileType::Folder) continue;
    os::print(os::Stream::Log,
              fmt::format(
                  "there are baselines in {}; to use those, run fxgate there, or put an fxgate.toml there\n",
                  files.shown(folder)));
    return true;
  }
  return false;
}

/// Gathers the results of a run, in order.
class BaselineTally {
 public:
  BaselineTally(const gate::Workspace& workspace, const project::Discovery& found)
      : report_("replay-hash", workspace, found) {}

  void add(gate::BaselineResult result) {
    if (!result.file.empty()) result.path = result.file;
    if (!failure_) failure_ = result.failure;
    if (result.kind != nullptr) report_.countChecked(*result.kind);
    if (!result.comparison) {
      if (result.findings.empty()) return;
      report_.files.push_back(result.path);
      failures_.emplace_back(gate::Comparison(), std::move(result.findings));
      return;
    }
    report_.files.push_back(result.path);
    verdicts_.add(result.comparison->verdict);
    unplayable_ |= result.comparison->cause == gate::Cause::Unreadable &&
                   std::any_of(result.findings.begin(), result.findings.end(),
                               [&](const Finding& finding) { return finding.path == result.path; });
    if (result.comparison->oldFormat && result.changedBaseline.empty()) ++oldFormats_;
    if (!result.changedBaseline.empty())
      changes_[result.comparison->verdict].push_back(changeLine(result, *result.comparison));
    if (!result.findings.empty())
      failures_.emplace_back(*std::move(result.comparison), std::move(result.findings));
  }

  Exit publish(const ReportOutput& output, bool writes, std::size_t skipped) {
    report_.counts.skipped = skipped;
    std::stable_sort(failures_.begin(), failures_.end(),
                     [](const auto& a, const auto& b) { return gate::isWorse(a.first, b.first); });
    for (const auto& [comparison, findings] : failures_) {
      report_.findings.insert(report_.findings.end(), findings.begin(), findings.end());
    }
    std::size_t changed = 0;
    for (const auto& [verdict, lines] : changes_) {
      changed += lines.size();
      // A new baseline replaces nothing that the user might miss.
      if (output.printsText() && (verdict != Verdict::Added || output.telling().verbose))
        os::print(os::Stream::Out, report::shortList(lines, "", output.telling()));
    }
    report_.outcome = verdicts_.inWords();
    if (writes) report_.outcome += fmt::format("; {} changed on disk", counted(changed, "baseline"));
    const Exit exit = output.publish(report_);
    if (!output.printsText()) return exit;
    if (oldFormats_ > 0) {
      os::print(os::Stream::Log, fmt::format("{} less than this fxgate can record, so some changes may go "
                                             "unseen; replay-hash --update --upgrade adds the rest\n",
                                             counted(oldFormats_, "baseline holds", "baselines hold")));
    }
    if (unplayable_)
      os::print(os::Stream::Log,
                "to leave out a file that cannot be played, list it under exclude in fxgate.toml\n");
    return exit;
  }

  /// The first baseline that could not be written or removed.
  const std::optional<Error>& failure() const { return failure_; }

 private:
  std::optional<Error> failure_;
  report::Report report_;
  gate::VerdictCounts verdicts_;
  bool unplayable_ = false;
  std::size_t oldFormats_ = 0;
  std::map<Verdict, std::vector<std::string>, std::greater<>> changes_;
  std::vector<std::pair<gate::Comparison, Findings>> failures_;
};

Exit holdToBaselines(const Arguments& arguments, os::Files& files) {
  gate::BaselinePolicy policy = policyFrom(arguments);
  const gate::Workspace workspace = workspaceFrom(arguments, files);
  const project::Settings& settings = workspace.settings();
  if (!arguments.has("--baselines"))
    orStop(project::requireInRepository(files, settings.baselines, settings.root, "--baselines"));
  const ReportOutput output(arguments, workspace);
  const gate::Selection selection = selectionFrom(arguments, workspace);
  policy.sparesUngated = arguments.has("--baselines") ? files.exists(settings.baselines)
                                                      : !logBaselinesAbove(files, settings, selection.found);
  BaselineTally tally(workspace, selection.found);
  const gate::BaselineTotals totals = gate::checkBaselines(
      workspace, selection, policy, [&](gate::BaselineResult result) { tally.add(std::move(result)); },
      progressBar());
  requireInputs(arguments, selection.files().size() - totals.skipped + totals.orphans, workspace, selection);
  const Exit exit = tally.publish(output, !arguments.has("--check"), totals.skipped);
  if (tally.failure()) throw CannotRun(tally.failure()->message);
  return exit;
}

Exit runReplayHash(const Arguments& arguments, os::Files& files) {
  const bool usesBaselines =
      arguments.has("--check") || arguments.has("--update") || arguments.has("--prune");
  return usesBaselines ? holdToBaselines(arguments, files) : printHashes(arguments, files);
}

}  // namespace

Command replayHashCommand() {
  return {.name = "replay-hash",
          .summary = "Record how each effect plays, or check that it still plays so",
          .common = {"--check", "--update", "--prune", "--verbose"},
          .options = withReportOptions(withReplayOptions({
              {"--check", "", "Fail if an effect differs from its baseline, has none, or has gone"},
              {"--update", "", "Write the baselines that are missing or differ"},
              kOnlyOption,
              {"--upgrade", "",
               "With --update, also rewrite baselines of an earlier format, or without pictures"},
              {"--prune", "", "Remove the baselines of effects that have gone"},
              kAllowOption,
              {"--baselines", "DIR", "Folder of the baselines (default: baselines in the project root)"},
              {"--simulation", "VERSION", "A number or latest, in place of each baseline's own"},
              outputOption("--dump", "Also write every particle of every frame as CSV", gate::kDumpFile),
          })),
          .examples =
              "Examples:\n"
              "  fxgate replay-hash --update\n"
              "  fxgate replay-hash --check\n"
              "  fxgate replay-hash --update --only reshuffled fx\n"
              "  fxgate replay-hash fx/hit.plist    # print its hash",
          .run = runReplayHash};
}

}  // namespace fx::tools

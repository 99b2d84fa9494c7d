#include <fmt/core.h>

#include <algorithm>

#include "base/rules/convert.h"
#include "base/rules/lint.h"
#include "base/text.h"
#include "base/utf8.h"
#include "gate/accepted.h"
#include "options.h"
#include "os/console.h"
#include "os/paths.h"
#include "output.h"
#include "project/glob.h"
#include "project/repository.h"

namespace fx::tools {
namespace {

gate::FixChoice fixesFrom(const Arguments& arguments) {
  gate::FixChoice fixes{.preview = arguments.has("--diff")};
  for (const std::string& name : arguments.all("--fix-rule")) fixes.rules.push_back(&ruleCalled(name));
  fixes.keepingLook = arguments.has("--fix") || (fixes.preview && fixes.rules.empty());
  if (fixes.preview && (arguments.has("--format") || arguments.has("--report"))) {
    throw CannotRun("--diff prints a patch, so it does not go with --format or --report");
  }
  return fixes;
}

/// The file of accepted findings in one run: --accepted, --accept, --prune and --ignore-accepted.
class Acceptance {
 public:
  /// Reads the file, so that a fault in it ends the run before the work.
  Acceptance(const Arguments& arguments, const gate::Workspace& workspace)
      : workspace_(workspace),
        path_(arguments.text("--accepted")
                  .value_or(workspace.files().shown(workspace.settings().acceptedFile))),
        accepts_(arguments.has("--accept")),
        prunes_(arguments.has("--prune")) {
    os::Files& files = workspace.files();
    for (const std::string_view flag : {"--ignore-accepted", "--diff"}) {
      if (arguments.has(flag) && (accepts_ || prunes_)) {
        throw CannotRun(fmt::format("{} does not go with {}", flag, accepts_ ? "--accept" : "--prune"));
      }
    }
    if (arguments.has("--accepted") && !accepts_ && !files.exists(path_)) {
      throw CannotRun(fmt::format("--accepted: {} does not exist; --accept writes it", path_));
    }
    if (files.isInput(path_)) throw CannotRun(fmt::format("{} is not a file of accepted findings", path_));
    orStop(files.expect(path_));
    if (arguments.has("--ignore-accepted")) return;
    const project::Settings& settings = workspace.settings();
    if (!arguments.has("--accepted"))
      orStop(project::requireInRepository(files, settings.acceptedFile, settings.root, "--accepted"));
    if (accepts_ || prunes_) orStop(project::requireNoLinkOut(files, path_, settings.root));
    accepted_ = orStop(gate::AcceptedFindings::read(files, path_));
  }

  /// Puts the findings that are not accepted into `report`, and writes the file if the user asked.
  void apply(const gate::Validation& validation, const gate::Selection& selection, report::Report& report) {
    os::Files& files = workspace_.files();
    const auto covered = gate::coveredBy(validation, workspace_, selection);
    Sifted sifted = sift(validation, covered, report, true);
    if (sifted.changes()) {
      if (const std::string obstacle = files.obstacleToChange(path_); !obstacle.empty()) {
        sifted = sift(validation, covered, report, false);
        sifted.report.findings.push_back(
            fileFinding(rules::kOutputUnwritable, path_,
                        "the accepted findings stay as they are, because the file " + obstacle));
      } else {
        // Other runs, such as the other shards, may have written the file since it was read.
        orStop(files.inTurn(path_, [&]() -> Status {
          accepted_ = orStop(gate::AcceptedFindings::read(files, path_));
          sifted = sift(validation, covered, report, true);
          return sifted.changes() ? files.change(path_, sifted.accepted.text()) : kOk;
        }));
      }
    }
    report = std::move(sifted.report);
    if (!accepts_ && !prunes_) return;
    os::print(os::Stream::Log,
              fmt::format("{}: {} added{}\n", printable(path_), counted(sifted.added, "finding"),
                          prunes_ ? fmt::format(", {} pruned", sifted.pruned) : ""));
  }

 private:
  struct Sifted {
    report::Report report;
    gate::AcceptedFindings accepted;
    std::size_t added = 0;
    std::size_t pruned = 0;
    bool creates = false;

    bool changes() const { return creates || added + pruned > 0; }
  };

  /// What the report and the file would be. Without `edits`, as if neither --accept nor --prune were given.
  Sifted sift(const gate::Validation& validation, const gate::AcceptedFindings::Covered& covered,
              const report::Report& before, bool edits) const {
    const os::Files& files = workspace_.files();
    Sifted sifted{
        .report = before, .accepted = accepted_, .creates = edits && accepts_ && !files.exists(path_)};
    report::Report& report = sifted.report;
    for (const gate::Validated& asset : validation.assets) {
      const std::vector<bool> taken = sifted.accepted.take(asset);
      for (std::size_t i = 0; i < taken.size(); ++i) {
        const Finding& finding = asset.lint.findings[i];
        if (taken[i]) {
          ++report.counts.accepted;
        } else if (edits && accepts_ && isAcceptable(finding, report)) {
          sifted.accepted.add(asset, finding);
          ++report.counts.accepted;
          ++sifted.added;
        } else {
          report.findings.push_back(finding);
        }
      }
    }
    if (edits && prunes_) sifted.pruned = sifted.accepted.prune(covered);
    const project::Settings& settings = workspace_.settings();
    Findings stale = sifted.accepted.staleFindings(covered);
    report.counts.waived +=
        settings.applyPolicy(paths::relativeTo(files.realPath(path_), settings.root), stale);
    report.findings.insert(report.findings.end(), stale.begin(), stale.end());
    return sifted;
  }

  /// A fix that could not be written and a lack of memory are faults of this run, and not of the file. To
  /// accept the latter would let the file pass unchecked.
  static bool isAcceptable(const Finding& finding, const report::Report& report) {
    return finding.rule != &rules::kFixFailed && !gate::isOutOfMemory(finding) &&
           (finding.severity > Severity::Note || report.fails(finding));
  }

  const gate::Workspace& workspace_;
  std::string path_;
  bool accepts_;
  bool prunes_;
  gate::AcceptedFindings accepted_;
};

/// A misspelt pattern would switch its budget off without a word.
void logIdleBudgets(const project::Settings& settings, const project::Discovery& discovery) {
  if (discovery.walkedFolders.empty()) return;
  for (const project::BudgetChoice& budget : settings.budgets) {
    for (const std::string& pattern : budget.paths) {
      const auto matches = [&](const project::InputFile& file) {
        return project::matchesGlob(pattern, file.inProject);
      };
      if (std::none_of(discovery.files.begin(), discovery.files.end(), matches))
        os::print(os::Stream::Log,
                  fmt::format("the budget for {} covers none of these files\n", inQuotes(pattern)));
    }
  }
}

Exit printPatches(const std::vector<gate::Validated>& assets, const report::Report& report) {
  const bool shown = os::isTerminal(os::Stream::Out);
  for (const gate::Validated& asset : assets)
    os::print(os::Stream::Out, shown ? validUtf8(asset.patch) : asset.patch);
  os::print(os::Stream::Log,
            fmt::format("{} would be fixed, and {} would remain\n", counted(report.counts.fixed, "finding"),
                        counted(report.count(Severity::Error), "error")));
  return report.counts.fixed > 0 || report.failed() ? Exit::Failed : Exit::Passed;
}

Exit runValidate(const Arguments& arguments, os::Files& files) {
  const gate::Workspace workspace = workspaceFrom(arguments, files);
  const gate::FixChoice fixes = fixesFrom(arguments);
  const ReportOutput output(arguments, workspace);
  Acceptance acceptance(arguments, workspace);
  const gate::Selection selection = selectionFrom(arguments, workspace);
  report::Report report("validate", workspace, selection.found);
  report.failsFrom = arguments.choice("--fail-on", kSeverityNames).value_or(workspace.settings().failsFrom);
  logIdleBudgets(workspace.settings(), selection.found);

  const gate::Validation validation = gate::validate(workspace, selection, fixes);
  report.counts.skipped = validation.skipped;
  for (const gate::Validated& asset : validation.assets) {
    if (asset.kind != nullptr) report.countChecked(*asset.kind);
    if (report.files.empty() || report.files.back() != asset.file.path)
      report.files.push_back(asset.file.path);
    report.counts.waived += asset.waived;
    report.counts.fixed += asset.fixed;
  }
  requireInputs(arguments, report.files.size() + validation.loadersElsewhere, workspace, selection);
  acceptance.apply(validation, selection, report);
  return fixes.preview ? printPatches(validation.assets, report) : output.publish(report);
}

}  // namespace

Command validateCommand() {
  return {
      .name = "validate",
      .summary = "Check effects, scenes and shaders against a target engine and a budget",
      .common = {"--fix", "--accept", "--target", "--profile", "--show", "--verbose"},
      .options = withReportOptions(withReplayOptions({
          {"--fix", "", "Mend what can be mended without changing the look"},
          {"--fix-rule", "RULE", "Mend this rule's findings even if the look changes; may be repeated", true},
          {"--diff", "", "Print the fixes as a patch, and change no file"},
          {"--accept", "", "Accept the present errors and warnings, so that only new ones fail"},
          {"--prune", "", "Remove accepted findings that no longer occur"},
          {"--accepted", "FILE", "The file of accepted findings (default: fxgate-accepted.json)"},
          {"--ignore-accepted", "", "Report accepted findings too"},
          {"--fail-on", "SEVERITY", "Fail from this severity up: error (default), warning, note", false,
           kSeverityNames.all},
      })),
      .examples =
          "Examples:\n"
          "  fxgate validate\n"
          "  fxgate validate Resources --target axmol --profile mobile\n"
          "  fxgate validate Resources --accept\n"
          "  fxgate validate Resources --format github --report sarif=fxgate.sarif",
      .run = runValidate};
}

}  // namespace fx::tools

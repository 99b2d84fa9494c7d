#include "gate/validate.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "common_options.h"
#include "os/console.h"
#include "project/glob.h"
#include "report/report_options.h"
#include "report/shard.h"
#include "scene/scene_options.h"
#include "shader/shaders.h"
#include "validate/acceptance.h"

namespace fx::tools {
namespace {

gate::ValidateOptions lintOptionsFrom(const Arguments& arguments) {
  gate::ValidateOptions options{
      .preview = arguments.has("--diff"), .scenes = sceneGateOptions(arguments), .checkShader = checkShader};
  for (const std::string& name : arguments.all("--fix-rule"))
    options.fixes.rules.push_back(&ruleCalled(name));
  options.fixes.keepingLook = arguments.has("--fix") || (options.preview && options.fixes.rules.empty());
  if (options.preview && (arguments.has("--format") || arguments.has("--report"))) {
    throw CannotRun("--diff prints a patch, so it does not go with --format or --report");
  }
  return options;
}

void countOutcome(const gate::Validated& outcome, report::Report& report) {
  using project::InputKind;
  report::Counts& counts = report.counts;
  std::size_t& count = outcome.kind == InputKind::Effect   ? counts.effects
                       : outcome.kind == InputKind::Scene  ? counts.scenes
                       : outcome.kind == InputKind::Shader ? counts.shaders
                                                           : counts.skipped;
  ++count;
  if (&count != &counts.skipped) report.files.push_back(outcome.file.path);
  counts.waived += outcome.waived;
  counts.fixed += outcome.fixed;
}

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

Exit printPatches(const std::vector<gate::Validated>& outcomes, const report::Report& report) {
  const bool shown = os::isTerminal(os::Stream::Out);
  for (const gate::Validated& outcome : outcomes)
    os::print(os::Stream::Out, shown ? validUtf8(outcome.patch) : outcome.patch);
  os::print(os::Stream::Log,
            fmt::format("{} would be fixed, and {} would remain\n", counted(report.counts.fixed, "finding"),
                        counted(report.count(Severity::Error), "error")));
  return report.counts.fixed > 0 || report.failed() ? Exit::Failed : Exit::Passed;
}

Exit runValidate(const Arguments& arguments) {
  const project::Settings settings = settingsFrom(arguments);
  const gate::ValidateOptions options = lintOptionsFrom(arguments);
  const ReportOutput output(arguments, settings);
  const Shard shard(arguments);
  Acceptance acceptance(arguments, settings);
  report::Report report{
      .command = "validate",
      .failsFrom = arguments.choice("--fail-on", kSeverityNames).value_or(settings.failsFrom)};

  const project::Discovery discovery = orStop(project::discover(arguments.operands, settings));
  logIdleBudgets(settings, discovery);
  std::vector<gate::Validated> outcomes =
      gate::validate(shard.select(discovery.files), discovery.files, settings, options);
  for (const gate::Validated& outcome : outcomes) countOutcome(outcome, report);
  shard.requireInputs(arguments, report.files.size(), discovery.files, settings);
  acceptance.sift(outcomes, discovery, shard, report);
  return options.preview ? printPatches(outcomes, report) : output.publish(report);
}

}  // namespace

Command validateCommand() {
  return {
      .name = "validate",
      .summary = "Check effects, scenes and shaders against a target engine and a budget",
      .options = withEngineOption(withReportOptions(withReplayOptions({
          {"--fix", "", "Mend what can be mended without changing the look"},
          {"--fix-rule", "RULE", "Mend this rule's findings even if the look changes; may be repeated", true},
          {"--diff", "", "Print the fixes as a patch, and change no file"},
          {"--accept", "", "Accept the present errors and warnings, so that only new ones fail"},
          {"--prune", "", "Remove accepted findings that no longer occur"},
          {"--accepted", "FILE", "The file of accepted findings (default: fxgate-accepted.json)"},
          {"--ignore-accepted", "", "Report accepted findings too"},
          {"--fail-on", "SEVERITY", "Fail from this severity up: error (default), warning, note", false,
           kSeverityNames.all},
          kSeedSweepOption,
          kFrameTimesOption,
      }))),
      .examples =
          "Examples:\n"
          "  fxgate validate Resources --target axmol --profile mobile\n"
          "  fxgate validate Resources --accept\n"
          "  fxgate validate Resources --format github --report sarif=fxgate.sarif",
      .run = runValidate};
}

}  // namespace fx::tools

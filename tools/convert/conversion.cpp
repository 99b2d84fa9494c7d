#include "convert/conversion.h"

#include <fmt/core.h>

#include "base/utf8.h"
#include "common_options.h"
#include "os/console.h"
#include "os/files.h"
#include "progress.h"
#include "report/report.h"

namespace fx::tools {
namespace {

std::string planOf(const convert::Converted& outcome) {
  std::string plan =
      printableLine(fmt::format("{}: {}", outcome.path, convert::kStateNames.of(outcome.state))) + "\n";
  for (const convert::Output& output : outcome.outputs) {
    if (output.action == convert::Action::Keep) continue;
    plan += fmt::format("  {} {}\n", convert::kActionNames.of(output.action), printable(output.path));
  }
  return plan;
}

}  // namespace

std::vector<Option> withConversionOptions(std::initializer_list<Option> own) {
  std::vector<Option> options = withInputOptions({
      {"--out", "DIR", "Folder for the results, which mirrors the folders of the inputs"},
      {"--dry-run", "", "Show what would be written, and write nothing"},
      {"--check", "", "Write nothing, and fail if any file is not current"},
      {"--force", "", "Replace files that have other content"},
      kTextOrJsonOption,
      {"--frames", "N", "Frames to replay when verifying (default: enough to show whole lives)"},
  });
  options.insert(options.begin() + 1, own);
  return options;
}

convert::Batch batchFrom(const Arguments& arguments) {
  if (arguments.has("--check") && arguments.has("--dry-run"))
    throw CannotRun("pass --check or --dry-run, not both");
  // A wrong format should stop the run before it writes anything.
  static_cast<void>(wantsJson(arguments));
  convert::Batch batch{.settings = settingsFrom(arguments),
                       .out = arguments.text("--out").value_or(""),
                       .mode = arguments.has("--check")     ? convert::Mode::Check
                               : arguments.has("--dry-run") ? convert::Mode::DryRun
                                                            : convert::Mode::Write,
                       .force = arguments.has("--force")};
  if (arguments.has("--out")) {
    const os::FileType type = os::fileType(batch.out);
    if (batch.out.empty() || (type != os::FileType::Folder && type != os::FileType::Missing)) {
      throw CannotRun(fmt::format("--out: {} is no folder", inQuotes(batch.out)));
    }
  }
  batch.files = orStop(project::discover(arguments.operands, batch.settings)).files;
  batch.progress = Progress();
  return batch;
}

Exit publishConversion(const convert::Summary& summary, const Arguments& arguments,
                       std::string_view command) {
  requireInputs(arguments, summary.outcomes.size());
  if (wantsJson(arguments)) {
    os::print(os::Stream::Out, convert::jsonReport(summary, command));
  } else {
    for (const convert::Converted& outcome : summary.outcomes) {
      for (const Finding& finding : outcome.findings) {
        // A note on a conversion says all in its headline.
        const bool brief = finding.severity == Severity::Note;
        os::print(os::Stream::Out, brief ? headline(finding) + "\n"
                                         : report::findingText(finding, os::wantsColor(os::Stream::Out)));
      }
      const bool pending =
          outcome.state == convert::State::Planned || outcome.state == convert::State::Outdated;
      if (pending) os::print(os::Stream::Out, planOf(outcome));
    }
    os::print(os::Stream::Out, convert::summaryLine(summary) + "\n");
  }
  return summary.passed() ? Exit::Passed : Exit::Failed;
}

}  // namespace fx::tools

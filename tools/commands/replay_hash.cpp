#include <fmt/core.h>

#include "base/fingerprint.h"
#include "base/utf8.h"
#include "command.h"
#include "common_options.h"
#include "gate/dump_file.h"
#include "os/console.h"
#include "os/files.h"
#include "os/parallel.h"
#include "os/signals.h"
#include "replay/gate_run.h"
#include "replay/kinds.h"
#include "replay/replay_options.h"
#include "report/report_options.h"
#include "report/shard.h"

namespace fx::tools {
namespace {

struct HashLines {
  bool skipped = false;
  std::string text;
  Findings findings;
};

HashLines hashLinesOf(const gate::Kind& kind, const gate::Subject& subject,
                      const std::optional<std::string>& dump) {
  if (dump) {
    const OrFindings<measure::Playback> playback = kind.open(subject);
    Findings findings = playback ? orStop(gate::writeDump(*playback, *dump)) : playback.error();
    if (!findings.empty()) return {.findings = std::move(findings)};
  }
  const auto hashes = kind.hashes(subject);
  if (!hashes) return {.findings = hashes.error()};
  HashLines lines;
  for (const auto& [part, value] : *hashes) {
    lines.text +=
        fmt::format("{}  {}{}{}\n", hex64(value), printable(subject.path()), part.empty() ? "" : "#", part);
  }
  return lines;
}

void checkDumpTarget(const std::string& dump, const project::Discovery& found) {
  if (found.files.size() > 1 || !found.walkedFolders.empty())
    throw CannotRun("--dump takes one file at a time");
  if (!found.files.empty() && os::realPath(dump) == os::realPath(found.files[0].absolute)) {
    throw CannotRun("--dump would overwrite the input");
  }
}

Exit printHashes(const Arguments& arguments) {
  for (const std::string_view option : {"--only", "--allow", "--report"}) {
    if (arguments.has(option)) throw CannotRun(fmt::format("{} goes with --check or --update", option));
  }
  if (arguments.text("--format").value_or("text") != "text")
    throw CannotRun("--format goes with --check or --update");
  const project::Settings settings = settingsFrom(arguments);
  const Shard shard(arguments);
  const gate::Kinds kinds = kindsFrom(arguments);
  const gate::Conditions conditions = conditionsFrom(arguments, settings);
  const project::Discovery found = orStop(project::discover(arguments.operands, settings));
  const std::optional<std::string> dump = arguments.text("--dump");
  if (dump) checkDumpTarget(*dump, found);

  const std::vector<project::InputFile> files = shard.select(found.files);
  std::size_t inputs = 0;
  bool failed = false;
  os::mapInOrder(
      files.size(), settings.jobs,
      [&](std::size_t i) {
        const project::Input input = project::loadInput(files[i], settings);
        const gate::Kind* kind = kinds.of(input.kind);
        return kind != nullptr ? hashLinesOf(*kind, conditions.subject(input), dump)
                               : HashLines{.skipped = true};
      },
      [&](std::size_t, const HashLines& lines) {
        inputs += lines.skipped ? 0 : 1;
        failed |= !lines.findings.empty();
        os::print(os::Stream::Out, lines.text);
        logFindings(lines.findings);
        os::endIfPipeClosed();
      });
  shard.requireInputs(arguments, inputs, found.files, settings);
  logSkipped(files.size() - inputs);
  return failed ? Exit::Failed : Exit::Passed;
}

Exit runReplayHash(const Arguments& arguments) {
  const bool usesBaselines =
      arguments.has("--check") || arguments.has("--update") || arguments.has("--prune");
  return usesBaselines ? runGate(arguments) : printHashes(arguments);
}

}  // namespace

Command replayHashCommand() {
  return {.name = "replay-hash",
          .summary = "Print each effect's replay hash, or hold it to its baseline",
          .options = withKindOptions(
              "replay-hash",
              withReportOptions(withReplayOptions({
                  {"--check", "", "Fail if an effect differs from its baseline, has none, or has gone"},
                  {"--update", "", "Write the baselines that are missing or differ"},
                  kOnlyOption,
                  {"--prune", "", "Remove the baselines of effects that have gone"},
                  kAllowOption,
                  {"--baselines", "DIR", "Folder of the baselines (default: baselines in the project root)"},
                  {"--simulation", "VERSION", "A number or latest, in place of each baseline's own"},
                  {"--dump", "FILE", "Also write every particle of every frame as CSV"},
              }))),
          .examples =
              "Examples:\n"
              "  fxgate replay-hash --update fx\n"
              "  fxgate replay-hash --check fx\n"
              "  fxgate replay-hash --update --only reshuffled fx\n"
              "  fxgate replay-hash fx/hit.plist --dump hit.csv",
          .run = runReplayHash};
}

}  // namespace fx::tools

#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "command.h"
#include "common_options.h"
#include "gate/differ.h"
#include "os/console.h"
#include "pages/page_options.h"
#include "progress.h"
#include "replay/diff_output.h"
#include "replay/diff_sides.h"
#include "replay/kinds.h"
#include "replay/replay_options.h"

namespace fx::tools {
namespace {

/// Takes "0.01" or "position=0.01".
void readTolerance(std::string_view word, measure::Tolerance& tolerance) {
  const std::size_t equals = word.find('=');
  const std::string_view name = equals == std::string_view::npos ? "" : word.substr(0, equals);
  const std::optional<measure::AttributeGroup> group =
      measure::kGroupNames.parse(name == "colour" ? "color" : name);
  const std::optional<double> value = parseDouble(word.substr(equals + 1));
  if (!value || *value < 0 || (!name.empty() && !group)) {
    throw CannotRun(
        fmt::format("--tolerance takes a number, or position=N,shape=N,color=N, not {}", inQuotes(word)));
  }
  if (group) {
    tolerance[static_cast<std::size_t>(*group)] = *value;
  } else {
    tolerance.fill(*value);
  }
}

std::optional<measure::Tolerance> toleranceFrom(const Arguments& arguments, const project::Tolerances& set) {
  if (!arguments.has("--tolerance") && !set.position && !set.shape && !set.color) return std::nullopt;
  measure::Tolerance tolerance{set.position.value_or(0), set.shape.value_or(0), set.color.value_or(0)};
  for (const std::string& list : arguments.all("--tolerance")) {
    const std::vector<std::string_view> words = split(list, ',');
    if (words.size() > 1 && list.find('=') == std::string::npos) readTolerance(list, tolerance);
    for (const std::string_view word : words) readTolerance(word, tolerance);
  }
  return tolerance;
}

Exit runDiffFrames(const Arguments& arguments) {
  using gate::Verdict;
  const bool asJson = wantsJson(arguments);
  const gate::VerdictSet allowed = verdictsFrom(arguments, kAllowOption);
  checkPageNames(arguments);
  const gate::Kinds kinds = kindsFrom(arguments);
  const DiffSides sides = diffSidesFrom(arguments);
  const gate::Differ differ{
      kinds, sides.before, sides.after, {toleranceFrom(arguments, sides.after.settings().tolerance)}};
  const gate::Diff diff = differ.compareAll(sides.pairs, Progress());
  // git stops at any other status than 0.
  const bool forGit = arguments.has("--git");
  if (!forGit) requireInputs(arguments, diff.results.size());

  const std::vector<report::CauseGroup> groups =
      sides.withItself ? report::groupByCause(diff.results) : std::vector<report::CauseGroup>();
  os::print(os::Stream::Out,
            asJson ? diffAsJson(diff, groups) : diffAsText(diff, groups, os::wantsColor(os::Stream::Out)));
  writeDiffPages(arguments, differ, diff.results);
  const bool passes =
      std::all_of(diff.results.begin(), diff.results.end(), [&](const gate::DiffResult& result) {
        const gate::Comparison& comparison = result.comparison;
        return !hasErrors(comparison.findings) &&
               (comparison.verdict <= Verdict::Close || allowed.has(comparison.verdict));
      });
  return passes || forGit ? Exit::Passed : Exit::Failed;
}

}  // namespace

Command diffFramesCommand() {
  return {
      .name = "diff-frames",
      .summary = "Say whether, where and how two replays differ",
      .operandHelp =
          "Two effects, baselines, frame dumps or folders; with --base or a --to option, any number",
      .options = withKindOptions(
          "diff-frames",
          withReplayOptions({
              kTextOrJsonOption,
              {"--tolerance", "N", "Pass particles this close: a number, or position=N,shape=N,color=N",
               true},
              kAllowOption,
              kDiffPageOption,
              kPlotOption,
              {"--base", "REV", "Compare the paths with a git revision, textures included"},
              {"--to-target", "ENGINE", "Compare each input with itself on another engine", false,
               kTargetNames.all},
              {"--to-fps", "N", "... at another frame rate"},
              {"--to-seed", "N", "... with another seed"},
              {"--to-rng", "NAME", "... with another generator: counter, xorshift32", false,
               kGeneratorNames.all},
              {"--to-profile", "NAME", "... under another device profile"},
              {"--as", "PATH", "Find the textures of both files as if they lay at PATH, for git difftool"},
              {"--git", "", "Take the operands of a git external diff, and exit 0 whatever differs"},
          })),
      .examples =
          "Examples:\n"
          "  fxgate diff-frames old/hit.plist fx/hit.plist\n"
          "  fxgate diff-frames --base origin/main fx --html changes.html\n"
          "  fxgate diff-frames fx --to-target creator-3\n"
          "  fxgate diff-frames fx/hit.plist engine.csv --tolerance position=0.05,shape=0.05,color=0.002",
      .run = runDiffFrames};
}

}  // namespace fx::tools

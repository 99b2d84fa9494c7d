#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "gate/diff.h"
#include "gate/revision.h"
#include "image/png.h"
#include "options.h"
#include "os/console.h"
#include "output.h"
#include "report/diff_report.h"
#include "report/pages/pages.h"

namespace fx::tools {
namespace {

constexpr std::string_view kOtherSide = "--to-";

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
    // "0,5" is a decimal comma, and must be refused whole and not read as 0 and 5.
    if (words.size() > 1 && list.find('=') == std::string::npos) readTolerance(list, tolerance);
    for (const std::string_view word : words) readTolerance(word, tolerance);
  }
  return tolerance;
}

bool namesOtherSettings(const Arguments& arguments) {
  return std::any_of(arguments.options.begin(), arguments.options.end(),
                     [](const auto& option) { return option.first.starts_with(kOtherSide); });
}

/// The settings with each --to-NAME in place of --NAME.
project::Settings otherSettings(const Arguments& arguments, os::Files& files) {
  // Read under their own names first, so that an error names the option that was typed.
  arguments.choice("--to-target", kTargetNames);
  arguments.integer("--to-fps", 1, limits::kFps);
  arguments.integer("--to-seed", 0, UINT32_MAX);
  Arguments other = arguments;
  for (const auto& [name, values] : arguments.options) {
    if (name.starts_with(kOtherSide)) other.options["--" + name.substr(kOtherSide.size())] = values;
  }
  project::Settings settings = settingsFrom(other, files);
  settings.replay.generator = arguments.choice("--to-rng", kGeneratorNames);
  return settings;
}

/// git gives an external diff a path, then file, hash and mode of each side, and on a rename the new path.
std::vector<gate::FilePair> pairsFromGit(const std::vector<std::string>& operands,
                                         const gate::Workspace& workspace) {
  // A path alone is one that is unmerged.
  if (operands.size() == 1) return {};
  if (operands.size() != 7 && operands.size() != 9)
    throw CannotRun("--git takes the 7 or 9 operands that git gives an external diff");
  std::vector<gate::FilePair> pairs = orStop(gate::pairPaths(workspace, operands[1], operands[4]));
  for (gate::FilePair& pair : pairs) pair.home = workspace.fileAt(operands[operands.size() == 9 ? 7 : 0]);
  return pairs;
}

std::vector<gate::FilePair> pairsOfTwo(const Arguments& arguments, const gate::Workspace& workspace) {
  const std::vector<std::string>& operands = arguments.operands;
  if (operands.size() != 2) {
    throw CannotRun(
        fmt::format("diff-frames takes two paths, or any number with --base or a --to option, but got {}",
                    counted(operands.size(), "path")));
  }
  std::vector<gate::FilePair> pairs = orStop(gate::pairPaths(workspace, operands[0], operands[1]));
  std::optional<std::string> home = arguments.text("--as");
  if (home && pairs.size() > 1) throw CannotRun("--as goes with two files, not with folders");
  // git difftool --extcmd names the file's place in BASE.
  if (!home && pairs.size() == 1 && os::environment("GIT_DIFF_PATH_COUNTER")) home = os::environment("BASE");
  if (home && !pairs.empty()) pairs[0].home = workspace.fileAt(*home);
  return pairs;
}

std::vector<gate::FilePair> pairsWithThemselves(const Arguments& arguments,
                                                const gate::Workspace& workspace) {
  std::vector<gate::FilePair> pairs;
  for (const project::InputFile& file : selectionFrom(arguments, workspace).files())
    pairs.push_back({file, file});
  return pairs;
}

Exit publishDiff(const Arguments& arguments, os::Files& files, const gate::Workspace& before,
                 std::span<const gate::FilePair> pairs, bool byCause) {
  const gate::Workspace after(files, otherSettings(arguments, files), before.kinds(), logLine);
  const std::optional<std::string> page = arguments.text("--html");
  const std::optional<std::string> plot = arguments.text("--plot");
  const gate::Diff diff = gate::diffPairs(before, after, pairs,
                                          {.compare = {toleranceFrom(arguments, after.settings().tolerance)},
                                           .keepsAssets = page || plot ? pages::assetsForPages() : nullptr,
                                           .progress = progressBar()});
  // git stops at any other status than 0.
  const bool forGit = arguments.has("--git");
  if (!forGit) requireInputs(arguments, diff.results.size(), after);
  os::print(os::Stream::Out, wantsJson(arguments)
                                 ? report::diffAsJson(diff, byCause)
                                 : report::diffAsText(diff, byCause, os::wantsColor(os::Stream::Out)));
  // Making a page reads textures, so all is made before anything is written.
  const std::string html =
      page ? pages::diffPage(pageSubject(arguments), diff.results, after.settings().jobs) : "";
  if (plot) {
    for (const gate::Workspace* side : {&before, &after}) requireNoTextureAt(*plot, "--plot", *side);
    orStop(after.files().write(*plot, signedPicture(image::encodePng(pages::dotPlot(diff.results))),
                               kPictureFile));
  }
  if (page) orStop(after.files().write(*page, html, kPageFile));
  const gate::VerdictSet allowed = verdictsFrom(arguments, kAllowOption);
  const bool passes =
      std::all_of(diff.results.begin(), diff.results.end(), [&](const gate::DiffResult& result) {
        const gate::Comparison& comparison = result.comparison;
        return !hasErrors(comparison.findings) &&
               (comparison.verdict <= gate::Verdict::Close || allowed.has(comparison.verdict));
      });
  return passes || forGit ? Exit::Passed : Exit::Failed;
}

Exit runDiffFrames(const Arguments& arguments, os::Files& files) {
  // A usage error should come before the work.
  wantsJson(arguments);
  verdictsFrom(arguments, kAllowOption);
  checkPageNames(arguments);
  arguments.requireAtMostOne({"--base", "--git", "--as"});
  if (arguments.wholeProject && !arguments.has("--base") && !namesOtherSettings(arguments))
    throw CannotRun("diff-frames needs PATH: two to compare, or --base; see fxgate diff-frames --help");
  const gate::Workspace today = workspaceFrom(arguments, files);
  if (const auto name = arguments.text("--base")) {
    const gate::Revision revision = orStop(gate::openRevision(today, *name, arguments.operands));
    const Exit exit = publishDiff(arguments, files, {*revision.files, revision.settings, today.kinds()},
                                  revision.pairs, false);
    orStop(revision.wasWhole());
    return exit;
  }
  if (arguments.has("--git"))
    return publishDiff(arguments, files, today, pairsFromGit(arguments.operands, today), false);
  if (namesOtherSettings(arguments))
    return publishDiff(arguments, files, today, pairsWithThemselves(arguments, today), true);
  return publishDiff(arguments, files, today, pairsOfTwo(arguments, today), false);
}

}  // namespace

Command diffFramesCommand() {
  return {
      .name = "diff-frames",
      .summary = "Say whether, where and how two replays differ",
      .operandHelp =
          "Two effects, baselines, frame dumps or folders; with --base or a --to option, any number",
      .options = withReplayOptions({
          kTextOrJsonOption,
          {"--tolerance", "N", "Pass particles this close: a number, or position=N,shape=N,color=N", true},
          kAllowOption,
          outputOption("--html", "Also write a page with a player and charts", kPageFile),
          outputOption("--plot", "Also write dot plots of the worst differences, as a PNG", kPictureFile),
          {"--base", "REV", "Compare the paths with a git revision, textures included"},
          {"--to-target", "ENGINE", "Compare each input with itself on another engine", false,
           kTargetNames.all},
          {"--to-fps", "N", "... at another frame rate"},
          {"--to-seed", "N", "... with another seed"},
          {"--to-rng", "NAME", "... with another generator: counter, xorshift32", false, kGeneratorNames.all},
          {"--to-profile", "NAME", "... under another device profile"},
          {"--as", "PATH", "Find the textures of both files as if they lay at PATH, for git difftool"},
          {"--git", "", "Take the operands of a git external diff, and exit 0 whatever differs"},
      }),
      .examples =
          "Examples:\n"
          "  fxgate diff-frames old/hit.plist fx/hit.plist\n"
          "  fxgate diff-frames --base origin/main fx --html changes.html\n"
          "  fxgate diff-frames fx --to-target creator-3\n"
          "  fxgate diff-frames fx/hit.plist engine.csv --tolerance position=0.05,shape=0.05,color=0.002",
      .run = runDiffFrames};
}

}  // namespace fx::tools

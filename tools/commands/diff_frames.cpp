#include <fmt/core.h>

#include <algorithm>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "gate/diff.h"
#include "gate/revision.h"
#include "image/png.h"
#include "options.h"
#include "os/console.h"
#include "os/paths.h"
#include "output.h"
#include "project/repository.h"
#include "report/comment.h"
#include "report/diff_report.h"
#include "report/markdown.h"
#include "report/pages/pages.h"

namespace fx::tools {
namespace {

constexpr std::string_view kOtherSide = "--to-";

constexpr std::array<std::string_view, 4> kAllowableResults{"reshuffled", "added", "removed", "broken"};
constexpr Option kAllowInDiffOption{
    "--allow", "VERDICT", "Do not fail on these: reshuffled, added, removed, broken (as it was before)", true,
    kAllowableResults};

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

gate::Allowed allowedBy(const Arguments& arguments) {
  using gate::Verdict;
  gate::Allowed allowed;
  if (arguments.has("--approved"))
    allowed.verdicts = {Verdict::Reshuffled, Verdict::Added, Verdict::Removed, Verdict::Changed};
  for (const std::string_view word : choicesFrom(arguments, kAllowInDiffOption)) {
    const std::optional<Verdict> verdict = gate::kVerdictNames.parse(word);
    if (verdict) allowed.verdicts.add(*verdict);
    allowed.broken |= !verdict;
  }
  return allowed;
}

/// Whether each input is compared with itself, and nothing but the engine differs.
bool isPort(const Arguments& arguments) {
  return arguments.has("--to-target") && std::ranges::none_of(arguments.options, [](const auto& option) {
           const std::string& name = option.first;
           return name == "--base" || name == "--git" ||
                  (name.starts_with(kOtherSide) && name != "--to-target");
         });
}

/// Writes those of the worst results, and gives their addresses. A name follows from the content, so no cache
/// can show an earlier picture, and nothing of a user's gets into it.
std::vector<std::string> writeAnimations(const Arguments& arguments, const gate::Diff& diff,
                                         const gate::Workspace& workspace) {
  const std::optional<std::string> folder = arguments.text("--animations");
  if (!folder) return {};
  const std::optional<std::string> url = arguments.text("--animations-url");
  const std::string start = url ? report::percentEncoded(*url, "/:%?=&+@") : report::percentEncoded(*folder);
  const std::vector<std::size_t> listed = report::listedInComment(diff);
  std::vector<std::string> addresses(diff.results.size());
  os::mapInOrder(
      std::min(listed.size(), report::kMostAnimations), workspace.settings().jobs,
      [&](std::size_t i) {
        const gate::DiffResult& result = diff.results[listed[i]];
        const bool shows = result.comparison.verdict > gate::Verdict::Close &&
                           (result.comparison.cause != gate::Cause::Unreadable ||
                            result.breakage == gate::Breakage::Repaired);
        return shows ? pages::animationOf(result) : "";
      },
      [&](std::size_t i, const std::string& gif) {
        if (gif.empty()) return;
        const std::string name = hex64(fingerprint(gif)) + ".gif";
        const std::string path = paths::join(*folder, name);
        orStop(project::requireNoLinkOut(workspace.files(), path, workspace.settings().root));
        orStop(workspace.files().write(path, gif, kPictureFile));
        addresses[listed[i]] = start + (start.ends_with('/') ? "" : "/") + name;
      },
      [](std::size_t) { return std::string(); });
  return addresses;
}

Exit publishDiff(const Arguments& arguments, os::Files& files, const gate::Workspace& before,
                 std::span<const gate::FilePair> pairs, bool byCause) {
  const gate::Workspace after(files, otherSettings(arguments, files), before.kinds(), logLine);
  const ReportOutput output(arguments, after);
  const std::optional<std::string> page = arguments.text("--html");
  const std::optional<std::string> plot = arguments.text("--plot");
  const bool draws = page || plot || arguments.has("--animations") || output.uses(report::Style::Markdown);
  gate::History history;
  const gate::Diff diff = gate::diffPairs(before, after, pairs,
                                          {.compare = {toleranceFrom(arguments, after.settings().tolerance)},
                                           .keepsAssets = draws ? pages::assetsForPages() : nullptr,
                                           .formersOf = std::bind_front(&gate::History::formersOf, &history),
                                           .ports = isPort(arguments),
                                           .fixes = arguments.has("--fix"),
                                           .progress = progressBar()});
  // git stops at any other status than 0.
  const bool forGit = arguments.has("--git");
  if (!forGit) requireInputs(arguments, diff.results.size());
  // Making a page reads textures, so it is made before anything is written.
  const std::string html =
      page ? pages::diffPage(pageSubject(arguments), diff.results, after.settings().jobs) : "";
  const gate::Allowed allowed = allowedBy(arguments);
  const std::vector<std::string> animations = writeAnimations(arguments, diff, after);
  const report::Report findings = report::diffAsFindings(diff, after.kinds(), allowed);
  output.publish([&](report::Style style, const report::ReportOptions& options) {
    if (style == report::Style::Text) return report::diffAsText(diff, byCause, options.telling);
    if (style == report::Style::Json) return report::diffAsJson(diff, byCause);
    if (style != report::Style::Markdown) return report::render(style, findings, options);
    return report::diffAsComment(
        diff, {allowed, animations, [&](const std::string& path) { return repositoryPath(path, options); },
               options.markdownBytes, after.settings().jobs});
  });
  if (plot) {
    for (const gate::Workspace* side : {&before, &after}) requireNoTextureAt(*plot, "--plot", *side);
    orStop(after.files().write(*plot, signedPicture(image::encodePng(pages::dotPlot(diff.results))),
                               kPictureFile));
  }
  if (page) orStop(after.files().write(*page, html, kPageFile));
  return !findings.failed() || forGit ? Exit::Passed : Exit::Failed;
}

Exit runDiffFrames(const Arguments& arguments, os::Files& files) {
  // A usage error should come before the work.
  allowedBy(arguments);
  if (arguments.has("--animations-url") && !arguments.has("--animations"))
    throw CannotRun("--animations-url goes with --animations, which names the folder to write them to");
  if (arguments.has("--fix") && !isPort(arguments))
    throw CannotRun("--fix goes with --to-target, and with no --base or other --to option");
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
      .summary = "Say what a player would see of a change to an effect",
      .operandHelp =
          "Two effects, baselines, frame dumps or folders; with --base or a --to option, any number",
      .common = {"--base", "--html", "--to-target", "--format", "--verbose"},
      .options = withReplayOptions({
          kStyleOption,
          kReportOption,
          {"--tolerance", "N", "Pass particles this close: a number, or position=N,shape=N,color=N", true},
          kAllowInDiffOption,
          {"--approved", "", "A reviewer has seen the changes: fail only on what cannot be played"},
          outputOption("--html", "Also write a page with a player and charts", kPageFile),
          outputOption("--plot", "Also write dot plots of the worst differences, as a PNG", kPictureFile),
          {"--animations", "DIR", "Also write a GIF of each of the worst changes, which the Markdown shows"},
          {"--animations-url", "URL", "The address under which that folder will be hosted"},
          {"--base", "REV", "Compare the paths with a git revision, textures included"},
          {"--to-target", "ENGINE", "Compare each input with itself on another engine", false,
           kTargetNames.all},
          {"--to-fps", "N", "... at another frame rate"},
          {"--to-seed", "N", "... with another seed"},
          {"--to-rng", "NAME", "... with another generator: counter, xorshift32", false, kGeneratorNames.all},
          {"--to-profile", "NAME", "... under another device profile"},
          {"--fix", "", "With --to-target: mend what can be mended without changing today's look"},
          {"--as", "PATH", "Find the textures of both files as if they lay at PATH, for git difftool"},
          {"--git", "", "Take the operands of a git external diff, and exit 0 whatever differs"},
      }),
      .examples =
          "Examples:\n"
          "  fxgate diff-frames old/hit.plist fx/hit.plist\n"
          "  fxgate diff-frames --base origin/main fx --html changes.html\n"
          "  fxgate diff-frames --base origin/main --format markdown --animations gifs\n"
          "  fxgate diff-frames fx --to-target creator-3\n"
          "  fxgate diff-frames fx/hit.plist engine.csv --tolerance position=0.05,shape=0.05,color=0.002",
      .run = runDiffFrames};
}

}  // namespace fx::tools

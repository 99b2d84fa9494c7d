#include "replay/diff_sides.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "common_options.h"
#include "os/console.h"
#include "replay/replay_options.h"

namespace fx::tools {
namespace {

constexpr std::string_view kOtherSide = "--to-";

bool namesOtherSettings(const Arguments& arguments) {
  return std::any_of(arguments.options.begin(), arguments.options.end(),
                     [](const auto& option) { return option.first.starts_with(kOtherSide); });
}

/// The arguments with each --to-NAME in place of --NAME.
gate::Conditions otherConditions(const Arguments& arguments) {
  Arguments other = arguments;
  arguments.choice("--to-target", kTargetNames);
  arguments.integer("--to-fps", 1, limits::kFps);
  arguments.integer("--to-seed", 0, UINT32_MAX);
  for (const auto& [name, values] : arguments.options) {
    if (name.starts_with(kOtherSide)) other.options["--" + name.substr(kOtherSide.size())] = values;
  }
  gate::Conditions conditions = conditionsFrom(other, settingsFrom(other));
  conditions.generator = arguments.choice("--to-rng", kGeneratorNames);
  return conditions;
}

/// git gives an external diff a path, then file, hash and mode of each side, and on a rename the new path.
std::vector<gate::FilePair> pairsFromGit(const std::vector<std::string>& operands,
                                         const project::Settings& settings) {
  if (operands.size() == 1) return {};
  if (operands.size() != 7 && operands.size() != 9)
    throw CannotRun("--git takes the 7 or 9 operands that git gives an external diff");
  std::vector<gate::FilePair> pairs = orStop(gate::pairPaths(operands[1], operands[4], settings));
  for (gate::FilePair& pair : pairs)
    pair.home = project::inputFile(operands[operands.size() == 9 ? 7 : 0], settings);
  return pairs;
}

std::vector<gate::FilePair> pairsOfTwo(const Arguments& arguments, const project::Settings& settings) {
  const std::vector<std::string>& operands = arguments.operands;
  if (operands.size() != 2) {
    throw CannotRun(
        fmt::format("diff-frames takes two paths, or any number with --base or a --to option, but got {}",
                    counted(operands.size(), "path")));
  }
  std::vector<gate::FilePair> pairs = orStop(gate::pairPaths(operands[0], operands[1], settings));
  std::optional<std::string> home = arguments.text("--as");
  if (home && pairs.size() > 1) throw CannotRun("--as goes with two files, not with folders");
  // git difftool --extcmd names the file's place in BASE.
  if (!home && pairs.size() == 1 && os::environment("GIT_DIFF_PATH_COUNTER")) home = os::environment("BASE");
  if (home && !pairs.empty()) pairs[0].home = project::inputFile(*home, settings);
  return pairs;
}

}  // namespace

DiffSides diffSidesFrom(const Arguments& arguments) {
  requireAtMostOne(arguments, {"--base", "--git", "--as"});
  const project::Settings settings = settingsFrom(arguments);
  const bool otherSettings = namesOtherSettings(arguments);
  if (const auto name = arguments.text("--base")) {
    gate::Revision revision = orStop(gate::checkOutRevision(*name, arguments.operands, settings));
    gate::Conditions before = conditionsFrom(arguments, revision.settings);
    std::vector<gate::FilePair> pairs = std::move(revision.pairs);
    return {std::move(revision), std::move(pairs), std::move(before), otherConditions(arguments)};
  }
  DiffSides sides{.before = conditionsFrom(arguments, settings), .after = otherConditions(arguments)};
  if (arguments.has("--git")) {
    sides.pairs = pairsFromGit(arguments.operands, settings);
  } else if (otherSettings) {
    sides.withItself = true;
    for (const project::InputFile& file : orStop(project::discover(arguments.operands, settings)).files)
      sides.pairs.push_back({file, file});
  } else {
    sides.pairs = pairsOfTwo(arguments, settings);
  }
  return sides;
}

}  // namespace fx::tools

#include "options.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds.h"
#include "os/parallel.h"
#include "os/paths.h"
#include "output.h"
#include "project/all_rules.h"
#include "project/config.h"
#include "project/repository.h"

namespace fx::tools {
namespace {

std::string existingFolder(const os::Files& files, std::string_view option, const std::string& path) {
  if (files.type(path) != os::FileType::Folder)
    throw CannotRun(fmt::format("{}: {} is no folder", option, path));
  return files.realPath(path);
}

scene::DeviceProfile profileNamed(const std::string& name, const project::Settings& settings) {
  if (const scene::DeviceProfile* profile = settings.findProfile(name)) return *profile;
  throw CannotRun(fmt::format("--profile takes {}, not {}", listed(settings.profileNames()), inQuotes(name)));
}

project::Settings projectSettings(const Arguments& arguments, os::Files& files, const std::string& folder) {
  if (const auto named = arguments.text("--config")) return orStop(project::readSettings(files, *named));
  const auto nearest = project::findSettingsFile(files, folder);
  if (!nearest) return project::defaultSettings(folder);
  orStop(project::requireInRepository(files, *nearest, paths::parent(*nearest), "--config"));
  return orStop(project::readSettings(files, paths::relativeTo(*nearest, files.workingFolder())));
}

gate::Shard shardFrom(const Arguments& arguments) {
  const auto word = arguments.text("--shard");
  if (!word) return {};
  const auto parts = split(*word, '/');
  const std::int64_t index = parseInteger(parts.front()).value_or(0);
  const std::int64_t count = parseInteger(parts.back()).value_or(0);
  if (parts.size() != 2 || index < 1 || index > count) {
    throw CannotRun(
        fmt::format("--shard takes I/N with I from 1 to N, such as 1/4, not {}", inQuotes(*word)));
  }
  return {static_cast<std::uint64_t>(index - 1), static_cast<std::uint64_t>(count)};
}

}  // namespace

std::vector<Option> withInputOptions(std::initializer_list<Option> own) {
  std::vector<Option> options(own);
  options.insert(
      options.end(),
      {
          {"--target", "ENGINE",
           "Engine that reads legacy files, such as axmol or creator-3 (default: the project's, else "
           "cocos2d-x-3)",
           false, kTargetNames.all},
          {"--y-axis", "WAY", "Where y points in pex and Designer JSON files: auto (default), up, down",
           false, kYAxisNames.all},
          {"--textures", "DIR", "Another folder of textures and sprite sheets; may be repeated", true},
          {"--config", "FILE", "Settings to use in place of the nearest fxgate.toml"},
          {"--jobs", "N", "Files to work on at once (default: one for each core)"},
          {"--allow-empty", "", "Pass when no effect is found"},
          {"--verbose", "", "Say everything: each note and repeat, tables and statistics"},
      });
  return options;
}

std::vector<Option> withReplayOptions(std::initializer_list<Option> own) {
  std::vector<Option> options = withInputOptions(own);
  options.insert(options.begin() + static_cast<std::ptrdiff_t>(own.size()),
                 {
                     {"--frames", "N", "Frames to replay (default: enough to show whole lives)"},
                     {"--fps", "N", "Frames a second (default: 60)"},
                     {"--seed", "N", "Seed in place of the effect's own"},
                     {"--profile", "NAME", "Device profile: desktop, mobile, or one from fxgate.toml"},
                 });
  return options;
}

project::Settings settingsFrom(const Arguments& arguments, os::Files& files, const std::string& from) {
  project::Settings settings = projectSettings(arguments, files, from.empty() ? files.workingFolder() : from);

  settings.onlySources = arguments.wholeProject && settings.include.empty();
  settings.targetIsOption = arguments.has("--target");
  measure::ReplayChoices flags{.target = arguments.choice("--target", kTargetNames),
                               .yAxis = arguments.choice("--y-axis", kYAxisNames)};
  for (const std::string& folder : arguments.all("--textures")) {
    settings.textureFolders.push_back(existingFolder(files, "--textures", folder));
  }
  if (const auto folder = arguments.text("--baselines")) settings.baselines = files.realPath(*folder);
  if (const auto folder = arguments.text("--engine"))
    settings.engineFolder = existingFolder(files, "--engine", *folder);
  if (const auto version = arguments.text("--creator")) {
    settings.creator = project::creatorVersion(*version);
    if (settings.creator.empty())
      throw CannotRun(
          fmt::format("--creator takes a version such as 2.4 or 3.8.5, not {}", inQuotes(*version)));
  }
  if (const auto name = arguments.text("--profile")) settings.profile = profileNamed(*name, settings);
  flags.frames = arguments.integer("--frames", 1, limits::kFrames);
  flags.fps = arguments.integer("--fps", 1, limits::kFps);
  flags.seed = arguments.integer("--seed", 0, UINT32_MAX);
  settings.jobs = arguments.integer("--jobs", 1, 1024).value_or(os::defaultJobs());
  flags.simulation = arguments.text("--simulation") == "latest"
                         ? sim::kLatestVersion
                         : arguments.integer("--simulation", 1, sim::kLatestVersion);
  settings.replay = flags.over(settings.replay);
  for (const std::string& word : arguments.all("--set")) {
    const std::size_t sign = word.find('=');
    if (sign == 0 || sign == std::string::npos)
      throw CannotRun(fmt::format("--set takes NAME=VALUE, not {}", inQuotes(word)));
    settings.assignments.push_back({word.substr(0, sign), word.substr(sign + 1)});
  }
  return settings;
}

gate::Workspace workspaceFrom(const Arguments& arguments, os::Files& files) {
  project::Settings settings = settingsFrom(arguments, files);
  for (const std::string& pattern : project::idleIncludes(files, settings))
    logLine(fmt::format("warning: the include pattern {} matches nothing in the project", inQuotes(pattern)));
  gate::Kinds kinds = kindsFrom(arguments, files, settings);
  claimOutputs(arguments, files, settings.root);
  return {files, std::move(settings), std::move(kinds), logLine};
}

std::string gamesInWords(const gate::Workspace& workspace,
                         std::span<const std::shared_ptr<const project::Game>> games) {
  const Target target = workspace.targetFor(games);
  if (games.empty()) return fmt::format("recognised no game's project: target {}", kTargetNames.of(target));
  std::set<std::string_view> engines;
  std::set<std::string_view> targets;
  for (const auto& game : games) {
    engines.insert(project::kEngineNames.of(game->engine));
    targets.insert(kTargetNames.of(workspace.targetFor({&game, 1})));
  }
  const auto inWords = [](const auto& words) {
    return listed(std::vector(words.begin(), words.end()), "and");
  };
  const std::string folder = workspace.files().shown(games.front()->root);
  return fmt::format("recognised {}: target {}",
                     games.size() > 1 ? fmt::format("{} projects of {}", games.size(), inWords(engines))
                     : folder == "."  ? games.front()->name()
                                      : fmt::format("{} in {}", games.front()->name(), printableLine(folder)),
                     inWords(targets));
}

gate::Selection selectionFrom(const Arguments& arguments, const gate::Workspace& workspace) {
  const gate::Shard shard = shardFrom(arguments);
  project::Discovery found = orStop(workspace.discover(arguments.operands));
  orStop(workspace.requireParts(found));
  const bool isQuiet = !arguments.has("--verbose") && arguments.text("--format").value_or("text") == "text";
  if (!isQuiet && (arguments.wholeProject || !found.games.empty()))
    logLine(gamesInWords(workspace, found.games));
  return {std::move(found), shard};
}

void selectWholes(gate::Selection& selection) {
  for (project::InputFile& file : selection.found.files) file.asWhole = true;
}

bool namesOneAsset(const gate::Workspace& workspace, const gate::Selection& selection) {
  const std::vector<project::InputFile>& files = selection.found.files;
  if (files.size() > 1 || !selection.found.walkedFolders.empty()) return false;
  return files.empty() || workspace.unpackerOf(files[0].path) == nullptr ||
         workspace.load(files[0]).size() <= 1;
}

void requireInputs(const Arguments& arguments, std::size_t found) {
  if (found == 0 && !arguments.has("--allow-empty")) {
    throw CannotRun(fmt::format("no effect found in the {}; pass --allow-empty if that is expected",
                                arguments.wholeProject ? "project" : "given paths"));
  }
}

void requireInputs(const Arguments& arguments, std::size_t found, const gate::Workspace& workspace,
                   const gate::Selection& selection) {
  const auto isInputElsewhere = [&](const project::InputFile& file) {
    return !selection.shard.holds(file.inProject) && !workspace.load(file).empty();
  };
  const std::vector<project::InputFile>& all = selection.found.files;
  requireInputs(arguments, found == 0 && std::ranges::any_of(all, isInputElsewhere) ? 1 : found);
}

bool wantsJson(const Arguments& arguments) {
  return arguments.choice(kTextOrJsonOption.name, kTextOrJsonNames) == TextOrJson::Json;
}

std::vector<std::string_view> choicesFrom(const Arguments& arguments, const Option& option) {
  std::vector<std::string_view> words;
  for (const std::string& list : arguments.all(option.name)) {
    for (const std::string_view word : split(list, ',')) {
      if (std::ranges::count(option.choices, word) == 0)
        Arguments::refuseChoice(option.name, word, option.choices);
      words.push_back(word);
    }
  }
  return words;
}

const Rule& ruleCalled(std::string_view name) {
  if (const Rule* rule = project::findRule(name)) return *rule;
  const auto meant = suggestSpelling(name, project::ruleNames());
  throw CannotRun(fmt::format("unknown rule {}; {}", inQuotes(name),
                              meant ? fmt::format("did you mean {}?", *meant) : "fxgate explain lists them"));
}

}  // namespace fx::tools

#include "common_options.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "os/files.h"
#include "os/parallel.h"
#include "os/paths.h"
#include "project/config.h"
#include "project/reach.h"

namespace fx::tools {
namespace {

std::string existingFolder(std::string_view option, const std::string& path) {
  if (os::fileType(path) != os::FileType::Folder)
    throw CannotRun(fmt::format("{}: {} is no folder", option, path));
  return os::realPath(path);
}

scene::DeviceProfile profileNamed(const std::string& name, const project::Settings& settings) {
  if (const scene::DeviceProfile* profile = settings.findProfile(name)) return *profile;
  throw CannotRun(fmt::format("--profile takes {}, not {}", listed(settings.profileNames()), inQuotes(name)));
}

project::Settings projectSettings(const Arguments& arguments) {
  const std::string here = os::workingFolder();
  if (const auto named = arguments.text("--config")) return orStop(project::readSettings(*named));
  const auto nearest = project::findSettingsFile(here);
  if (!nearest) return project::defaultSettings(here);
  orStop(project::requireInRepository(*nearest, paths::parent(*nearest), "--config"));
  return orStop(project::readSettings(paths::relativeTo(*nearest, here)));
}

void checkOutputs(const Arguments& arguments, const std::string& root) {
  for (const std::string_view option : {"--out", "--html", "--plot", "--dump", "--save-state", "--report"}) {
    for (const std::string& word : arguments.all(option))
      orStop(project::requireNoLinkOut(option == "--report" ? word.substr(word.find('=') + 1) : word, root));
  }
}

template <typename T>
void overrideWith(T& setting, const std::optional<std::uint32_t>& flag) {
  if (flag) setting = *flag;
}

}  // namespace

std::vector<Option> withInputOptions(std::initializer_list<Option> own) {
  std::vector<Option> options(own);
  options.insert(
      options.end(),
      {
          {"--target", "ENGINE",
           "Engine that reads legacy files: cocos2d-x-3 (default), cocos2d-x-4, axmol, creator-3", false,
           kTargetNames.all},
          {"--y-axis", "WAY", "Where y points in pex and Designer JSON files: auto (default), up, down",
           false, kYAxisNames.all},
          {"--textures", "DIR", "Another folder of textures and sprite sheets; may be repeated", true},
          {"--config", "FILE", "Settings to use in place of the nearest fxgate.toml"},
          {"--jobs", "N", "Files to work on at once (default: one for each core)"},
          {"--allow-empty", "", "Pass when no effect is found"},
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

project::Settings settingsFrom(const Arguments& arguments) {
  project::Settings settings = projectSettings(arguments);
  checkOutputs(arguments, settings.root);
  settings.jobs = os::defaultJobs();
  settings.target = arguments.choice("--target", kTargetNames).value_or(settings.target);
  settings.yAxis = arguments.choice("--y-axis", kYAxisNames).value_or(settings.yAxis);
  for (const std::string& folder : arguments.all("--textures")) {
    settings.textureFolders.push_back(existingFolder("--textures", folder));
  }
  if (const auto folder = arguments.text("--baselines")) settings.baselines = os::realPath(*folder);
  if (const auto folder = arguments.text("--engine"))
    settings.engineFolder = existingFolder("--engine", *folder);
  if (const auto name = arguments.text("--profile")) settings.profile = profileNamed(*name, settings);
  overrideWith(settings.replay.frames, arguments.integer("--frames", 1, limits::kFrames));
  overrideWith(settings.replay.fps, arguments.integer("--fps", 1, limits::kFps));
  overrideWith(settings.replay.seed, arguments.integer("--seed", 0, UINT32_MAX));
  overrideWith(settings.jobs, arguments.integer("--jobs", 1, 1024));
  return settings;
}

void requireInputs(const Arguments& arguments, std::size_t found) {
  if (found == 0 && !arguments.has("--allow-empty")) {
    throw CannotRun("no effect found in the given paths; pass --allow-empty if that is expected");
  }
}

void requireNoTextureAt(const std::string& path, std::string_view option,
                        const textures::TextureLibrary& textures) {
  if (!textures.isLookedFor(path)) return;
  throw CannotRun(
      fmt::format("{} is where an effect looks for its texture; choose another {}", path, option));
}

bool wantsJson(const Arguments& arguments) {
  return arguments.choice(kTextOrJsonOption.name, kTextOrJsonNames) == TextOrJson::Json;
}

}  // namespace fx::tools

#include "scene/scene_options.h"

#include <fmt/core.h>

#include "base/utf8.h"
#include "kinds/scene/kind.h"
#include "os/atomic_file.h"
#include "os/files.h"
#include "project/input.h"

namespace fx::tools {
namespace {

constexpr std::uint32_t kMostSweptSeeds = 100'000;

std::optional<std::string> existingFile(const Arguments& arguments, const Option& option) {
  std::optional<std::string> path = arguments.text(option.name);
  if (path && os::fileType(*path) != os::FileType::File) {
    throw CannotRun(fmt::format("{}: there is no file {}", option.name, inQuotes(*path, 200)));
  }
  return path;
}

/// `Other` if there is no such file.
project::InputKind kindOfFile(const std::string& path) {
  if (os::fileType(path) != os::FileType::File) return project::InputKind::Other;
  const project::Settings defaults;
  return project::loadInput(project::inputFile(path, defaults), defaults).kind;
}

/// A state belongs to one scene, and a baseline always holds a whole run.
void checkStateOption(const Arguments& arguments, const Option& option) {
  if (!arguments.has(option.name)) return;
  if (arguments.operands.size() != 1 || os::fileType(arguments.operands[0]) == os::FileType::Folder) {
    throw CannotRun(fmt::format("{} needs exactly one scene file", option.name));
  }
  if (kindOfFile(arguments.operands[0]) != project::InputKind::Scene) {
    throw CannotRun(fmt::format("{} needs a scene file, and {} is not one", option.name,
                                inQuotes(arguments.operands[0], 200)));
  }
  if (arguments.has("--check") || arguments.has("--update")) {
    throw CannotRun(fmt::format("{} does not go with --check or --update", option.name));
  }
}

}  // namespace

scene::PlayChoices sceneChoices(const Arguments& arguments) {
  checkStateOption(arguments, kLoadStateOption);
  for (const std::string_view seeding : {"--seed", "--seeds"}) {
    if (arguments.has(kLoadStateOption.name) && arguments.has(seeding)) {
      throw CannotRun(fmt::format("{} does not go with --load-state: a state holds its own seed", seeding));
    }
  }
  if (arguments.has(kLogicOnlyOption.name) && arguments.has("--dump")) {
    throw CannotRun("--dump does not go with --logic-only, which plays no particles");
  }
  return {.frameTimesFile = existingFile(arguments, kFrameTimesOption),
          .stateFile = existingFile(arguments, kLoadStateOption),
          .logicOnly = arguments.has(kLogicOnlyOption.name)};
}

std::unique_ptr<gate::Kind> sceneKind(const Arguments& arguments) {
  checkStateOption(arguments, kSaveStateOption);
  const std::optional<std::string> path = arguments.text(kSaveStateOption.name);
  if (!path) return scene::makeKind(sceneChoices(arguments));
  if (kindOfFile(*path) != project::InputKind::Other) {
    throw CannotRun(
        fmt::format("--save-state would overwrite {}, which is not a saved state", inQuotes(*path, 200)));
  }
  return scene::makeKind(sceneChoices(arguments), [path](const std::string& text) {
    if (text.size() > limits::kFileBytes)
      throw CannotRun("the state is larger than the limit on files, so it could not be loaded again");
    orStop(os::writeFile(*path, text));
  });
}

scene::GateOptions sceneGateOptions(const Arguments& arguments) {
  return {.seeds = arguments.integer(kSeedSweepOption.name, 1, kMostSweptSeeds).value_or(1),
          .frameTimesFile = existingFile(arguments, kFrameTimesOption)};
}

}  // namespace fx::tools

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/finding.h"
#include "project/input.h"
#include "project/settings.h"
#include "scene/runner.h"

namespace fx::scene {

/// How a scene is played, besides what `project::Settings` says. Paths are the user's own.
struct PlayChoices {
  /// In place of the recording that the scene names for the profile.
  std::optional<std::string> frameTimesFile;
  /// A saved state to go on from.
  std::optional<std::string> stateFile;
  bool logicOnly = false;
};

/// A scene with all that it takes to play it.
struct Production {
  /// As findings show it.
  std::string path;
  Scene scene;
  /// One of each for each of `Scene::effects`; none with presentation off.
  std::vector<project::Input> inputs;
  std::vector<Effect> effects;
  RunOptions options;
  std::uint32_t seed = 0;
  std::optional<LogicState> savedState;

  /// Run 0 is the scene itself, and the others have the seeds that follow. The runner must not outlive this.
  std::unique_ptr<Runner> start(std::uint32_t run = 0) const;
};

/// Reads a scene and the files that it names, which must lie in the project or under the path that was named.
/// Without a profile in `settings` it is played on the desktop. The findings of the scene's own reading are
/// added to `findings`; those of its effects stay in `inputs`. Empty if the scene cannot be played.
std::optional<Production> loadProduction(const project::Input& input, const project::Settings& settings,
                                         const PlayChoices& choices, Findings& findings);

/// The same, with no findings but the errors that keep it from playing, syntax errors included.
Result<Production, Findings> playableProduction(const project::Input& input,
                                                const project::Settings& settings,
                                                const PlayChoices& choices);

/// Why a runner stopped before its last frame; empty if it did not.
std::optional<Finding> faultOf(const Runner& runner, const std::string& path);

}  // namespace fx::scene

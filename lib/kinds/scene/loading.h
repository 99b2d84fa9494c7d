#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/finding.h"
#include "gate/asset.h"
#include "scene/runner.h"

/// From a scene's asset to a run: its effects, frame times and saved state. lib/scene touches no files, so
/// that a game can link it.
namespace fx::scene {

/// What findings and baselines call the device that a game has written into its scene.
inline constexpr std::string_view kRecordedProfile = "recorded";

/// How a scene is played, besides what `project::Settings` says. Paths are the user's own.
struct PlayChoices {
  /// In place of the recording that the scene names for the profile.
  std::optional<std::string> frameTimesFile;
  /// A saved state to go on from.
  std::optional<std::string> stateFile;
  bool logicOnly = false;
};

/// An effect that a scene names, as it was read.
struct SceneEffect {
  project::InputFile place;
  EffectFile file;
};

/// A scene with all that it takes to play it.
struct LoadedScene {
  gate::Asset asset;
  /// As findings show it.
  std::string path;
  Scene scene;
  /// One of each for each of `Scene::effects`; none with presentation off.
  std::vector<SceneEffect> inputs;
  std::vector<Effect> effects;
  /// How its effects were read.
  ReadOptions reading;
  RunOptions options;
  std::uint32_t seed = 0;
  std::optional<LogicState> savedState;

  /// Run 0 is the scene itself, and the others have the seeds that follow. The runner must not outlive this.
  std::unique_ptr<Runner> start(std::uint32_t run = 0) const;
};

/// Reads a scene and the files that it names, which must lie in the project or under the path that was named.
/// `settings` are the asset's, or those with a baseline's choices or another profile. Without a profile it is
/// played on the device of its recording, or else on the desktop. The findings of the scene's own reading are
/// added to `findings`; those of its effects stay in `inputs`. Empty if the scene cannot be played.
std::optional<LoadedScene> loadScene(const gate::Asset& asset, const project::Settings& settings,
                                     const PlayChoices& choices, Findings& findings);

/// The same, with no findings but the errors that keep it from playing, syntax errors included.
OrFindings<LoadedScene> playableScene(const gate::Asset& asset, const project::Settings& settings,
                                      const PlayChoices& choices);

/// The asset's, with the profile that a budget of the project chooses for its path.
project::Settings budgetedSettingsOf(const gate::Asset& asset);

/// For each of a scene's effects, the texture of each emitter.
using Textures = std::vector<std::vector<image::Texture>>;

/// Fails when together they pass the limit. The faults of single textures go to `findings`.
OrFinding<Textures> resolveTextures(const LoadedScene& loaded, Findings& findings);

/// The times in one of the scene's recordings, whichever profile it is for. None if it cannot be read.
std::vector<float> recordedTimes(const LoadedScene& loaded, const NamedFile& recording);

/// Why a runner stopped before its last frame; empty if it did not.
std::optional<Finding> faultOf(const Runner& runner, const std::string& path);

}  // namespace fx::scene

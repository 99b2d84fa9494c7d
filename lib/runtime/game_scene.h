#pragma once

#include <fxgate/effect.h>
#include <fxgate/scene.h>

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/call_result.h"
#include "runtime/drawer.h"
#include "runtime/scene_frame.h"
#include "scene/recorder.h"
#include "scene/runner.h"

/// A scene that a game drives. Playing is `scene::Runner`'s job, as it is in the gate; this turns the host's
/// clock into frames and its requests into calls, and checks both. Failures are statuses, or exceptions for
/// `guarded` to catch.
struct fxgate_scene {
  /// Call it once, and first.
  fxgate::CallStatus open(const fxgate_scene_options& options);

  /// It fills in the tick, and the number of a spawn.
  fxgate::CallStatus call(fx::scene::Call& call);
  bool isAlive(fxgate_instance instance) const;

  fxgate::CallStatus update(double seconds, float frameMs);
  const fxgate_scene_frame& frame() const { return shown_.frame(); }
  std::optional<fxgate_cell> cellAt(fx::scene::Cell cell) const;
  fxgate::CallStatus draw(const fxgate::View& view, fxgate::Mesh& mesh);

  std::string savedState() const;
  fxgate::Result<std::string> recording() const;

  /// The scene's index of an effect of the options.
  std::optional<fx::scene::EffectIndex> effectAt(std::uint32_t index) const;

 private:
  fxgate::CallStatus readFile(const fxgate_scene_options& options);
  fxgate::CallStatus takeEffects(const fxgate_scene_options& options);
  fx::runtime::CallResult<fx::scene::LogicState> startingState(const fxgate_scene_options& options) const;
  void setFrameTime(float ms);
  fxgate::CallStatus playFrames(std::uint32_t count, float frameMs);

  std::string name_;
  /// Without the keys that its version ignores, so that a recording can have the latest.
  fx::Value document_;
  fx::scene::Scene scene_;
  /// One for each of the scene's.
  std::vector<fx::Effect> effects_;
  std::vector<fx::scene::EffectIndex> effectsOfOptions_;
  /// Before the runner, whose pools go back to it.
  std::optional<fx::sim::PoolOwner> pools_;
  std::optional<fx::scene::Runner> runner_;
  std::optional<fx::scene::Recorder> recorder_;
  fxgate::Profiler profiler_{};
  fx::sim::Pacer pacer_;
  /// The longest that the host has told since the latest frame was played.
  float longestMs_ = 0;
  /// Once it is one, the scene plays no more.
  fxgate::CallStatus failure_;
  /// The spawns so far, and those of them that a frame has played.
  std::uint32_t spawns_ = 0;
  std::uint32_t playedSpawns_ = 0;
  /// Since the latest frame.
  std::set<fxgate_instance> removed_;
  fx::runtime::SceneFrame shown_;
  fx::runtime::Drawer drawer_;
  std::vector<fxgate::Batch> batches_;
};

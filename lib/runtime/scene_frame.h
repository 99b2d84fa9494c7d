#pragma once

#include <fxgate/scene.h>

#include <deque>
#include <string>
#include <vector>

#include "scene/runner.h"

namespace fx::runtime {

/// What a host is told of a scene after an update, and the memory that it points into.
class SceneFrame {
 public:
  void clear();
  /// Gathers the events and sounds of the frame that `runner` has just played.
  void addFrame(const scene::Runner& runner);
  /// Takes all the rest as it stands.
  void finish(const scene::Runner& runner, std::uint32_t recordedFrames);

  const fxgate_scene_frame& frame() const { return frame_; }

 private:
  const char* keep(std::string text) { return texts_.emplace_back(std::move(text)).c_str(); }

  fxgate_scene_frame frame_{};
  /// A deque, whose entries stay where they are.
  std::deque<std::string> texts_;
  std::vector<fxgate_event> events_;
  std::vector<fxgate_cue> cues_;
  std::vector<fxgate_sprite> sprites_;
  std::vector<fxgate_light> lights_;
  std::vector<fxgate_actor> actors_;
};

}  // namespace fx::runtime

#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "base/value.h"
#include "scene/scene.h"

namespace fx::scene {

/// Notes what a game asks of a scene and how long its frames take, up to the limits of a scene file.
class Recorder {
 public:
  explicit Recorder(DeviceProfile device) : played_{std::move(device)} {}

  /// Leaves out a call that changes nothing, and one that a later call of the same tick overrides.
  void add(const Call& call, const Scene& scene);
  /// Of a frame from 1 on, which must be the latest or the next.
  void setFrameTime(std::uint32_t frame, float ms);
  /// After each frame, with the steps of all so far. The tool would refuse to play past its limit on them.
  void noteWork(std::uint32_t frame, std::uint64_t work) {
    if (work > most::kWork) end_ = std::min(end_, frame - 1);
  }
  /// How many of the first `frames` it can play again.
  std::uint32_t framesOf(std::uint32_t frames) const { return std::min(frames, end_); }

  /// The scene file that plays the first `frames` again, or as many of them as it has noted. `document` is
  /// that of `scene`, which was played with `seed`.
  Value sceneFile(Value document, const Scene& scene, std::uint32_t seed, std::uint32_t frames) const;

 private:
  PlayThrough played_;
  /// The first tick that it cannot play again.
  Tick end_ = most::kTicks;
  /// Of the calls as text.
  std::size_t bytes_ = 0;
  /// Where the latest call of each instance and verb stands.
  std::map<std::pair<std::uint32_t, Verb>, std::size_t> latest_;
};

}  // namespace fx::scene

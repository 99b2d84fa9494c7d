#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "scene/device_profile.h"
#include "scene/governor.h"
#include "scene/instances.h"
#include "scene/lighting.h"
#include "scene/shown.h"
#include "scene/sound.h"

namespace fx::scene {

/// What one frame asked for, and what the device gave it.
struct FrameUsage {
  /// Only particles, lights and voices are asked for.
  Load asked;
  Load granted;
  /// The particles alive on screen and off it.
  std::uint32_t pooled = 0;
  /// The sprites that stand for fires.
  std::uint32_t fireSprites = 0;
  Stage stage = Stage::Full;
  /// By the profile's cost model: the frame's time, and what one stage more detail would add.
  float frameMs = 0;
  float richerMs = 0;
};

/// Particles, lights, sound and screen effects under a profile. It follows logic's events and reads its
/// state, and never changes either.
class Presentation {
 public:
  /// Builds itself from `state`, which logic goes on to change. All that is passed must outlive it. The pools
  /// go back to `owner` with it.
  Presentation(const Scene& scene, std::span<const Effect> effects, const LogicState& state,
               const DeviceProfile& profile, std::uint32_t fps, sim::PoolOwner* owner);

  /// Plays the frame that logic has just reached, given the events since the last one.
  FrameUsage present(std::uint32_t frame, std::span<const Event> events, Stage stage);

  const Shown& shown() const { return shown_; }
  const SimulationPool& pool() const { return pool_; }

 private:
  void startFrame();
  ScreenEffects screenEffects(std::span<const Event> events, const Lighting& lighting);
  float richerCost(const Lighting& lighting, std::uint32_t frame, Stage stage);

  const Scene& scene_;
  const LogicState& state_;
  const DeviceProfile& profile_;
  SimulationPool pool_;
  Instances instances_;
  std::optional<Sound> sound_;
  Tick shakeEnd_ = 0;
  Shown shown_;
};

}  // namespace fx::scene

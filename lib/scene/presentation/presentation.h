#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "scene/device_profile.h"
#include "scene/governor/governor.h"
#include "scene/presentation/instances.h"
#include "scene/presentation/presented_frame.h"
#include "scene/presentation/quotas.h"
#include "scene/presentation/sound.h"

namespace fx::scene {

class Lighting;

/// What one frame asked for, and what the device gave it.
struct FrameUsage {
  /// Only particles, lights and voices are asked for.
  DeviceLoad asked;
  DeviceLoad granted;
  /// The particles alive on screen and off it.
  std::uint32_t pooled = 0;
  /// The sprites that stand for fires.
  std::uint32_t fireSprites = 0;
  DetailStage stage = DetailStage::Full;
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
               const DeviceProfile& profile, std::uint32_t fps, sim::PoolOwner* owner, bool interpolates);

  /// Plays the frame that logic has just reached, given the events and calls since the last one.
  FrameUsage present(std::uint32_t frame, std::span<const Event> events, std::span<const Call> calls,
                     DetailStage stage);

  /// Takes the shown particles back to when `share` of that frame had passed.
  void showBetween(float share) { showParticles(instances_.all(), profile_.particleSize, share, shown_); }

  const PresentedFrame& shown() const { return shown_; }
  Instances& instances() { return instances_; }
  const Instances& instances() const { return instances_; }
  PlayerPool& pool() { return pool_; }
  const PlayerPool& pool() const { return pool_; }

 private:
  void startFrame();
  ScreenEffects screenEffects(std::span<const Event> events, const Lighting& lighting);
  float richerCost(const Lighting& lighting, std::uint32_t frame, DetailStage stage);

  const Scene& scene_;
  const LogicState& state_;
  const DeviceProfile& profile_;
  PlayerPool pool_;
  Instances instances_;
  std::optional<Sound> sound_;
  /// A game's, in place of the scene's.
  std::optional<CameraView> camera_;
  Tick shakeEnd_ = 0;
  PresentedFrame shown_;
};

}  // namespace fx::scene

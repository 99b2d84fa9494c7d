#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "scene/device_profile.h"
#include "scene/governor/governor.h"
#include "scene/logic/state.h"
#include "scene/presentation/player_pool.h"
#include "scene/presentation/presented_frame.h"

/// Which effects play, and who gets the device's particles. In each frame `Instances::update` learns what
/// each asks for, `shareParticles` sets the quotas, and `playInstances` plays those that have one.
///
/// A lower stage of detail takes from far instances and gives to nobody, so that it always saves time.
namespace fx::scene {

/// One playing of an effect.
struct Instance {
  Id owner = kNobody;
  Role role = Role::Entry;
  std::int32_t priority = 0;
  std::uint32_t firstFrame = 1;
  std::shared_ptr<Demand> demand;
  WorldPoint position;
  /// The particles that it would have in this frame at full detail.
  std::uint32_t asked = 0;
  LocalBox reach;

  bool visible = false;
  /// From the camera's centre.
  float distance = 0;
  /// The particles that it may have in this frame.
  std::uint32_t quota = 0;
  /// Null while it has no particles.
  PlayerPool::Loan player;
};

/// Starts and stops instances as logic's events say.
class Instances {
 public:
  /// All that is passed must outlive it. It starts the fires and timeline entries that run in `state`.
  Instances(const Scene& scene, std::span<const Effect> effects, const LogicState& state, std::uint32_t fps,
            PlayerPool& pool);

  /// Takes the events of `frame`, brings places and demands up to date, and drops what is over.
  void update(std::uint32_t frame, std::span<const Event> events);

  /// In the order of their start.
  std::span<Instance> all() { return instances_; }

  /// Where an instance stood in an earlier frame, as far as that is known.
  WorldPoint positionAt(const Instance& instance, std::uint32_t frame) const;

 private:
  void react(const Event& event);
  void startEntry(std::uint32_t index);
  void startOnGrid(Id owner, Role role, Tick tick);
  std::shared_ptr<Demand> sharedDemand(EffectIndex effect, std::uint32_t seed, std::uint32_t stopAge);
  std::uint32_t frameOf(Tick tick) const;

  const Scene& scene_;
  std::span<const Effect> effects_;
  const LogicState& state_;
  std::uint32_t fps_;
  PlayerPool& pool_;
  std::map<std::tuple<EffectIndex, std::uint32_t, std::uint32_t>, std::shared_ptr<Demand>> demands_;
  std::vector<Instance> instances_;
  /// The fires that burnt out in this frame.
  std::vector<Id> burntOut_;
};

/// Sets each instance's distance and its quota at full detail: by priority, then by nearness. What is left
/// of the pool keeps instances alive that have left the picture. Returns the particles asked for on screen.
std::uint32_t shareParticles(std::span<Instance> instances, const CameraView& view,
                             const DeviceProfile& profile);

/// The particles, effects and sprites that those quotas come to at `stage`.
DeviceLoad plannedLoad(std::span<const Instance> instances, const CameraView& view, std::uint32_t frame,
                       DetailStage stage);

/// Plays `frame` for each instance with a quota, and adds its particles or its sprite to `shown`. Returns the
/// particles that the pool holds.
std::uint32_t playInstances(Instances& instances, PlayerPool& pool, std::uint32_t frame, DetailStage stage,
                            PresentedFrame& shown, DeviceLoad& granted);

}  // namespace fx::scene

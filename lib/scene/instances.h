#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

#include "scene/event.h"
#include "scene/shown.h"
#include "scene/simulation_pool.h"

namespace fx::scene {

/// One playing of an effect.
struct Instance {
  Id owner = kNobody;
  Role role = Role::Entry;
  std::int32_t priority = 0;
  std::uint32_t firstFrame = 1;
  std::shared_ptr<Demand> demand;
  Point position;
  /// The particles that it would have in this frame at full detail.
  std::uint32_t asked = 0;
  Reach reach;

  bool visible = false;
  /// From the camera's centre.
  float distance = 0;
  /// The particles that it may have in this frame.
  std::uint32_t quota = 0;
  /// Null while it has no particles.
  SimulationPool::Loan simulation;
};

/// Starts and stops instances as logic's events say.
class Instances {
 public:
  /// All that is passed must outlive it. It starts the fires and timeline entries that run in `state`.
  Instances(const Scene& scene, std::span<const Effect> effects, const LogicState& state, std::uint32_t fps,
            SimulationPool& pool);

  /// Takes the events of `frame`, brings places and demands up to date, and drops what is over.
  void update(std::uint32_t frame, std::span<const Event> events);

  /// In the order of their start.
  std::span<Instance> all() { return instances_; }

  /// Where an instance stood in an earlier frame, as far as that is known.
  Point positionAt(const Instance& instance, std::uint32_t frame) const;

 private:
  void react(const Event& event);
  void startEntry(std::uint32_t place);
  void startOnGrid(Id owner, Role role, Tick tick);
  std::shared_ptr<Demand> sharedDemand(EffectIndex effect, std::uint32_t seed, std::uint32_t stopAge);
  std::uint32_t frameOf(Tick tick) const;

  const Scene& scene_;
  std::span<const Effect> effects_;
  const LogicState& state_;
  std::uint32_t fps_;
  SimulationPool& pool_;
  std::map<std::tuple<EffectIndex, std::uint32_t, std::uint32_t>, std::shared_ptr<Demand>> demands_;
  std::vector<Instance> instances_;
  /// The fires that burnt out in this frame.
  std::vector<Id> burntOut_;
};

}  // namespace fx::scene

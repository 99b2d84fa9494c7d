#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "scene/logic/state.h"
#include "scene/presentation/player_pool.h"
#include "scene/presentation/presented_frame.h"

/// Which effects play, where, and what each asks for.
namespace fx::scene {

/// Fires and spawns play one of a few seeds, so that any number of them need only a few demands.
inline constexpr std::uint32_t kSeedsPerEffect = 8;

/// One playing of an effect.
struct Instance {
  Id owner = kNobody;
  Role role = Role::Entry;
  std::int32_t priority = 0;
  std::uint32_t firstFrame = 1;
  std::shared_ptr<Demand> demand;
  WorldPoint position;
  /// In the frame before, or in its first frame the same.
  WorldPoint before;

  /// Whether it would emit for ever, and so need not be played from its start. Known only of a spawn, and of
  /// a timeline entry after `Instances::leaveFilesBehind`.
  bool isEndless = false;
  // Only of a spawn.
  Styling styling;
  bool isStopped = false;
  /// For an effect that feels its motion: where its own demand finds it, in its own units.
  std::shared_ptr<WorldPoint> trackedPlace;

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

/// Starts and stops instances as logic's events and a game's calls say.
class Instances {
 public:
  /// All that is passed must outlive it. It starts the fires and timeline entries that run in `state`.
  Instances(const Scene& scene, std::span<const Effect> effects, const LogicState& state, std::uint32_t fps,
            PlayerPool& pool);

  /// Takes the events and calls of `frame`, brings places and demands up to date, and drops what is over.
  void update(std::uint32_t frame, std::span<const Event> events, std::span<const Call> calls);

  /// Whether the spawn of that number is among them.
  bool plays(std::uint32_t spawn) const { return indexOfSpawn(spawn).has_value(); }

  /// In the order of their start.
  std::span<Instance> all() { return instances_; }

  /// Where an instance stood in an earlier frame, as far as that is known.
  WorldPoint positionAt(const Instance& instance, std::uint32_t frame) const;

  /// From where an instance is played when it gets particles in `frame`: its start, unless it has long been
  /// in its steady state.
  std::uint32_t firstFrameToPlay(const Instance& instance, std::uint32_t frame) const;

  /// For a game that has outlasted any scene file, so that no hash holds it to playing an entry from its
  /// start.
  void leaveFilesBehind() { isPastFiles_ = true; }

 private:
  void obey(const Call& call);
  void startSpawn(const Call& call);
  std::optional<std::size_t> indexOfSpawn(std::uint32_t spawn) const;
  void measure(Instance& instance, std::uint32_t age) const;
  bool isOver(const Instance& instance, std::uint32_t frame) const;
  std::uint32_t sharedSeed(EffectIndex effect, Id owner) const;
  void react(const Event& event);
  void startEntry(std::uint32_t index);
  void startOnGrid(Id owner, Role role, Tick tick);
  std::shared_ptr<Demand> sharedDemand(EffectIndex effect, std::uint32_t seed, std::uint32_t stopAge);
  std::uint32_t frameOf(Tick tick) const;

  const Scene& scene_;
  std::span<const Effect> effects_;
  const LogicState& state_;
  std::uint32_t fps_;
  std::uint32_t frame_ = 0;
  bool isPastFiles_ = false;
  PlayerPool& pool_;
  std::map<std::tuple<EffectIndex, std::uint32_t, std::uint32_t>, std::shared_ptr<Demand>> demands_;
  std::vector<Instance> instances_;
  /// The spawns' numbers, which rise, and where each stands among the instances.
  std::vector<std::pair<std::uint32_t, std::size_t>> spawns_;
  /// The fires that burnt out in this frame.
  std::vector<Id> burntOut_;
};

}  // namespace fx::scene

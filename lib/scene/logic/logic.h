#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/logic/state.h"
#include "scene/scene.h"

/// Sets a level up, and plays it tick by tick. Every random draw is keyed by what it is about, never by the
/// draws before it, so the state holds no generator and a saved one goes on exactly.
namespace fx::scene {

/// Names the algorithms of logic, presentation and governor. A released version keeps its hashes for ever.
inline constexpr std::uint32_t kSceneVersion = 1;

/// The timeline and the fire. It knows nothing of frames, profiles or presentation.
class Logic {
 public:
  /// Goes on from `state`: a starting state, or a loaded one. The scene must outlive it.
  Logic(const Scene& scene, LogicState state) : scene_(scene), state_(std::move(state)) {}

  /// Plays one tick. Its cost follows the fires, actors and timeline entries, and not the grid's size.
  void step();

  /// Lights what stands in a cell of the grid in the next tick, as an entry of `ignite` would.
  void ignite(Cell cell);

  /// Those of the last tick, in the order in which they happened.
  std::span<const Event> events() const { return events_; }
  const LogicState& state() const { return state_; }

  std::uint64_t work() const { return work_; }
  /// For a game, which plays without end: the limit then holds for what follows, and not for the whole run.
  void forgetWork() { work_ = 0; }
  /// Whether the limit on work cut a tick short. The state then means nothing.
  bool exhausted() const { return work_ > most::kWork; }

 private:
  void stepTimeline();
  void hashTick();

  const Scene& scene_;
  LogicState state_;
  std::vector<Event> events_;
  std::uint64_t work_ = 0;
};

/// The state before the first tick: the generated level for `seed`, then the placed objects and the actors.
LogicState startingState(const Scene& scene, std::uint32_t seed);

}  // namespace fx::scene

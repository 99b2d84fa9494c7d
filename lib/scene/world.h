#pragma once

#include <cstdint>
#include <vector>

#include "scene/bounds.h"
#include "scene/event.h"
#include "scene/scene.h"
#include "scene/state.h"

/// The parts of one tick of logic.
namespace fx::scene {

/// What an event costs. It is high enough that the log of a whole run fits in memory.
inline constexpr std::uint64_t kWorkPerEvent = 400;

/// A fire grid during one tick.
struct World {
  const FireGrid& grid;
  LogicState& state;
  std::vector<Event>& events;
  std::uint64_t& work;
  /// Lit in this tick; they burn from the next.
  std::vector<Fire> newFires;

  bool exhausted() const { return work > most::kWork; }
  Tile& tileAt(Cell cell) { return state.tiles[grid.indexOf(cell)]; }

  /// About an object or an actor.
  void emit(EventKind kind, Id subject, Id source = kNobody, float value = 0) {
    events.push_back({state.tick, kind, subject, source, cellOf(grid, state, subject), value});
    work += kWorkPerEvent;
  }
};

/// Lights the ignitions that are due, and lets every fire burn, spread, act and die.
void stepFires(World& world);

/// Lets the actors weigh their fear, and moves those who flee.
void stepActors(World& world);

/// Puts a new actor on the nearest free cell beside `source`. Does nothing if there is none.
void releaseActor(World& world, std::uint16_t kind, Id source);

}  // namespace fx::scene

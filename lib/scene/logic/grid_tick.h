#pragma once

#include <cstdint>
#include <vector>

#include "scene/logic/state.h"
#include "scene/scene.h"

/// What fire.cpp and actors.cpp share. Both count their work, and break off in mid-tick at the limit.
namespace fx::scene {

/// What an event costs. It is high enough that the log of a whole run fits in memory.
inline constexpr std::uint64_t kWorkPerEvent = 400;

/// A fire grid during one tick.
struct GridTick {
  const FireGrid& grid;
  LogicState& state;
  std::vector<Event>& events;
  std::uint64_t& work;
  /// Lit in this tick; they burn from the next.
  std::vector<Fire> newFires;

  bool exhausted() const { return work > most::kWork; }
  CellState& tileAt(Cell cell) { return state.tiles[grid.indexOf(cell)]; }

  /// About an object or an actor.
  void emit(EventKind kind, Id subject, Id source = kNobody, float value = 0) {
    events.push_back({state.tick, kind, subject, source, cellOf(grid, state, subject), value});
    work += kWorkPerEvent;
  }
};

/// Lights the ignitions that are due, and lets every fire burn, spread, act and die.
void stepFires(GridTick& now);

/// Lets the actors weigh their fear, and moves those who flee.
void stepActors(GridTick& now);

/// Puts a new actor on the nearest free cell beside `source`. Does nothing if there is none.
void releaseActor(GridTick& now, std::uint16_t kind, Id source);

}  // namespace fx::scene

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/names.h"
#include "scene/scene.h"

/// All that logic remembers from one tick to the next, and the events by which it tells what changed. This is
/// all that presentation and pictures see of logic, and they only read it.
namespace fx::scene {

/// Names an object by its cell's index, or an actor or a timeline entry by its index after a base.
using Id = std::uint32_t;
inline constexpr Id kFirstActor = 1U << 30;
inline constexpr Id kFirstEntry = 2U << 30;
inline constexpr Id kNobody = UINT32_MAX;

constexpr bool isObject(Id id) {
  return id < kFirstActor;
}
constexpr bool isActor(Id id) {
  return id >= kFirstActor && id < kFirstEntry;
}

/// An actor is only ever intact, burning or scorched.
enum class Condition : std::uint8_t { Intact, Burning, Ash, Scorched, Rubble };
inline constexpr Names<Condition, 5> kConditionNames{{"intact", "burning", "ash", "scorched", "rubble"}};

struct CellState {
  /// It stays when the object is gone.
  MaterialIndex material = kFloor;
  Condition condition = Condition::Intact;
  /// One more than the index of the living actor who stands here; 0 for none.
  std::uint16_t actor = 0;

  bool operator==(const CellState&) const = default;
};

/// A burning object or actor.
struct Fire {
  Id id = 0;
  Tick litAt = 0;
  /// The burn value, 0..1.
  float burn = 0;
  /// Both at least 1.
  Tick timeLeft = 1;
  Tick cooldown = 1;
  /// Whether a special object has fired its event.
  bool acted = false;

  bool operator==(const Fire&) const = default;
};

struct Actor {
  std::uint16_t kind = 0;
  Cell cell;
  /// At 0 it is dead.
  std::int32_t health = 0;
  Condition condition = Condition::Intact;
  bool fleeing = false;
  /// Ticks until it can take the next step.
  Tick stepCooldown = 0;

  bool operator==(const Actor&) const = default;
};

struct LogicState {
  std::uint32_t seed = 0;
  /// The ticks that are complete, which is also the number of the next one.
  Tick tick = 0;
  /// Of the level and of every tick so far.
  std::uint64_t hash = 0;
  /// Row by row. No step visits them all.
  std::vector<CellState> tiles;
  /// For each tile, whether the ground is scorched. Empty unless the rules have `scorch`.
  std::vector<bool> scorch;
  /// By rising id.
  std::vector<Fire> fires;
  std::vector<Actor> actors;
  /// The health of the objects that have lost some.
  std::map<Id, std::int32_t> health;
  /// When each of `Scene::signals` first fired, or `kNever`.
  std::vector<Tick> signals;
  /// The ignitions to come, in rising time; in a generated level, moved to things that can burn.
  std::vector<Ignition> ignitions;
};

/// Of an object or an actor.
Cell cellOf(const FireGrid& grid, const LogicState& state, Id id);
const Fuel& fuelOf(const FireGrid& grid, const LogicState& state, Id id);
const FireLook& lookOf(const FireGrid& grid, const LogicState& state, Id id);

inline bool isScorched(const LogicState& state, std::uint32_t cellIndex) {
  return !state.scorch.empty() && state.scorch[cellIndex];
}

/// The fire on `id`, or null.
const Fire* findFire(const LogicState& state, Id id);

/// When the times of an entry count from; `kNever` while its signal has not fired.
Tick originOf(const TimelineEntry& entry, const LogicState& state);

/// The numbers are part of the logic hash.
enum class EventKind : std::uint8_t {
  Ignited,
  Burning,  ///< The value is the burn value.
  Spread,   ///< The subject catches the source's fire; its `Ignited` follows.
  Exploded,
  BurntOut,
  Damage,  ///< The value is the health lost.
  Special,
  Destroyed,  ///< An object falls to rubble, or an actor dies.
  Released,
  Fled,
  Calmed,
  Moved,
  Started,
  Triggered,
  Stopped,
  Healed,    ///< The value is the health gained.
  Scorched,  ///< The subject is a cell, which may be bare floor.
};
inline constexpr Names<EventKind, 17> kEventNames{
    {"ignited", "burning", "spread", "exploded", "burnt-out", "damage", "special", "destroyed", "released",
     "fled", "calmed", "moved", "started", "triggered", "stopped", "healed", "scorched"}};

/// Whether `Event::value` means anything.
constexpr bool hasValue(EventKind kind) {
  return kind == EventKind::Burning || kind == EventKind::Damage || kind == EventKind::Healed;
}

/// What logic tells presentation and the event log.
struct Event {
  Tick tick = 0;
  EventKind kind = EventKind::Ignited;
  Id subject = kNobody;
  /// What caused it.
  Id source = kNobody;
  /// The subject's, unless that is a timeline entry.
  Cell cell;
  float value = 0;

  bool operator==(const Event&) const = default;
};

/// "crate(3,4)" for an object, "rat#0" for an actor, and a timeline entry's id. `state` is that of the
/// event's tick or a later one.
std::string nameOf(Id id, const Scene& scene, const LogicState& state);

/// A special event's own name; else empty.
std::string signalOf(const Event& event, const Scene& scene, const LogicState& state);

/// All of an event but its tick: "damage rat#0 at (3,5) 40 from oil-barrel(3,4)".
std::string describe(const Event& event, const Scene& scene, const LogicState& state);

}  // namespace fx::scene

#pragma once

#include <cstdint>
#include <string>

#include "base/names.h"
#include "scene/scene.h"
#include "scene/state.h"

namespace fx::scene {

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
};
inline constexpr Names<EventKind, 15> kEventNames{{"ignited", "burning", "spread", "exploded", "burnt-out",
                                                   "damage", "special", "destroyed", "released", "fled",
                                                   "calmed", "moved", "started", "triggered", "stopped"}};

/// What logic tells the world.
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

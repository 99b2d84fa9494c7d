#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "scene/logic/state.h"
#include "scene/scene.h"

/// What a game asks of a scene, as data and as text. A running game and the replay of its recording hand the
/// same calls to the same `Runner`, and one table holds both to the same ranges.
///
///     TICK spawn INSTANCE X Y SCALE PRIORITY EFFECT      TICK stop INSTANCE
///     TICK move INSTANCE X Y                             TICK remove INSTANCE
///     TICK aim INSTANCE DEGREES                          TICK camera X Y WIDTH HEIGHT FAR
///     TICK tint INSTANCE R G B OPACITY                   TICK ignite COLUMN ROW
namespace fx::scene {

/// A spawn's id is its number after this base.
inline constexpr Id kFirstSpawn = 3U << 30;
inline constexpr std::uint32_t kMostSpawns = kNobody - kFirstSpawn - 1;

/// What is wrong with the numbers of a call, if anything.
std::optional<std::string> faultOfCall(const Call& call, const Scene& scene);

std::string spell(const Call& call, const Scene& scene);

struct SpeltCall {
  /// Without its effect.
  Call call;
  std::string_view effect;
};

/// The way back. It does not look at ranges.
Result<SpeltCall> parseCall(std::string_view text);

}  // namespace fx::scene

#pragma once

#include <cstddef>
#include <cstdint>

/// Past one of these, the answer is a finding, before the memory or the time is taken.
namespace fx::scene::most {

inline constexpr float kSeconds = 600;
inline constexpr float kCoordinate = 1e6F;
inline constexpr std::size_t kEffects = 256;
inline constexpr std::size_t kTimelineEntries = 4096;
inline constexpr std::size_t kWaypoints = 4096;
inline constexpr std::size_t kTriggers = 4096;
inline constexpr std::int32_t kGridSide = 2048;
inline constexpr std::size_t kMaterials = 200;
/// The cells that the entries of `objects` cover, summed.
inline constexpr std::uint64_t kPlacedCells = std::uint64_t{1} << 25;
inline constexpr std::size_t kActors = 4096;
inline constexpr std::size_t kIgnitions = 256;
/// In cells: of spread, blasts, jets and fear.
inline constexpr std::int32_t kReach = 16;
inline constexpr std::int32_t kHealth = 1'000'000;
/// The pool capacities of all the simulations that a scene holds at once.
inline constexpr std::uint64_t kParticleSlots = std::uint64_t{1} << 23;
/// What logic, and presentation, may each spend on a run. A unit is about one cell or particle visited.
inline constexpr std::uint64_t kWork = 2'000'000'000;

}  // namespace fx::scene::most

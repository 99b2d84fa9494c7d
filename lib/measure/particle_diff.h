#pragma once

#include <array>
#include <optional>

#include "measure/source.h"

/// Where two replays differ, particle by particle. A hash only says that they do. This names the first
/// difference and the largest, and decides whether all lie within a tolerance.
namespace fx::measure {

struct ParticleDifference {
  std::uint32_t frame = 0;
  std::string emitter;
  std::uint32_t particle = 0;
  /// Its name in a dump. Empty if the particle lives on one side only; the values are then 1 for alive and 0
  /// for not.
  std::string_view column;
  float before = 0;
  float after = 0;
};

/// The groups of the replay hash.
enum class AttributeGroup : std::uint8_t { Position, Shape, Color };
inline constexpr std::size_t kGroupCount = 3;
inline constexpr Names<AttributeGroup, kGroupCount> kGroupNames{{"position", "shape", "color"}};

/// Of a column of a dump, in which height and cell follow the attributes.
constexpr AttributeGroup groupOf(std::size_t column) {
  if (column >= kAttributeCount) return AttributeGroup::Shape;
  const auto attribute = static_cast<Attribute>(column);
  if (attribute <= Attribute::Z) return AttributeGroup::Position;
  return attribute <= Attribute::Rotation ? AttributeGroup::Shape : AttributeGroup::Color;
}

/// How far a value of each group may lie from its counterpart in a `close` replay. A cell is a picture
/// and no measure, so it must be the same.
using Tolerance = std::array<double, kGroupCount>;

struct ParticleDiff {
  /// The first that the replay hash can see.
  std::optional<ParticleDifference> first;
  std::array<std::optional<ParticleDifference>, kGroupCount> largest;
  /// Whether a tolerance was given, and every particle has a counterpart within it.
  bool withinTolerance = false;
  /// Whether the particles with one id are born so alike that they must have drawn the same random numbers.
  bool sameDraws = false;
  /// Below the replay's length if the search for the largest difference was too costly to finish.
  std::uint32_t framesSearched = 0;
};

/// Plays run 0 of both sources side by side, and pairs their particles by emitter and id. Particles that
/// share both, as in a dump without ids, are paired in the order of their values.
OrFinding<ParticleDiff> diffParticles(FrameSource& before, FrameSource& after, const ReplaySettings& settings,
                                      const std::optional<Tolerance>& tolerance);

}  // namespace fx::measure

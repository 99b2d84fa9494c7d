#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "scene/scene.h"

/// Between cells and the world's coordinates, and between ticks and frames.
namespace fx::scene {

/// The larger of the two axis distances.
constexpr std::int32_t cellsBetween(Cell a, Cell b) {
  return std::max({a.x - b.x, b.x - a.x, a.y - b.y, b.y - a.y});
}

constexpr Cell stepFrom(Cell cell, Direction direction) {
  switch (direction) {
    case Direction::Left:
      return {cell.x - 1, cell.y};
    case Direction::Right:
      return {cell.x + 1, cell.y};
    case Direction::Up:
      return {cell.x, cell.y - 1};
    case Direction::Down:
      break;
  }
  return {cell.x, cell.y + 1};
}

/// Calls `visit(cell)` for each cell of the grid within `radius` of `centre`, itself included, row by row.
template <typename Visit>
void forCellsAround(const FireGrid& grid, Cell centre, std::int32_t radius, const Visit& visit) {
  const Cell first{std::max(centre.x - radius, 0), std::max(centre.y - radius, 0)};
  const Cell last{std::min(centre.x + radius, grid.size.x - 1), std::min(centre.y + radius, grid.size.y - 1)};
  for (std::int32_t y = first.y; y <= last.y; ++y) {
    for (std::int32_t x = first.x; x <= last.x; ++x) visit(Cell{x, y});
  }
}

/// Rows count downward and the world's y upward.
WorldPoint centreOf(const FireGrid& grid, Cell cell);

/// The way back. Empty outside the grid.
std::optional<Cell> cellUnder(const FireGrid& grid, WorldPoint point);

/// Before the first waypoint and after the last, the path rests there.
WorldPoint positionOn(const Path& path, Tick tick);

float distanceBetween(WorldPoint a, WorldPoint b);

/// The ticks that are complete at the end of `frame`, which counts from 1.
constexpr Tick ticksAfter(std::uint32_t frame, std::uint32_t fps) {
  return static_cast<Tick>(std::uint64_t{frame} * kTicksPerSecond / fps);
}

/// The first frame at whose end `ticks` are complete. Tick t, from 0, is played in `framesFor(t + 1, fps)`.
constexpr std::uint32_t framesFor(Tick ticks, std::uint32_t fps) {
  return static_cast<std::uint32_t>((std::uint64_t{ticks} * fps + kTicksPerSecond - 1) / kTicksPerSecond);
}

}  // namespace fx::scene

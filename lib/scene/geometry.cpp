#include "scene/geometry.h"

#include <cmath>

namespace fx::scene {

WorldPoint centreOf(const FireGrid& grid, Cell cell) {
  const float half = grid.cellSize / 2;
  return {static_cast<float>(2 * cell.x + 1 - grid.size.x) * half,
          static_cast<float>(grid.size.y - 2 * cell.y - 1) * half};
}

std::optional<Cell> cellUnder(const FireGrid& grid, WorldPoint point) {
  const auto columns = static_cast<float>(grid.size.x);
  const auto rows = static_cast<float>(grid.size.y);
  const float x = columns / 2 + point.x / grid.cellSize;
  const float y = rows / 2 - point.y / grid.cellSize;
  const bool inside = x >= 0 && x < columns && y >= 0 && y < rows;
  if (!inside) return std::nullopt;
  return Cell{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
}

WorldPoint positionOn(const Path& path, Tick tick) {
  const auto next = std::upper_bound(path.begin(), path.end(), tick,
                                     [](Tick now, const Waypoint& point) { return now < point.tick; });
  if (next == path.begin()) return next->position;
  const Waypoint& from = *(next - 1);
  if (next == path.end()) return from.position;
  const float share = static_cast<float>(tick - from.tick) / static_cast<float>(next->tick - from.tick);
  return {from.position.x + (next->position.x - from.position.x) * share,
          from.position.y + (next->position.y - from.position.y) * share};
}

float distanceBetween(WorldPoint a, WorldPoint b) {
  const float x = a.x - b.x;
  const float y = a.y - b.y;
  return std::sqrt(x * x + y * y);
}

}  // namespace fx::scene

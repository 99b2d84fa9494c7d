#include "sim/origins.h"

#include <cmath>
#include <utility>

namespace fx::sim {

void Nursery::put(const Origin& origin, std::uint32_t k, std::uint64_t count) {
  const Emitter& emitter = system_.emitter();
  const std::uint32_t lane = waiting_++;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    origins_->places[axis][lane] = origin.place[axis];
    origins_->velocities[axis][lane] = origin.velocity[axis];
  }
  origins_->moments[lane] = origin.moment;
  if (emitter.shapeDetail.arcMode != ArcMode::Random)
    origins_->arcPlaces[lane] = arcPlaceOf(origin, k, count);
  origins_->keys[lane] =
      emitter.hasParent() ? origin.key : static_cast<std::uint32_t>(system_.counters().born) + lane;
  origins_->parentIds[lane] = origin.parentId;
  origins_->sizes[lane] = origin.size;
  for (std::size_t c = 0; c < origin.color.size(); ++c) origins_->colors[c][lane] = origin.color[c];
  if (waiting_ == kChunk) flush();
}

void Nursery::flush() {
  Births births = alike_;
  births.count = std::exchange(waiting_, 0);
  births.origins = origins_;
  system_.bear(births);
}

void Nursery::bearAlike(std::uint32_t count, const Origin& origin) {
  Births births = alike_;
  births.count = count;
  for (std::size_t axis = 0; axis < 3; ++axis) births.center[axis] += origin.place[axis];
  system_.bear(births);
}

float Nursery::arcPlaceOf(const Origin& origin, std::uint32_t k, std::uint64_t count) const {
  const ShapeDetail& detail = system_.emitter().shapeDetail;
  const double arc = detail.arc;
  if (detail.arcMode == ArcMode::Even) {
    // An open arc has a particle at both ends.
    const std::uint64_t gaps = arc < 360 && count > 1 ? count - 1 : count;
    return static_cast<float>(arc * k / static_cast<double>(gaps));
  }
  if (arc == 0) return 0;
  double place = system_.clock().arcPlace - system_.arcRun() * (1 - origin.moment);
  if (detail.arcStep > 0) place = std::floor(place / detail.arcStep) * detail.arcStep;
  const double period = detail.arcMode == ArcMode::Loop ? arc : 2 * arc;
  place -= std::floor(place / period) * period;
  return static_cast<float>(place > arc ? period - place : place);
}

}  // namespace fx::sim

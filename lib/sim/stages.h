#pragma once

#include <cstdint>

#include "sim/particles.h"
#include "sim/plan.h"
#include "sim/streams.h"

/// The vector stages of a step. Neither allocates, and neither reads anything but its arguments.
namespace fx::sim {

struct Births {
  Streams streams;
  std::uint32_t firstId = 0;
  std::uint32_t count = 0;
  /// Where the emitter stands.
  Vec3 center{};
};

/// The emitter: appends newborns, for which the pool must have room.
void emit(Particles& particles, const Plan& plan, const Births& births);

/// The updater: moves every live particle by one step, and advances its size, rotation and colour.
void update(Particles& particles, const Plan& plan, float dt);

}  // namespace fx::sim

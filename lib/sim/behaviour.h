#pragma once

#include <cstdint>
#include <memory>

#include "effect/effect.h"
#include "effect/frame.h"
#include "sim/stages.h"

namespace fx::sim {

struct Step {
  Streams streams;
  float seconds = 0;
  /// The emission clock's time at the end of the step.
  std::int64_t now = 0;
};

/// What an emitter's particles do between birth and death: the built-in motion, or a host's own simulator.
/// The particle system around it decides how many are born, and removes the dead.
class Behaviour {
 public:
  virtual ~Behaviour() = default;

  virtual const Emitter& emitter() const = 0;

  /// The same pool for as long as it lives.
  virtual Pool& pool() = 0;

  /// Names what the pool's rows mean. Snapshots store it.
  virtual std::uint64_t layout() const = 0;

  /// Appends newborns, for which the pool has room.
  virtual void initialise(const Births& births) = 0;

  /// Takes every live particle through one step.
  virtual void simulate(const Step& step) = 0;

  virtual ParticleView visualise() = 0;

  /// The behaviour of an edited emitter with the same capacity, motion and timing, with this one's live
  /// particles. It shares the pool where it can. This one is unchanged, and only one of them may play on.
  virtual std::unique_ptr<Behaviour> edited(const Effect& effect, const Emitter& emitter) const = 0;
};

}  // namespace fx::sim

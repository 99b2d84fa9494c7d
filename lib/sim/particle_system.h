#pragma once

#include <cstdint>

#include "sim/emission_clock.h"
#include "sim/particles.h"
#include "sim/plan.h"
#include "sim/simulation.h"

namespace fx::sim {

/// One emitter at play: its plan, its clock and its particles.
class ParticleSystem {
 public:
  ParticleSystem(const Effect& effect, std::uint32_t index, const SimulationOptions& options);

  /// Empties the pool, rewinds the clock and prewarms.
  void restart(std::uint32_t seed, const Controls& controls);

  /// Emits, ages, removes and moves, in that order. So a newborn has taken a step when it is first seen, and
  /// a slot that is freed now is reused only in the next step.
  void step(double seconds, const Controls& controls);

  /// Holds the live count at or below `most`, at once.
  void limit(std::uint32_t most);

  bool finished() const { return particles_.pool().count() == 0 && clock_.finished(plan_.emitter); }
  std::uint32_t capacity() const { return particles_.pool().capacity(); }
  std::uint32_t count() const { return particles_.pool().count(); }
  ParticleView view() const { return particles_.view(plan_.emitter.id); }
  const EmitterCounters& counters() const { return counters_; }
  EmissionClock& clock() { return clock_; }

 private:
  Plan plan_;
  Particles particles_;
  std::uint32_t index_;
  std::uint32_t limit_;
  Streams streams_;
  EmissionClock clock_;
  EmitterCounters counters_;
};

}  // namespace fx::sim

#pragma once

#include <cstdint>
#include <memory>

#include "sim/behaviour.h"
#include "sim/emission_clock.h"
#include "sim/simulation.h"

namespace fx::sim {

/// One emitter at play: a clock that says how many particles are born, and a behaviour that moves them.
class ParticleSystem {
 public:
  /// With the built-in behaviour. Call `restart` or `resume` before the first step.
  ParticleSystem(const Effect& effect, std::uint32_t index, const SimulationOptions& options);
  ParticleSystem(const Effect& effect, std::uint32_t index, std::unique_ptr<Behaviour> behaviour);

  /// Empties the pool, rewinds the clock and prewarms.
  void restart(std::uint32_t seed, const Controls& controls);

  /// Goes on from where another system stood, with the particles that are in the pool.
  void resume(std::uint32_t seed, const EmissionClock& clock, const EmitterCounters& counters);

  /// Emits, ages, removes and moves, in that order. So a newborn has taken a step when it is first seen, and
  /// a slot that is freed now is reused only in the next step.
  void step(double seconds, const Controls& controls);

  /// Takes the steps of 1/60 s that come nearest to `seconds`, whatever the timing.
  void prewarm(float seconds, const Controls& controls);

  /// Holds the live count at or below `most`, at once.
  void limit(std::uint32_t most);

  bool finished() const { return count() == 0 && clock_.finished(emitter_); }
  std::uint32_t capacity() const { return pool_.capacity(); }
  std::uint32_t count() const { return pool_.count(); }
  ParticleView view() const { return behaviour_->visualise(); }
  const EmitterCounters& counters() const { return counters_; }
  EmissionClock& clock() { return clock_; }
  Behaviour& behaviour() { return *behaviour_; }

 private:
  std::unique_ptr<Behaviour> behaviour_;
  const Emitter& emitter_;
  Pool& pool_;
  Timing timing_;
  Generator generator_;
  std::uint32_t index_;
  std::uint32_t limit_;
  Streams streams_;
  EmissionClock clock_;
  EmitterCounters counters_;
};

}  // namespace fx::sim

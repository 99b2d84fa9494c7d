#pragma once

#include <cstdint>
#include <memory>

#include "effect/effect.h"
#include "effect/frame.h"
#include "sim/clocks.h"
#include "sim/pool.h"
#include "sim/streams.h"

/// One step of one emitter. The order of a step, the count of births and the removal of the dead are the same
/// for all; only what a particle does in between is left to a `Behaviour`.
namespace fx::sim {

/// The newborns of one step, whose ids count up from `firstId`.
struct Births {
  Streams streams;
  std::uint32_t firstId = 0;
  std::uint32_t count = 0;
  /// Where the emitter stands.
  Vec3 center{};
};

struct Step {
  Streams streams;
  double seconds = 0;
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

  /// True if it has taken `seconds` off row 0 itself, more exactly than the system's floats would.
  virtual bool ages(double /*seconds*/) { return false; }

  /// Takes every live particle through one step.
  virtual void simulate(const Step& step) = 0;

  virtual ParticleView visualise() = 0;

  /// The behaviour of an edited emitter with the same capacity, motion and timing, with this one's live
  /// particles. It shares the pool where it can. This one is unchanged, and only one of them may play on.
  virtual std::unique_ptr<Behaviour> edited(const Effect& effect, const Emitter& emitter) const = 0;
};

/// What an emitter has done since the start.
struct EmitterCounters {
  std::uint64_t born = 0;
  /// Births that found the pool full. An engine's steady emission waits for room, and drops none.
  std::uint64_t dropped = 0;
  /// The most slots in use at once, counting particles that died in the step that bore them.
  std::uint32_t peakSlots = 0;
};

/// What the host changes while an effect plays.
struct Controls {
  Vec3 origin{};
  float emissionScale = 1;
};

/// One emitter at play: a clock that says how many particles are born, and a behaviour that moves them.
class ParticleSystem {
 public:
  /// Call `restart` or `resume` before the first step.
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

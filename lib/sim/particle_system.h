#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "effect/effect.h"
#include "effect/frame.h"
#include "sim/clocks.h"
#include "sim/pool.h"
#include "sim/previous_step.h"
#include "sim/streams.h"

/// One step of one emitter. The order of a step, the count of births and the removal of the dead are the same
/// for all; only what a particle does in between is left to a `Behaviour`.
namespace fx::sim {

class ChannelPool;
class Creator3dClock;
class Offspring;
struct Origins;

/// The newborns of one step, whose ids count up from `firstId`.
struct Births {
  Streams streams;
  std::uint32_t firstId = 0;
  std::uint32_t count = 0;
  /// Where the emitter stands.
  Vec3 center{};
  /// For a behaviour that `takesOrigins`, which then gets at most a chunk at a time.
  const Origins* origins = nullptr;
  /// Of the step.
  double seconds = 0;
  /// How much of the emitter's duration has passed.
  double loopShare = 0;
  double extraLife = 0;
  /// In radians: a turn of their places and directions about `center`.
  float aim = 0;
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

  virtual bool takesOrigins() const { return false; }

  /// Null but for the built-in motion. Only then do its particles bear children.
  virtual ChannelPool* channels() { return nullptr; }

  /// For an emitter of trails, whenever slots may have changed.
  virtual void linkTrails() {}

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
  /// Where the emitter stands in the world, at the end of the frame.
  Vec3 origin{};
  EmissionScale emissionScale;
  /// Degrees, counter-clockwise. A sub-emitter has no use for it.
  float aim = 0;
};

/// How an emitter comes to the origin that the host has given it.
struct Approach {
  /// In so many steps, the current one included.
  std::uint32_t stepsLeft = 1;
  /// See `FrameSteps::span`. With 0 it is the step's own time.
  double span = 0;
};

/// One emitter at play: a clock that says how many particles are born, and a behaviour that moves them.
class ParticleSystem {
 public:
  /// `worldSpace` is the host's choice. Call `restart` or `resume` before the first step.
  ParticleSystem(const Effect& effect, std::uint32_t index, std::unique_ptr<Behaviour> behaviour,
                 bool worldSpace);
  ~ParticleSystem();

  /// Empties the pool and rewinds the clock.
  void restart(std::uint32_t seed);

  /// Goes on from where another system stood, with the particles that are in the pool.
  void resume(std::uint32_t seed, const EmissionClock& clock, const EmitterCounters& counters);

  /// Emits, ages, removes and moves, in that order. So a newborn has taken a step when it is first seen, and
  /// a slot that is freed now is reused only in the next step. Then its sub-emitters take theirs.
  void step(double seconds, Approach approach = {});

  /// Takes the steps of 1/60 s that come nearest to `seconds`, whatever the timing.
  void prewarm(float seconds);

  /// Plays the emitter's own `prewarm`, as its timing does.
  void prewarmAtStart();

  /// Moves all that it has in world space. Only for the built-in motion.
  void shift(const Vec3& way);

  /// Holds the live count at or below `most`, at once.
  void limit(std::uint32_t most);

  /// Lets `child` take its births and steps from this system. False if that has no children by its
  /// definition.
  bool adopt(ParticleSystem& child);
  void disownChildren();

  /// How many of `count` births fit beside `waiting` others. The rest are counted as dropped.
  std::uint32_t admit(std::uint64_t count, std::uint32_t waiting = 0);
  /// What all births of a step have in common, but for the timeline's share.
  Births birthsIn(double seconds) const;
  /// For births that were admitted. It gives them their ids.
  void bear(Births births);

  bool finished() const {
    return count() == 0 && placedTriggers.empty() && clock_.finished(emitter_, timing_);
  }
  bool isParent() const { return offspring_ != nullptr; }
  bool isInWorld() const { return inWorld_; }
  /// What to add to its positions to reach the world's.
  Vec3 offset() const { return inWorld_ ? Vec3{} : controls.origin; }
  std::uint32_t capacity() const { return pool_.capacity(); }
  std::uint32_t count() const { return pool_.count(); }
  ParticleView view() const { return behaviour_->visualise(); }
  const Emitter& emitter() const { return emitter_; }
  Timing timing() const { return timing_; }
  const EmitterCounters& counters() const { return counters_; }
  EmissionClock& clock() { return clock_; }
  /// Null under any other timing, and for a sub-emitter.
  Creator3dClock* creator3dClock() { return creator3dClock_.get(); }
  Behaviour& behaviour() { return *behaviour_; }
  /// Null unless the behaviour takes them.
  Origins* origins() { return origins_.get(); }
  /// How far the place on the arc runs in the current step, up to where the clock has it.
  double arcRun() const { return arcRun_; }

  Controls controls;
  /// In world space: the origins from which it bears its `burst` in the next step.
  std::vector<Vec3> placedTriggers;
  /// If set, it sees the particles before the last step of each frame.
  std::unique_ptr<PreviousStep> previousStep;

 private:
  void keepPreviousStep();
  void bearPlacedTriggers(double seconds);
  Vec3 travel(std::uint32_t stepsLeft);
  void runArc(double seconds, double loopShare);
  void emitPlainly(double seconds);
  void emitAlongTheWay(double seconds, const Vec3& way, double span);
  void emitAsCreator3d(double seconds, const Vec3& way);
  void live(double seconds);
  void removeDead(float aged, double seconds, bool hasMoved);
  void prewarmFor(std::uint32_t steps, double seconds);

  std::unique_ptr<Behaviour> behaviour_;
  const Emitter& emitter_;
  Pool& pool_;
  Timing timing_;
  Generator generator_;
  bool inWorld_;
  std::uint32_t index_;
  std::uint32_t limit_;
  Streams streams_;
  EmissionClock clock_;
  EmitterCounters counters_;
  /// The id of the first particle that has not yet taken a step.
  std::uint32_t firstNewId_ = 0;
  double arcRun_ = 0;
  std::unique_ptr<Origins> origins_;
  std::unique_ptr<Creator3dClock> creator3dClock_;
  std::unique_ptr<Offspring> offspring_;
};

}  // namespace fx::sim

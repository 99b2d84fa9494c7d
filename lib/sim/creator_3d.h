#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "effect/emitter.h"
#include "sim/clocks.h"
#include "sim/varying.h"

/// The habits of Cocos Creator's 3D particle system that are more than a line in another pass: its clock, and
/// how its modules share one random number. Its shapes are in shapes-inl.h.
namespace fx::sim {

/// Takes the place of `EmissionClock::advance`, on the same state. It counts in doubles, in the engine's
/// order of operations, because rounding decides the frame of a birth: a rate of 60 gives 0, 2, 0, 2 and so
/// on.
class Creator3dClock {
 public:
  /// Particles that are born together.
  struct Batch {
    std::uint64_t count = 0;
    /// Is added to each life.
    double extraLife = 0;
  };

  /// A burst goes on from loop to loop where it stood, until all its repeats are spent.
  struct BurstProgress {
    double due = 0;
    std::int32_t left = 0;
  };

  /// `emitter` is a plan's, and must outlive it.
  explicit Creator3dClock(const Emitter& emitter);

  /// `distance` is how far the emitter has moved. The batches last until the next call.
  std::span<const Batch> advance(EmissionClock& clock, double seconds, double distance,
                                 EmissionScale emission);

  /// Where start values read their curves. Unlike the bursts, they take no notice of the delay.
  double loopShare(const EmissionClock& clock) const;

  /// Moves the place on the arc up to now. The engine does so at a birth, by the speed of that moment.
  void runArc(EmissionClock& clock) const;

  std::span<BurstProgress> progress() { return progress_; }

 private:
  struct TimedBurst {
    Burst burst;
    double time;
    double interval;
  };

  void fire(const TimedBurst& timed, BurstProgress& progress, double now, double seconds,
            EmissionScale emission);

  const Emitter& emitter_;
  double delay_;
  double duration_;
  std::vector<TimedBurst> bursts_;
  std::vector<BurstProgress> progress_;
  std::vector<Batch> batches_;
};

/// Gives a quantity the engine's random number, and a colour its bytes.
void drawAsCreator(Varying& varying);

}  // namespace fx::sim

#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "effect/effect.h"
#include "effect/frame.h"
#include "sim/pacer.h"
#include "sim/pool_owner.h"

namespace fx::sim {

/// Names the algorithms. A released version keeps its hashes for ever; a better algorithm gets the next
/// number.
inline constexpr std::uint32_t kLatestVersion = 1;

class ParticleSystem;

/// What an emitter has done since the start.
struct EmitterCounters {
  std::uint64_t born = 0;
  /// Births that found the pool full. An engine's steady emission waits for room, and drops none.
  std::uint64_t dropped = 0;
  /// The most slots in use at once, counting particles that died in the step that bore them.
  std::uint32_t peakSlots = 0;
};

struct SimulationOptions {
  /// Supplies the pools' memory; null is the standard allocator.
  PoolOwner* owner = nullptr;
  /// Whether `moveTo` is wanted: particles then keep the place where the effect stood at their birth.
  bool worldSpace = false;
  /// Where the effect stands at first, in world space.
  Vec3 origin{};
};

/// What the host changes while an effect plays.
struct Controls {
  Vec3 origin{};
  float emissionScale = 1;
};

/// A playing effect. It takes all its memory when constructed, and keeps no reference to the effect.
class Simulation {
 public:
  /// Starts at frame 0, after any prewarming, with the effect's seed.
  explicit Simulation(const Effect& effect, const SimulationOptions& options = {});
  Simulation(Simulation&&) noexcept;
  Simulation& operator=(Simulation&&) noexcept;
  ~Simulation();

  /// Goes back to frame 0 with another seed. Place, scale and limit stay. Never allocates.
  void restart(std::uint32_t seed);

  /// Plays one frame of `seconds`; for a replay, 1.0 / fps. Never allocates.
  void advance(double seconds);

  /// Each emitter bears its `burst` in the next step.
  void trigger();

  /// Ends the emission. Live particles play on.
  void stop();

  /// Later births happen around `origin`. Does nothing without `SimulationOptions::worldSpace`.
  void moveTo(const Vec3& origin);

  /// Multiplies rates and bursts by `scale`, from 0 to 1.
  void scaleEmission(float scale);

  /// Holds the live count at or below `most`, shared among the emitters by capacity. The excess goes at once.
  void limitParticles(std::uint32_t most);

  /// One view for each emitter, in the effect's order, until the next change.
  Frame frame() const { return views_; }

  EmitterCounters counters(std::size_t emitter) const;

  /// True when no particle lives and none will be born.
  bool finished() const;

 private:
  void refreshCounts();

  Timing timing_;
  bool worldSpace_;
  Controls controls_;
  std::vector<std::unique_ptr<ParticleSystem>> systems_;
  std::vector<ParticleView> views_;
  Pacer pacer_;
};

}  // namespace fx::sim

#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "model/effect.h"
#include "model/frame.h"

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

/// A playing effect. It takes all its memory when constructed, and keeps no reference to the effect.
class Simulation {
 public:
  /// Starts at frame 0, after any prewarming, with the effect's seed.
  explicit Simulation(const Effect& effect);
  Simulation(Simulation&&) noexcept;
  Simulation& operator=(Simulation&&) noexcept;
  ~Simulation();

  /// Goes back to frame 0 with another seed. Never allocates.
  void restart(std::uint32_t seed);

  /// Plays one frame of `seconds`; for a replay, 1.0 / fps. Never allocates.
  void advance(double seconds);

  /// One view for each emitter, in the effect's order, until the next change.
  Frame frame() const { return views_; }

  EmitterCounters counters(std::size_t emitter) const;

  /// True when no particle lives and none will be born.
  bool finished() const;

 private:
  void refreshViews();

  Timing timing_;
  std::vector<std::unique_ptr<ParticleSystem>> systems_;
  std::vector<ParticleView> views_;
  /// Under fixed timing, frame time that has not yet filled a step.
  std::int64_t pendingFlicks_ = 0;
};

}  // namespace fx::sim

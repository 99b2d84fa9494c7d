#pragma once

#include <cstdint>
#include <vector>

#include "effect/effect.h"
#include "sim/player.h"

namespace fx::sim {

/// Weighs what an effect costs to play, in steps of a plain particle, which take about 2 ns. A particle with
/// curves, attractors or planes counts as several, and births and timed bursts count too. The weights are
/// constants, so a limit on effort falls alike on every machine.
class EffortMeter {
 public:
  EffortMeter(const Effect& effect, std::uint32_t fps);

  /// About what a start takes with pools as full as they can get, with its prewarming, and then `frames`.
  /// Nothing is played.
  double foreseen(std::uint32_t frames) const;

  /// Of the frame that `player` has just played, with its births. One meter serves any number of players of
  /// its effect, none of which has been reloaded.
  std::uint64_t ofFrame(const Player& player) const;

  /// One emitter's part of that, beyond what it takes without particles.
  std::uint64_t ofParticles(const Player& player, std::size_t emitter) const;

  /// Of all births since the start.
  static std::uint64_t ofBirths(const Player& player);

  /// Of a frame without particles.
  std::uint64_t ofIdleFrame() const;

 private:
  struct Weights {
    std::uint64_t ofParticle = 0;
    std::uint64_t ofEmitter = 0;
    double prewarmSteps = 0;
    double mostLive = 0;
    double birthsAStep = 0;
  };

  std::uint64_t stepsAFrame_;
  std::vector<Weights> emitters_;
};

}  // namespace fx::sim

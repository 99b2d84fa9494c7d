#pragma once

#include <cstdint>
#include <vector>

#include "effect/effect.h"
#include "sim/simulation.h"

namespace fx::sim {

/// Weighs what an effect costs to play, in steps of a plain particle, which take about 2 ns. A particle with
/// curves, attractors or planes counts as several, and births and timed bursts count too. The weights are
/// constants, so a limit on effort falls alike on every machine.
class EffortMeter {
 public:
  static constexpr std::uint64_t kOfABirth = 4;

  EffortMeter(const Effect& effect, std::uint32_t fps);

  /// About what a start takes with pools as full as they can get, with its prewarming, and then `frames`.
  /// Nothing is played.
  double foreseen(std::uint32_t frames) const;

  /// Of the frame that `simulation` has just played, without its births.
  std::uint64_t ofFrame(const Simulation& simulation) const;

  /// Of all births since the start.
  static std::uint64_t ofBirths(const Simulation& simulation);

  /// At least what `births` of an emitter will take in the next `frames`.
  std::uint64_t ofLives(std::size_t emitter, std::uint64_t births, std::uint32_t frames) const;

 private:
  struct Weights {
    std::uint64_t ofParticle = 0;
    std::uint64_t ofEmitter = 0;
    std::uint32_t shortestLifeFrames = 0;
    double prewarmSteps = 0;
    double mostLive = 0;
    double birthsAStep = 0;
  };

  std::uint64_t stepsAFrame_;
  std::vector<Weights> emitters_;
};

}  // namespace fx::sim

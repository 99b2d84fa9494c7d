#pragma once

#include <cmath>
#include <vector>

#include "sim/simulation.h"

namespace fx::sim {

inline Simulation played(const Emitter& emitter, int frames, Timing timing = Timing::Fixed, double fps = 60) {
  Simulation simulation({.timing = timing, .emitters = {emitter}});
  for (int frame = 0; frame < frames; ++frame) simulation.advance(1 / fps);
  return simulation;
}

/// An emitter of `count` particles at once, which live for `life` seconds and fly in the plane.
inline Emitter puff(std::uint32_t count, float life = 10) {
  return {
      .id = "puff", .maxParticles = count, .burst = count, .life = Random::constant(life), .angle = Random()};
}

inline std::vector<double> valuesOf(const Simulation& simulation, Attribute attribute) {
  const ParticleView& view = simulation.frame()[0];
  std::vector<double> values(view.count);
  for (std::uint32_t slot = 0; slot < view.count; ++slot) values[slot] = view[attribute][slot];
  return values;
}

inline double firstOf(const Simulation& simulation, Attribute attribute) {
  return valuesOf(simulation, attribute).at(0);
}

inline std::vector<std::uint32_t> idsOf(const Simulation& simulation) {
  const ParticleView& view = simulation.frame()[0];
  return {view.ids, view.ids + view.count};
}

}  // namespace fx::sim

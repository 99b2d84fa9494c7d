#pragma once

#include <cmath>
#include <vector>

#include "sim/player.h"

namespace fx::sim {

inline Player played(const Emitter& emitter, int frames, Timing timing = Timing::Fixed, double fps = 60) {
  Player player({.timing = timing, .emitters = {emitter}});
  for (int frame = 0; frame < frames; ++frame) player.advance(1 / fps);
  return player;
}

/// An emitter of `count` particles at once, which live for `life` seconds and moveCartesian in the plane.
inline Emitter puff(std::uint32_t count, float life = 10) {
  return {
      .id = "puff", .maxParticles = count, .burst = count, .life = Random::constant(life), .angle = Random()};
}

inline std::vector<double> valuesOf(const Player& player, Attribute attribute) {
  const ParticleView& view = player.frame()[0];
  std::vector<double> values(view.count);
  for (std::uint32_t slot = 0; slot < view.count; ++slot) values[slot] = view[attribute][slot];
  return values;
}

inline double firstOf(const Player& player, Attribute attribute) {
  return valuesOf(player, attribute).at(0);
}

inline std::vector<std::uint32_t> idsOf(const Player& player) {
  const ParticleView& view = player.frame()[0];
  return {view.ids, view.ids + view.count};
}

}  // namespace fx::sim

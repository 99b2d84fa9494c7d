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

inline std::uint64_t bornAfter(const Emitter& emitter, int frames, Timing timing = Timing::Fixed,
                               double fps = 60) {
  return played(emitter, frames, timing, fps).counters(0).born;
}

/// An emitter of `count` particles at once, which live for `life` seconds and move in the plane.
inline Emitter puff(std::uint32_t count, float life = 10) {
  return {
      .id = "puff", .maxParticles = count, .burst = count, .life = Random::constant(life), .angle = Random()};
}

/// From the start to the end of a life or a loop.
inline Curve lineOf(float from, float to) {
  return {.keys = {{0, {from}}, {1, {to}}}};
}

inline std::vector<double> valuesOf(const ParticleView& view, const Column& column) {
  std::vector<double> values(view.count);
  for (std::uint32_t slot = 0; slot < view.count; ++slot) values[slot] = column[slot];
  return values;
}

inline std::vector<double> valuesOf(const Player& player, Attribute attribute) {
  return valuesOf(player.frame()[0], player.frame()[0][attribute]);
}

inline double firstOf(const Player& player, Attribute attribute) {
  return valuesOf(player, attribute).at(0);
}

inline std::vector<std::uint32_t> idsOf(const Player& player) {
  const ParticleView& view = player.frame()[0];
  return {view.ids, view.ids + view.count};
}

}  // namespace fx::sim

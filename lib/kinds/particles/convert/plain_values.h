#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "effect/effect.h"

/// Arithmetic on an emitter's quantities, for conversions that must fold one key into another.
namespace fx::particles {

Random scaledBy(const Random& random, float factor);

/// Multiplies one component, in whatever form it has.
template <std::size_t N>
void scale(OverLife<N>& quantity, float factor, std::size_t component = 0) {
  quantity.start[component] = scaledBy(quantity.start[component], factor);
  if (quantity.end) (*quantity.end)[component] = scaledBy((*quantity.end)[component], factor);
}

/// Multiplies each channel. A colour that is no curve stays at most 1.
void tint(OverLife<4>& color, const std::array<float, 4>& factors);

/// The mean over all particles, at this share of their life.
template <std::size_t N>
float meanAt(const OverLife<N>& quantity, double time, std::size_t component = 0);

/// The mean over all particles and all times.
template <std::size_t N>
float meanOf(const OverLife<N>& quantity, std::size_t component = 0);

/// Under Creator's 3D timing a size below 0 mirrors a particle, and under the others it hides it. This turns
/// a width or height that is never above 0 round, and returns whether there was one.
bool unmirror(Emitter& emitter);

}  // namespace fx::particles

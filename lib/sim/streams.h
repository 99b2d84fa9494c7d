#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "effect/effect.h"

namespace fx::sim {

/// What a draw is for. The numbers are part of the `counter` generator, and never change.
enum class Draw : std::uint32_t {
  Life = 0,
  /// A shape takes up to five.
  Shape = 1,
  Angle = 6,
  Speed = 7,
  Radial = 8,
  Tangential = 9,
  AngularSpeed = 10,
  /// Each of these is a start, followed by an end. Colour has four such pairs.
  Radius = 11,
  Size = 13,
  Rotation = 15,
  Color = 17,
  /// The first that the built-in emitter leaves free.
  Custom = 64,
};

constexpr Draw operator+(Draw draw, std::uint32_t offset) {
  return static_cast<Draw>(static_cast<std::uint32_t>(draw) + offset);
}

/// MurmurHash3's finaliser: a bijection in which each input bit flips half of the output bits.
constexpr std::uint32_t mix(std::uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
  bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
  return bits ^ bits >> 16;
}

constexpr std::uint32_t keyOf(Draw draw) {
  return mix((static_cast<std::uint32_t>(draw) + 1) * 0x9E3779B9U);
}

/// What sets one emitter's random numbers apart. With the particle's id it gives that particle's stream.
struct Streams {
  Generator generator = Generator::Counter;
  std::uint32_t first = 0;
  std::uint32_t second = 0;
};

/// `counter` goes by the emitter's id and `xorshift32` by its index.
Streams streamsOf(Generator generator, std::uint32_t seed, std::string_view emitterId,
                  std::uint32_t emitterIndex);

/// Fills `values` with one draw, from 0 to 1, of the particles from `firstId` on, by the code that births
/// use. `xorshift32` has no named draws, and gives the one at the draw's number in its sequence.
void drawUnits(const Streams& streams, std::uint32_t firstId, Draw draw, std::span<float> values);

}  // namespace fx::sim

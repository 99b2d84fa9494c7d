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
  /// One for all the factors over the loop, and under Creator's 3D timing for all that a particle starts
  /// with.
  Start = 25,
  /// From here on, one for all that is random about a quantity over the life. See `Varying`.
  SizeCurve = 26,
  RotationCurve = 27,
  ColorCurve = 28,
  RadiusCurve = 29,
  SpeedCurve = 30,
  Spin = 31,
  GravityScale = 32,
  /// One for each axis.
  Force = 33,
  Velocity = 36,
  SpeedLimit = 39,
  Cell = 40,
  CellRow = 41,
  /// A refined shape takes up to seven, and the jitter three.
  ShapeDetail = 42,
  Jitter = 49,
  /// Creator's: six for its noise in each step, and the seed of its modules.
  Noise = 52,
  ModuleSeed = 58,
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

/// The same emitter's streams for draws that take no place in `xorshift32`'s sequence. A `step` other than 0
/// gives each particle new ones.
constexpr Streams namedDraws(const Streams& streams, std::int64_t step = 0) {
  return {Generator::Counter, streams.first, streams.second + mix(static_cast<std::uint32_t>(step))};
}

/// `counter` goes by the emitter's id and `xorshift32` by its index.
Streams streamsOf(Generator generator, std::uint32_t seed, std::string_view emitterId,
                  std::uint32_t emitterIndex);

/// Fills `values` with one draw, from 0 to 1, of the particles from `firstId` on, by the code that births
/// use. `xorshift32` has no named draws, and gives the one at the draw's number in its sequence.
void drawUnits(const Streams& streams, std::uint32_t firstId, Draw draw, std::span<float> values);

}  // namespace fx::sim

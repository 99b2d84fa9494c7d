#pragma once

#include <cstdint>
#include <vector>

#include "base/names.h"
#include "base/value.h"
#include "effect/emitter.h"

namespace fx {

enum class Generator : std::uint8_t { Counter, Xorshift32 };
inline constexpr Names<Generator, 2> kGeneratorNames{{"counter", "xorshift32"}};

enum class Timing : std::uint8_t {
  /// Steps of 1/60 s whatever the frame time, with births counted exactly.
  Fixed,
  /// One step a frame, with the rules and defects that Cocos2d-x 3, 4 and Axmol share.
  Cocos2dx,
  /// One step a frame as in Cocos Creator 3.8.5, whose colours are stored in 8 bits.
  Creator3,
};
inline constexpr Names<Timing, 3> kTimingNames{{"fixed", "cocos2d-x", "creator-3"}};

enum class ColorSpace : std::uint8_t { Srgb, Linear };
inline constexpr Names<ColorSpace, 2> kColorSpaceNames{{"srgb", "linear"}};

/// The one model behind every file format. The readers hold it to the ranges in these headers and to
/// base/limits.h; the simulation relies on that.
struct Effect {
  std::uint32_t seed = 0;
  Generator generator = Generator::Counter;
  Timing timing = Timing::Fixed;
  /// The space that the particles' colours are written and blended in.
  ColorSpace colorSpace = ColorSpace::Srgb;
  std::vector<Emitter> emitters;
  /// What only a round trip needs: null, or an object. It never changes how the effect plays.
  Value extras;

  bool operator==(const Effect&) const = default;
};

/// `effect` without what only a round trip needs.
Effect withoutExtras(Effect effect);

/// Births a second: the emitter's own rate, or else the engines' rule, which is infinite for a life of 0.
double birthRateOf(const Emitter& emitter);

/// The sum of the pools' capacities.
std::uint64_t capacityOf(const Effect& effect);

/// Frames that show whole lives at `fps`: the emission time, or one life of it when endless, plus the longest
/// life. At least 120 and at most 1,800.
std::uint32_t defaultFrameCount(const Effect& effect, std::uint32_t fps);

}  // namespace fx

#pragma once

#include <cstdint>
#include <vector>

#include "base/names.h"
#include "base/value.h"
#include "effect/emitter.h"
#include "effect/timing.h"

namespace fx {

enum class Generator : std::uint8_t { Counter, Xorshift32 };
inline constexpr Names<Generator, 2> kGeneratorNames{{"counter", "xorshift32"}};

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
  /// A factor on every frame's time.
  float timeScale = 1;

  bool operator==(const Effect&) const = default;
};

/// `effect` without what only a round trip needs.
Effect withoutExtras(Effect effect);

/// As a timing that keeps doubles has them. The exact value counts only while it rounds to the float, so code
/// that changes the float need not know of it.
double meanLifeOf(const Emitter& emitter);
double durationOf(const Emitter& emitter);
/// The decimal that a file would have for a float: 1.2, not 1.2000000477. It takes a microsecond.
double decimalOf(float value);
/// Sets `exactLife` and `exactDuration` from the numbers of a file.
void keepDoubles(Emitter& emitter, double life, double duration);

/// Births a second: the emitter's own rate, or else the engines' rule, which is infinite for a life of 0.
double birthRateOf(const Emitter& emitter);
/// The same to the last bit, for a timing whose clock divides in doubles.
double birthRateOf(const Emitter& emitter, Timing timing);

/// Null for an emitter without a parent.
const Emitter* parentOf(const Effect& effect, const Emitter& emitter);

/// Whether the emitter's particles stay behind when the host moves it.
bool isInWorld(const Effect& effect, const Emitter& emitter, bool hostsChoice);

/// Creator's trails are its renderer's, and no particles. See `ParticleView::onlyDrawn`.
bool isOnlyDrawn(const Effect& effect, const Emitter& emitter);

/// The most seconds that a particle of the emitter can live, as far as keys tell.
double longestLifeOf(const Emitter& emitter);

/// Whether a curve reads the moment within its duration.
bool variesOverLoop(const Emitter& emitter);

/// The sum of the pools' capacities.
std::uint64_t capacityOf(const Effect& effect);

/// Frames that show whole lives at `fps`: the emission time, or one life of it when endless, plus the longest
/// life. At least 120 and at most 1,800.
std::uint32_t defaultFrameCount(const Effect& effect, std::uint32_t fps);

}  // namespace fx

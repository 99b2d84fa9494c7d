#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/names.h"

namespace fx {

/// The rules that an effect is stepped by. A released timing never changes, since files store its name: a
/// truer model of an engine is a new one.
enum class Timing : std::uint8_t {
  /// Steps of 1/60 s whatever the frame time, with births counted exactly. The others take one step a frame.
  Fixed,
  /// The rules and defects that Cocos2d-x 3, 4 and Axmol share.
  Cocos2dx,
  /// Simulation 1's model of `Creator384`, which is a frame off where floats and doubles round apart.
  Creator3,
  Cocos2dx2,
  /// Cocos Creator 2.4.4 and later.
  Creator2,
  /// Cocos Creator up to 2.4.3, and from 3.0 to 3.8.3.
  CreatorOld,
  /// Cocos Creator 3.8.4 and later.
  Creator384,
  /// The 3D particle system of Cocos Creator 3.8.5.
  Creator3d,
};
inline constexpr Names<Timing, 8> kTimingNames{{"fixed", "cocos2d-x", "creator-3", "cocos2d-x-2", "creator-2",
                                                "creator-old", "creator-3.8.4", "creator-3d"}};

/// How the rate becomes births.
enum class BirthRule : std::uint8_t {
  Exact,
  /// In floats: as many as there are whole intervals in the time waited.
  Quotient,
  /// One after the other, while more than an interval has been waited.
  FloatCountdown,
  DoubleCountdown,
};

/// What becomes of a particle's colour in each step.
enum class ColorSteps : std::uint8_t {
  Smooth,
  /// It runs smoothly, and is shown cut to a byte.
  ShownCut,
  /// It is kept in a byte, so a slow change is lost or hastened.
  Cut,
  Rounded,
};

/// What differs between the timings. Code asks for a trait, and names no timing but `Fixed`.
struct TimingTraits {
  BirthRule births = BirthRule::Exact;
  ColorSteps colors = ColorSteps::Smooth;
  /// A step is at most two frames of 1/60 s.
  bool capsStep = false;
  /// Counts life and duration in doubles. See `Emitter::exactLife`.
  bool keepsDoubles = false;
  /// Loses a living particle with a dead tail, and finds no direction at a distance of exactly 1.
  bool hasCocos2dxDefects = false;
  /// Has the clock, shapes, draws and passes of sim/creator_3d.h. docs/internals/determinism.md lists its
  /// habits.
  bool hasCreator3dHabits = false;
};

constexpr TimingTraits creatorTiming(ColorSteps colors, bool keepsDoubles = true) {
  return {BirthRule::DoubleCountdown, colors, true, keepsDoubles};
}

/// In the order of `Timing`.
inline constexpr std::array<TimingTraits, kTimingNames.all.size()> kTimingTraits{{
    {},
    {.births = BirthRule::Quotient, .hasCocos2dxDefects = true},
    creatorTiming(ColorSteps::Rounded, false),
    {.births = BirthRule::FloatCountdown},
    creatorTiming(ColorSteps::ShownCut),
    creatorTiming(ColorSteps::Cut),
    creatorTiming(ColorSteps::Rounded),
    {.keepsDoubles = true, .hasCreator3dHabits = true},
}};

constexpr const TimingTraits& traitsOf(Timing timing) {
  return kTimingTraits[static_cast<std::size_t>(timing)];
}

}  // namespace fx

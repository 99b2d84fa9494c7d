#pragma once

#include <array>
#include <span>

#include "report/pages/blobs.h"
#include "report/pages/recorder.h"

namespace fx::pages {

/// How far a channel may lie from its samples. 2.5 view units are half a pixel of a pane 400 pixels wide.
inline constexpr std::array<double, kChannelCount> kChannelTolerance{2.5, 2.5, 2.5, 1.5, 1.5,
                                                                     1.5, 1.5, 1.5, 0.25};

/// Appends those of one layer's tracks that are in `share`, for web/clip.js. Particles move smoothly, so a
/// few parabolas stand for all the frames of a life.
///
/// The numbers are the count; for each track its birth after the one before, and its length; then channel by
/// channel, for each track the first value, and for each parabola its frames (0 for all that are left), its
/// middle's height over the chord, and its last value.
void appendTracks(Numbers& numbers, std::span<const Track> tracks, double share);

}  // namespace fx::pages

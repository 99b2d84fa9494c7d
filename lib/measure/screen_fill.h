#pragma once

#include <array>
#include <span>

#include "effect/frame.h"
#include "sim/extent.h"

/// How much a GPU must fill for one frame. Quads that lie far apart, or are far larger than the screen,
/// cannot all be on it. Nothing says where a game puts its camera, so it is put where it sees most.
namespace fx::measure {

/// In the units of the particles.
struct ScreenSize {
  double width = 1280;
  double height = 720;
};

/// The largest sum of quad areas that one screen can hold, seen along z; never more than the sum of their
/// whole areas. `shapes` has an entry for each view, or for the first few.
///
/// A turned quad counts as an upright box of its area, and one that leans away as if it faced the screen. The
/// search ends within about 2% of the best place, and as soon as that cannot beat `known`, so any result up
/// to `known` only says that it is no larger.
double screenFillOf(Frame frame, std::span<const sim::QuadShape> shapes, ScreenSize screen, double known = 0);

/// The same where a camera does say where the screen's `centre` is.
double screenFillAt(Frame frame, std::span<const sim::QuadShape> shapes, ScreenSize screen,
                    std::array<double, 2> centre);

}  // namespace fx::measure

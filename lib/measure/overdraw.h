#pragma once

#include <span>

#include "effect/frame.h"

namespace fx::measure {

/// How many quads lie on a point that has any, on average, seen along z; 0 if they cover nothing. It is
/// sampled along scan lines, with each quad as a turned square of its area. `areaFactors` is as `CostMeter`
/// gives it.
double overdrawOf(Frame frame, std::span<const double> areaFactors);

}  // namespace fx::measure

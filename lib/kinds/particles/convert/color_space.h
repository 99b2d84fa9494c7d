#pragma once

#include "effect/effect.h"

namespace fx::particles {

/// Rewrites the red, green and blue of every colour and tint by the piecewise sRGB formula, unless the effect
/// is in that space already. A random channel keeps the ends of its range; alpha stays.
void convertColors(Effect& effect, ColorSpace space);

}  // namespace fx::particles

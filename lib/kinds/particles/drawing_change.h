#pragma once

#include "kinds/particles/compared_side.h"

namespace fx::particles {

/// How visible it is that two sides have other textures or blends. The particles of `after`, which `played`
/// shows and `trace` sums up, are drawn with both. Where that cannot be done, it counts as obvious.
gate::DrawingChange weighDrawing(const ComparedSide& before, const ComparedSide& after,
                                 measure::FrameSource* played, const measure::Trace& trace);

}  // namespace fx::particles

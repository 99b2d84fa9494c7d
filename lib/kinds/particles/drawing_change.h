#pragma once

#include "kinds/particles/compared_side.h"

namespace fx::particles {

/// How visible it is that two sides have other textures or blends. The particles of `after`, which `played`
/// shows and `trace` sums up, are drawn with both. Where that cannot be done, it counts as obvious.
gate::DrawingChange weighDrawing(const ComparedSide& before, const ComparedSide& after,
                                 measure::FrameSource* played, const measure::Trace& trace);

/// An effect with the texture of each emitter. Null for one that is not at hand.
struct DrawnEffect {
  const Effect* effect = nullptr;
  std::vector<image::Texture> textures;
};

/// A baseline holds no pixels, so it borrows those that `other` has and that draw as its own did.
DrawnEffect drawnEffectOf(const ComparedSide& side, const ComparedSide& other);

/// `weighDrawing` where no replay is at hand.
gate::DrawingChange weighDrawing(const DrawnEffect& before, const DrawnEffect& after);

/// What a change that cannot be drawn counts as.
gate::DrawingChange undrawnChange();

}  // namespace fx::particles

#pragma once

#include <optional>
#include <span>

#include "measure/source.h"
#include "measure/trace.h"
#include "render/material.h"

/// Statistics of particles cannot weigh another texture or blend, so the same particles are drawn with both.
namespace fx::render {

/// The largest change of the pixels in a few small pictures, as a share of the most that the particles do to
/// one. It is 1 when they vanish. `trace` is the full one of `source`. Empty if nothing shows, or if it
/// cannot be played or is too much to draw.
std::optional<double> comparePictures(measure::FrameSource& source, const measure::Trace& trace,
                                      std::span<const EmitterMaterial> before,
                                      std::span<const EmitterMaterial> after);

}  // namespace fx::render

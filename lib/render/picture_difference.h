#pragma once

#include <array>
#include <optional>
#include <span>

#include "measure/source.h"
#include "measure/trace.h"
#include "render/material.h"

/// Statistics of particles cannot weigh another texture or blend, so the same particles are drawn with both.
namespace fx::render {

/// The differences of all channels of two pictures of one size, summed.
double distanceBetween(const image::Image& one, const image::Image& other);

struct PictureChange {
  /// The largest change of the pixels, as a share of the most that the particles do to a picture. It is 1
  /// when they vanish.
  double share = 0;
  /// How much they brighten the dark background, before and after.
  std::array<double, 2> light{};
};

/// From a few small pictures. `trace` is the full one of `source`. Empty if nothing shows, or if it cannot be
/// played or is too much to draw.
std::optional<PictureChange> comparePictures(measure::FrameSource& source, const measure::Trace& trace,
                                             std::span<const EmitterMaterial> before,
                                             std::span<const EmitterMaterial> after);

}  // namespace fx::render

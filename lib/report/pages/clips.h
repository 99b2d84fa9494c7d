#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/value.h"
#include "report/pages/document.h"
#include "report/pages/shared_framing.h"

/// The particles and textures that a page's player draws. A page holds no video: tracks are far smaller, and
/// can be shown as dots or overlaid.
namespace fx::pages {

struct Clips {
  /// For each side the `ClipInfo` of web/types.d.ts, or null if it has no particles to show.
  std::vector<Value> infos;
  /// Of the particles that the playing sides keep.
  double share = 1;
};

/// Records each side in about `room` bytes. If one does not fit, all lose the same share of their particles.
Clips clipsOf(std::span<const gate::Preview> sides, const SharedFraming& shared, const render::Camera& camera,
              std::size_t room, Blobs& blobs);

}  // namespace fx::pages

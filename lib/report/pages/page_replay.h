#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/value.h"
#include "gate/preview.h"
#include "report/pages/document.h"

/// All that a page shows of one entry besides its text: the camera, and each side's clip, pictures and
/// charts.
namespace fx::pages {

/// The bytes that each side may take on a page that shows so many.
std::size_t roomForEach(std::size_t sides);

/// The `PageReplay` of web/types.d.ts, or null if no side has anything to show. `firstFrame` is 0 if
/// no frame differs.
Value pageReplayOf(std::span<gate::Preview> sides, std::uint32_t firstFrame, std::size_t room, Blobs& blobs);

}  // namespace fx::pages

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/value.h"
#include "report/pages/blobs.h"
#include "report/pages/side.h"

namespace fx::pages {

/// For each side, the `pictures` of web/types.d.ts: as many as fit in about `room` bytes, spread evenly. All
/// sides leave out the same frames, so that a page never takes the difference of two moments.
std::vector<Value> picturesOf(std::span<const Side> sides, std::size_t room, Blobs& blobs);

}  // namespace fx::pages

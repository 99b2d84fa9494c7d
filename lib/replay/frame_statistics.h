#pragma once

#include <cstdint>

#include "replay/source.h"
#include "replay/table.h"

namespace fx::replay {

/// A row for each frame: the mean count over the first `runs` runs, then each attribute's mean and population
/// standard deviation over all their particles, or 0 where there are none.
Played<Table> frameStatistics(FrameSource& source, const ReplaySettings& settings, std::uint32_t runs);

}  // namespace fx::replay

#pragma once

#include <cstdint>

#include "measure/source.h"
#include "measure/table.h"

namespace fx::measure {

/// A row for each frame: the mean count over the first `runs` runs, then each attribute's mean and population
/// standard deviation over all their particles, or 0 where there are none.
OrFinding<Table> frameStatistics(FrameSource& source, const ReplaySettings& settings, std::uint32_t runs);

}  // namespace fx::measure

#pragma once

#include <span>
#include <vector>

#include "base/value.h"
#include "gate/illustration.h"
#include "measure/trace.h"
#include "report/pages/blobs.h"

namespace fx::pages {

/// Count, mean position and mean colour. A mean is NaN while there are no particles; z is left out if it
/// stays 0.
std::vector<gate::Series> particleSeries(std::span<const measure::FrameSummary> frames);

/// The `SeriesInfo` of web/types.d.ts, for series that have `fps` values a second. Each is its length, then a
/// code for each value: 1 for none, or else its rise in units, with 1 added to one above 0.
Value seriesInfo(std::span<const gate::Series> series, double fps, Blobs& blobs);

}  // namespace fx::pages

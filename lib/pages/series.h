#pragma once

#include <span>
#include <vector>

#include "base/value.h"
#include "pages/blobs.h"
#include "replay/illustration.h"
#include "replay/trace.h"

namespace fx::pages {

/// Count, mean position and mean colour. A mean is NaN while there are no particles; z is left out if it
/// stays 0.
std::vector<replay::Series> particleSeries(std::span<const replay::FrameSummary> frames);

/// The `SeriesInfo` of web/types.d.ts, for series that have `fps` values a second. Each is its length, then a
/// code for each value: 1 for none, or else its rise in units, with 1 added to one above 0.
Value seriesInfo(std::span<const replay::Series> series, double fps, Blobs& blobs);

}  // namespace fx::pages

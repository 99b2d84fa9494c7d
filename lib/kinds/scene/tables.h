#pragma once

#include <cstdint>

#include "base/finding.h"
#include "base/result.h"
#include "kinds/scene/loading.h"
#include "measure/table.h"

/// What `stats` prints of a scene.
namespace fx::scene {

/// A row for each frame: what it asked for and what it was granted, as the mean of `runs` seeds.
OrFindings<measure::Table> usageTable(const LoadedScene& loaded, std::uint32_t runs);

/// A row for each event.
OrFindings<measure::Table> eventTable(const LoadedScene& loaded);

/// A row for each effect, the costliest first: what it showed, and the time of that by the cost model. Where
/// frame times were recorded, the model is the one that fits them.
OrFindings<measure::Table> effectTable(const LoadedScene& loaded);

}  // namespace fx::scene

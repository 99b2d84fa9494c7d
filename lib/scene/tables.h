#pragma once

#include <cstdint>

#include "base/finding.h"
#include "base/result.h"
#include "replay/table.h"
#include "scene/loading.h"

/// What `stats` prints of a scene.
namespace fx::scene {

/// A row for each frame: what it asked for and what it was granted, as the mean of `runs` seeds.
Result<replay::Table, Findings> usageTable(const Production& production, std::uint32_t runs);

/// A row for each event.
Result<replay::Table, Findings> eventTable(const Production& production);

}  // namespace fx::scene

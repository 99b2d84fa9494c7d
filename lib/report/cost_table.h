#pragma once

#include <span>
#include <string>
#include <string_view>

#include "measure/cost.h"
#include "measure/table.h"
#include "scene/device_profile.h"

/// The summary of `stats`: a row for each asset.
namespace fx::report {

struct CostEntry {
  /// An `Asset::name`.
  std::string name;
  measure::Cost cost;
};

std::span<const std::string_view> costColumns();

/// A row for each entry. `screen` is the unit of the column "screens".
measure::Table costTable(std::span<const CostEntry> entries, const scene::Screen& screen);

/// Sorts by one of `costColumns`: paths in rising order, and numbers with the largest first.
void sortCosts(std::vector<CostEntry>& entries, std::string_view column);

}  // namespace fx::report

#pragma once

#include <span>
#include <string_view>

#include "project/discovery.h"
#include "project/profile.h"
#include "replay/cost.h"
#include "replay/table.h"

namespace fx::replay {

struct CostEntry {
  project::InputFile file;
  Cost cost;
};

std::span<const std::string_view> costColumns();

/// A row for each entry. `screen` is the unit of the column "screens".
Table costTable(std::span<const CostEntry> entries, const project::Screen& screen);

/// Sorts by one of `costColumns`: paths in rising order, and numbers with the largest first.
void sortCosts(std::vector<CostEntry>& entries, std::string_view column);

}  // namespace fx::replay

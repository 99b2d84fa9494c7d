#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gate/differ.h"

namespace fx::report {

/// The results that one parameter or setting is a cause of.
struct CauseGroup {
  std::string name;
  /// What it means for the player, where the name does not say.
  std::string_view meaning;
  /// Whether it changes only how particles are drawn, which their statistics do not measure.
  bool drawingOnly = false;
  /// Indices of results, worst first.
  std::vector<std::size_t> results;
};

/// For inputs that were compared with themselves: those that differ, under each thing that the other settings
/// made differ in them. Larger groups come first, and those of drawing alone last.
std::vector<CauseGroup> groupByCause(std::span<const gate::DiffResult> results);

}  // namespace fx::report

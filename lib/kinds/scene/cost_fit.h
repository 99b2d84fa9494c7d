#pragma once

#include <array>
#include <optional>
#include <span>

#include "kinds/scene/loading.h"
#include "measure/table.h"

/// The cost model that best explains the frame times that were recorded on a device.
namespace fx::scene {

struct TimedFrame {
  DeviceLoad load;
  double ms = 0;
};

struct CostFit {
  CostModel model;
  /// The standard error of each of `kCostTerms`. Empty for the base, and for a term that was not fitted,
  /// since the frames say nothing about it, and that `model` has as it was.
  std::array<std::optional<double>, kCostTerms.size()> errors;
  /// The median distance from a recorded time to the model's, before and after.
  double missBefore = 0;
  double missAfter = 0;
};

/// Least squares on how times and loads change, with no cost below 0. Hitches, which no load explains, are
/// left out. The base is the median of what remains.
CostFit fitCosts(std::span<const TimedFrame> frames, const CostModel& before);

/// Plays the scene for its loads. Without recorded times the model is the profile's.
OrFindings<CostFit> fitCosts(const LoadedScene& loaded);

/// What `stats --fit` prints. It fails for a scene without recorded times.
OrFindings<measure::Table> fitTable(const LoadedScene& loaded);

}  // namespace fx::scene

#pragma once

#include <vector>

#include "replay/baseline.h"
#include "replay/comparison.h"

namespace fx::replay {

/// What differs between two inputs before either is played. Against a dump, little is known to.
struct PremisesDiff {
  /// Settings first, then parameters.
  std::vector<ParameterChange> changes;
  /// Frame rate or scale.
  bool settings = false;
  /// Target or y axis.
  bool reading = false;
  /// Seed or generator.
  bool seed = false;
  bool effect = false;
  bool look = false;
  bool streams = false;
};

PremisesDiff diffPremises(const Premises& before, const Premises& after);

/// What is to blame when two effects with these differences do not play alike.
Cause causeOf(const PremisesDiff& diff, bool framesDiffer);

}  // namespace fx::replay

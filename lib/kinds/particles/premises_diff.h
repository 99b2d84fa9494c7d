#pragma once

#include <vector>

#include "gate/comparison.h"
#include "kinds/particles/baseline.h"

namespace fx::particles {

/// What differs between two inputs before either is played. Against a dump, little is known to.
struct PremisesDiff {
  /// Settings first, then parameters.
  std::vector<gate::ParameterChange> changes;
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
gate::Cause causeOf(const PremisesDiff& diff, bool framesDiffer);

}  // namespace fx::particles

#pragma once

#include "kinds/particles/compared_side.h"
#include "measure/look_difference.h"

/// Statistics pool many seeds, but a game ships one. A weak generator gives all particles of a run nearly the
/// same life, so two of its seeds can agree on average and still be a long burst and a short one.
namespace fx::particles {

/// How the replays of two sides with the same parameters differ beyond the chance of a sound generator. The
/// traces are those of the sides.
OrFinding<measure::LookDifference> compareShippedSeeds(const ComparedSide& before,
                                                       const measure::Trace& beforeTrace,
                                                       const ComparedSide& after,
                                                       const measure::Trace& afterTrace);

}  // namespace fx::particles

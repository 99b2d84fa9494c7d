#pragma once

#include "gate/comparison.h"
#include "kinds/particles/compared_side.h"

namespace fx::particles {

/// Leads from the parameters that differ back to the file: sets the comparison's `edits` and `edited`, and
/// says what a player sees of those that no frame shows.
void traceEdits(const ComparedSide& before, const ComparedSide& after, gate::Comparison& comparison);

/// A change of a texture without the fingerprints of its pixels, which tell a reviewer nothing. Any other
/// stays.
gate::ParameterChange withoutFingerprints(gate::ParameterChange change);

}  // namespace fx::particles

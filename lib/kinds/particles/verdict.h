#pragma once

#include "gate/comparison.h"
#include "gate/kind.h"
#include "kinds/particles/compared_side.h"

/// The verdict on particles, for `replay-hash --check` and `diff-frames` alike.
namespace fx::particles {

/// Gives the verdict on two effects, dumps or baselines. When their inputs agree, it costs one replay of each
/// side that is no baseline, and no statistics. verdict.cpp tells how it is decided.
gate::Comparison decideVerdict(ComparedSide& before, ComparedSide& after,
                               const gate::CompareOptions& options = {});

}  // namespace fx::particles

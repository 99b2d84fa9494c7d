#pragma once

#include "gate/comparison.h"
#include "gate/kind.h"
#include "kinds/particles/contender.h"

namespace fx::particles {

/// Gives the verdict on two effects, dumps or baselines. When they agree, it costs one replay of each side
/// that is played, and no statistics.
gate::Comparison judge(Contender& before, Contender& after, const gate::CompareOptions& options = {});

}  // namespace fx::particles

#pragma once

#include "replay/comparison.h"
#include "replay/contender.h"
#include "replay/kind.h"

namespace fx::replay {

/// Gives the verdict on two effects, dumps or baselines. When they agree, it costs one replay of each side
/// that is played, and no statistics.
Comparison judge(Contender& before, Contender& after, const CompareOptions& options = {});

}  // namespace fx::replay

#pragma once

#include <array>

#include "base/rule.h"

/// Rules on replays, frame dumps and baselines.
namespace fx::rules {

inline constexpr std::array<const Rule*, 0> kReplayRules{};

}  // namespace fx::rules

#pragma once

#include <array>

#include "base/rule.h"

/// Rules on scenes.
namespace fx::rules {

inline constexpr std::array<const Rule*, 0> kSceneRules{};

}  // namespace fx::rules

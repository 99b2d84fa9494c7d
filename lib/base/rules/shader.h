#pragma once

#include <array>

#include "base/rule.h"

/// Rules on Cocos Creator shader files.
namespace fx::rules {

inline constexpr std::array<const Rule*, 0> kShaderRules{};

}  // namespace fx::rules

#pragma once

#include <array>

#include "base/rule.h"

/// Rules on JSON effect files.
namespace fx::rules {

inline constexpr std::array<const Rule*, 0> kJsonRules{};

}  // namespace fx::rules

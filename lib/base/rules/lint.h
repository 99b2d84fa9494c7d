#pragma once

#include <array>

#include "base/rule.h"

/// Rules on look, replay and budgets.
namespace fx::rules {

inline constexpr std::array<const Rule*, 0> kLintRules{};

}  // namespace fx::rules

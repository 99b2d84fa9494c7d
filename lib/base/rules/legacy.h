#pragma once

#include <array>

#include "base/rule.h"

/// Rules on plists, pex and Designer JSON.
namespace fx::rules {

inline constexpr std::array<const Rule*, 0> kLegacyRules{};

}  // namespace fx::rules

#pragma once

#include <array>

#include "base/rule.h"

/// Rules on finding and decoding textures.
namespace fx::rules {

inline constexpr std::array<const Rule*, 0> kTextureRules{};

}  // namespace fx::rules

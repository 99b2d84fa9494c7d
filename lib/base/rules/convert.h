#pragma once

#include <array>

#include "base/rule.h"

/// Rules on migrate and export-plist.
namespace fx::rules {

inline constexpr std::array<const Rule*, 0> kConvertRules{};

}  // namespace fx::rules

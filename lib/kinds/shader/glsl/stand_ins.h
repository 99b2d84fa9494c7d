#pragma once

#include <span>
#include <string_view>

#include "kinds/shader/read/dialect.h"

namespace fx::shader {

struct StandIn {
  std::string_view name;
  std::string_view text;
};

/// Our own declarations of the names that the engine's chunks give to a sprite effect. Names, types and
/// precisions match the engine's; the memory layout does not, and need not.
std::span<const StandIn> standInsFor(Dialect dialect);

}  // namespace fx::shader

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/value.h"
#include "kinds/shader/read/dialect.h"

namespace fx::shader {

enum class StateWords : std::uint8_t {
  BlendFactor,
  BlendOperation,
  ColorMask,
  Comparison,
  StencilOperation,
  Cull,
  Polygon,
  Shade,
  Primitive,
  Filter,
  Address,
  Dynamic
};

/// The values of a render state, in lower case and in the order of their numbers in Creator 3.
std::vector<std::string_view> stateWords(StateWords kind, Dialect dialect);

/// The position in `stateWords` of a word in any letter case, or of a Creator 3 number.
std::optional<std::size_t> stateIndex(const Value& value, StateWords kind, Dialect dialect);

/// Whether a flag is set; `otherwise` if `value` is null.
bool isOn(const Value* value, bool otherwise);

/// The member `key` of a map that may itself be null.
const Value* memberOf(const Value* map, std::string_view key);

/// The first of a pass's `blendState.targets`, or null.
const Value* blendTargetOf(const Value& pass);

}  // namespace fx::shader

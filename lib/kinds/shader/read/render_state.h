#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/value.h"
#include "kinds/shader/read/shader_file.h"

/// The blend, depth and rasteriser state of a pass. Checking, migrating and drawing read it through the same
/// words, so that they cannot disagree on what a file says.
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

/// How a pass meets what is already drawn. Each number is a position in `stateWords`.
struct RenderState {
  bool blend = false;
  /// Source and destination for colour, then for alpha.
  std::array<std::size_t, 4> factors{};
  std::size_t colorOperation = 0;
  std::size_t alphaOperation = 0;
  std::size_t colorMask = 0;
  bool depthTest = false;
  bool depthWrite = false;
  std::size_t depthFunction = 0;
  std::size_t cull = 0;
  bool counterClockwise = true;
};

/// What the dialect's engine takes for a key of `RenderState` that a pass leaves out; empty for any other
/// key. Creator 2 blends by alpha and ignores depth, Creator 3 blends by one and zero and tests depth.
std::string_view defaultState(std::string_view key, Dialect dialect);

/// What the pass leaves out, or misspells, has its default. A material's `overrides` have a pass's keys.
RenderState renderStateOf(const Value& pass, Dialect dialect, const Value& overrides = {});

}  // namespace fx::shader

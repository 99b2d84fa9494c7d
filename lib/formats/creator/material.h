#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "base/value.h"

/// Reads a `.mtl` file of Cocos Creator 2 or 3: an effect, one of its techniques, and what the material sets
/// in each pass of that. Nothing here looks at the effect.
namespace fx::creator {

inline constexpr std::size_t kMostMaterialBytes = std::size_t{1} << 20;

/// Each is a map, or null. The values keep their spans.
struct MaterialPass {
  Value switches;
  Value values;
  /// With the keys of an effect's pass, such as `blendState`, and Creator 3's numbers for its words.
  Value states;
};

struct Material {
  /// Its uuid; empty if there is none.
  std::string effect;
  Span effectSpan;
  std::size_t technique = 0;
  Span techniqueSpan;
  std::vector<MaterialPass> passes;
  /// Whether the one entry of `passes` holds for every pass, as up to Creator 2.2.
  bool sharedByPasses = false;

  /// For a pass of the technique, counted from 0. Empty maps if the material sets nothing there.
  const MaterialPass& pass(std::size_t index) const;
};

/// After an error it holds what came before that, so that a broken material still tells its effect.
Material readMaterial(Reporter& reporter);

/// The uuid of a reference to an asset; else empty.
std::string_view uuidOf(const Value& value);

/// What the engine makes of a number, a flag, a colour, a vector, a matrix, or a list of those. Colours run
/// from 0 to 1. Empty for anything else.
std::optional<std::vector<float>> uniformNumbers(const Value& value);

}  // namespace fx::creator

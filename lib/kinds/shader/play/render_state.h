#pragma once

#include <array>
#include <cstddef>

#include "base/value.h"
#include "kinds/shader/read/dialect.h"

namespace fx::shader {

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

/// What the pass leaves out, or misspells, has the default of the dialect's engine.
RenderState renderStateOf(const Value& pass, Dialect dialect);

}  // namespace fx::shader

#pragma once

#include <map>
#include <string>
#include <vector>

#include "kinds/shader/log.h"

namespace fx::shader {

/// A macro that a material or the engine sets.
struct Switch {
  std::string name;
  /// Some or all of the values that it can take. The first is what a new material has.
  std::vector<std::string> values{"0", "1"};
  /// What the editor compiles it with.
  std::string editorValue = "1";
  /// Whether a pragma gave its values.
  bool described = false;
  /// Whether the user's file names it, and not only a chunk.
  bool own = false;
};

/// A value for each switch.
using Variant = std::map<std::string, std::string, std::less<>>;

/// Adds the names that a stage tests in `#if` or describes in a pragma, and reports those that the editor
/// would misread. With `plainPragma`, `#pragma define` is the describing one. Throws `OverLimit`.
void collectSwitches(TokenView tokens, bool plainPragma, std::vector<Switch>& switches, Log& log);

/// The one variant that the editor compiles: what is on or off is on, and the rest has its first value.
Variant editorVariant(const std::vector<Switch>& switches);

/// What a new material has.
Variant defaultVariant(const std::vector<Switch>& switches);

}  // namespace fx::shader

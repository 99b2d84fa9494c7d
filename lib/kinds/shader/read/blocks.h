#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "kinds/shader/log.h"

namespace fx::shader {

/// A `CCProgram NAME %{ ... }%` block.
struct Program {
  std::string_view name;
  Tokens tokens;
};

struct Blocks {
  /// What `CCEffect %{` and `}%` enclose.
  Span yaml;
  std::vector<Program> programs;
  /// The `//` comments outside the blocks, without their slashes.
  std::vector<Span> comments;
};

/// Splits a shader file. Empty, with a finding, if a block is open, or if there is no CCEffect block.
std::optional<Blocks> splitBlocks(std::string_view text, Log& log);

}  // namespace fx::shader

#pragma once

#include <optional>
#include <string_view>

#include "base/value.h"
#include "kinds/shader/log.h"

namespace fx::shader {

/// Parses the part `block` of `text` as the editor does: `#` starts a comment even inside quotes, a tab is
/// two spaces, and aliases and `<<` merges are resolved. A copy made by an alias keeps the spans of its
/// anchor. The span of a list or map is its first character. Empty, with a finding, on a syntax error. Throws
/// `OverLimit`.
std::optional<Value> parseYaml(std::string_view text, Span block, bool slashComments, Log& log);

}  // namespace fx::shader

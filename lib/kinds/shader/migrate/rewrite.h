#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "kinds/shader/migrate/edits.h"
#include "kinds/shader/read/shader_file.h"

namespace fx::shader {

/// The file's text for Creator 3.8. The log gets what the user must know of it. Throws `OverLimit`.
std::string rewritten(const ShaderFile& file, DiagnosticLog& log);

/// The new spelling of each word that changed.
using Renames = std::map<std::string_view, std::string>;

/// The names of the `vec3` uniforms that became `vec4`.
using WidenedUniforms = std::set<std::string_view>;

/// The first step: includes, macros, names, inputs and outputs.
Renames rewritePrograms(const ShaderFile& file, Edits& edits, DiagnosticLog& log);

/// The second: gives uniform blocks their semicolon, a legal name and a layout without gaps.
WidenedUniforms rewriteBlocks(const ShaderFile& file, Edits& edits, DiagnosticLog& log);

/// From the start of `first` to the end of `last`.
inline Span spanOver(const Token& first, const Token& last) {
  return {first.origin.span.offset, last.origin.span.end() - first.origin.span.offset};
}

}  // namespace fx::shader

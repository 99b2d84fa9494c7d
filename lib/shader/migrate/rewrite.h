#pragma once

#include <set>
#include <string_view>

#include "shader/migrate/edits.h"
#include "shader/read/shader_file.h"

/// The rewrites that take a file from Creator 2 to Creator 3.8. Each tells the log what the user must know.
namespace fx::shader {

/// The names of the `vec3` uniforms that became `vec4`.
using Widened = std::set<std::string_view>;

/// Includes, macros, names, inputs and outputs. Throws `OverLimit`.
void rewritePrograms(const ShaderFile& file, Edits& edits, Log& log);

/// Gives uniform blocks their semicolon, a legal name and a layout without gaps. It moves text with its
/// edits, so it comes after `rewritePrograms`. Throws `OverLimit`.
Widened rewriteBlocks(const ShaderFile& file, Edits& edits, Log& log);

/// Writes out the defaults that differ, renames keys and values, and takes out the properties that have no
/// uniform. Throws `OverLimit`.
void rewriteYaml(const ShaderFile& file, const Widened& widened, Edits& edits, Log& log);

/// From the start of `first` to the end of `last`.
inline Span spanOver(const Token& first, const Token& last) {
  return {first.place.span.offset, last.place.span.end() - first.place.span.offset};
}

}  // namespace fx::shader

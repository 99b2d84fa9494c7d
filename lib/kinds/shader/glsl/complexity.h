#pragma once

#include "kinds/shader/glsl/token.h"

namespace fx::shader {

/// Throws `OverLimit` on code that would cost glslang its stack, or time and memory out of all proportion:
/// endless statements, and structs or arrays that multiply by nesting.
void limitComplexity(TokenView tokens);

}  // namespace fx::shader

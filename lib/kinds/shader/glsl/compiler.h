#pragma once

#include <span>
#include <vector>

#include "kinds/shader/glsl/lower.h"

namespace fx::shader {

/// Compiles and links the stages of one pass with glslang, and gives the first fault of each stage. ES 1.00
/// is held to the limits of WebGL 1. Threads may call it at once. Throws `OverLimit`.
std::vector<Fault> compile(std::span<const GlslText> stages);

}  // namespace fx::shader

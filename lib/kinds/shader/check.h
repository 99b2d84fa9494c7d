#pragma once

#include <span>

#include "base/finding.h"
#include "kinds/shader/read/material.h"
#include "kinds/shader/read/shader_file.h"

/// Checks a Cocos Creator `.effect` file without the editor. The file is parsed (read/), each pass is put
/// together as the editor's compiler does it (glsl/), and the result is held against the editor's rules and
/// compiled (check/). No graphics driver is needed; drawing is in play/.
namespace fx::shader {

/// Everything that `validate` has to say about a shader file, as `materials` use it. Threads may call it at
/// once.
Findings check(const SourceText& source, const ShaderEnvironment& environment,
               std::span<const Material> materials = {});

}  // namespace fx::shader

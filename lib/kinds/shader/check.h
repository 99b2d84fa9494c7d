#pragma once

#include "base/finding.h"
#include "kinds/shader/read/shader_file.h"

namespace fx::shader {

/// Everything that `validate` has to say about a shader file. Threads may call it at once.
Findings check(const SourceText& source, const ShaderEnvironment& environment);

}  // namespace fx::shader

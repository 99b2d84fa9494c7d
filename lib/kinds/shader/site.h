#pragma once

#include "kinds/shader/read/shader_file.h"
#include "project/discovery.h"
#include "project/settings.h"

namespace fx::shader {

/// The surroundings of a project's shader file. Reads the `.meta` file beside it.
ShaderEnvironment environmentOf(const project::InputFile& file, const project::Settings& settings);

}  // namespace fx::shader

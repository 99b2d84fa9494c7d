#pragma once

#include "project/discovery.h"
#include "project/settings.h"
#include "shader/read/shader_file.h"

namespace fx::shader {

/// The surroundings of a project's shader file. Reads the `.meta` file beside it.
Site siteOf(const project::InputFile& file, const project::Settings& settings);

}  // namespace fx::shader

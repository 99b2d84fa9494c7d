#pragma once

#include "kinds/shader/read/shader_file.h"

namespace fx::shader {

/// Checks the keys and values of the YAML part. The editor passes nearly all that this finds.
void checkYamlKeys(const ShaderFile& file, Log& log);

}  // namespace fx::shader

#pragma once

#include <vector>

#include "kinds/shader/glsl/preprocess.h"

namespace fx::shader {

/// What the fragment stage reads, but the vertex stage does not declare, declares otherwise or never writes.
std::vector<Fault> varyingFaults(const Unit& vertex, const Unit& fragment);

}  // namespace fx::shader

#pragma once

#include <vector>

#include "kinds/shader/glsl/preprocess.h"

namespace fx::shader {

/// The names of Creator 2 that a stage for Creator 3 declares.
std::vector<Fault> oldNameFaults(const Unit& unit);

}  // namespace fx::shader

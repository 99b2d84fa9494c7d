#pragma once

#include <memory>
#include <vector>

#include "gate/kind.h"
#include "kinds/shader/read/setup.h"

/// Shaders as the commands see them.
namespace fx::shader {

/// `flags` are those of the command line, with the paths of their pictures absolute.
std::unique_ptr<gate::Kind> makeKind(std::vector<SetupFlag> flags);

}  // namespace fx::shader

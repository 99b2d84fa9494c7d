#pragma once

#include <memory>
#include <vector>

#include "gate/kind.h"
#include "kinds/shader/read/setup.h"

namespace fx::shader {

std::unique_ptr<gate::Kind> makeKind(std::vector<SetupFlag> flags);

}  // namespace fx::shader

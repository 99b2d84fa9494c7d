#pragma once

#include <vector>

#include "command.h"

namespace fx::tools {

/// In the order of the help.
std::vector<Command> allCommands();

}  // namespace fx::tools

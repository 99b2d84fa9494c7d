#pragma once

#include <span>
#include <string>

#include "command.h"

namespace fx::tools {

/// fxgate(1), in roff.
std::string manPage(std::span<const Command> commands);

}  // namespace fx::tools

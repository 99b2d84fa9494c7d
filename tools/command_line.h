#pragma once

#include <span>

#include "command.h"

namespace fx::tools {

/// Parses the arguments and runs the command that they name, or prints the help or the version. A usage error
/// throws `CannotRun`.
Exit runCommandLine(std::span<const Command> commands, int argc, char** argv);

}  // namespace fx::tools

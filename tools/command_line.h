#pragma once

#include <span>

#include "command.h"

namespace fx::tools {

/// Parses the arguments and runs the command that they name, or prints the help or the version. A usage error
/// throws `CannotRun`.
Exit runCommandLine(int argc, const char* const* argv, os::Files& files);

}  // namespace fx::tools

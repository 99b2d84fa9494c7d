#pragma once

#include "command.h"

/// The only user of CLI11, which is slow to compile. `main` calls it with the disk; a test can pass any
/// `Files`.
namespace fx::tools {

/// Parses the arguments and runs the command that they name, or prints the help or the version. A usage error
/// throws `CannotRun`.
Exit runCommandLine(int argc, const char* const* argv, os::Files& files);

}  // namespace fx::tools

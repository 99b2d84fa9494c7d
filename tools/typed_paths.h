#pragma once

#include <string>

#include "command.h"

/// Paths as people type them on Windows. They are put into the one form of os/paths.h before a command sees
/// them, so that no backslash or drive reaches a baseline or a report. On other systems nothing changes.
namespace fx::tools {

/// With slashes, and relative to the working folder unless it is on another drive.
std::string typedPath(const os::Files& files, const std::string& typed);

/// The same for an operand. Windows' shells leave `*` and `?` to the program, which are taken in its last
/// part.
std::vector<std::string> typedOperand(const os::Files& files, const std::string& typed);

/// Does so for every option that names a file, and for the operands if they are all PATHs.
void takeTypedPaths(const os::Files& files, const Command& command, Arguments& arguments);

}  // namespace fx::tools

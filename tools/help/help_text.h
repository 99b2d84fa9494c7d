#pragma once

#include <span>
#include <string>

#include "command.h"

namespace fx::tools {

/// For `fxgate --help`.
std::string overview(std::span<const Command> commands);

/// For `fxgate COMMAND --help`. CLI11's own differs between its versions, and the later ones break the
/// examples.
std::string helpFor(const Command& command);

}  // namespace fx::tools

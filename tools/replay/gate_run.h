#pragma once

#include "command.h"

namespace fx::tools {

/// `replay-hash` with --check, --update or --prune.
Exit runGate(const Arguments& arguments);

}  // namespace fx::tools

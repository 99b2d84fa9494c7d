#pragma once

#include "base/finding.h"
#include "base/value.h"

/// TOML through toml++, so that settings get the checks and spelling suggestions that effects have.
namespace fx::project {

/// Parses the reporter's source as TOML, into the tree that the JSON readers take. Reports `syntax`.
Document parseToml(Reporter& reporter);

}  // namespace fx::project

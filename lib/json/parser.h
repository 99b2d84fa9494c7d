#pragma once

#include "base/finding.h"
#include "base/value.h"

namespace fx::json {

/// Parses the reporter's source. Reports `syntax` and `limit-exceeded`; duplicate keys stay in the tree.
Document parse(Reporter& reporter);

}  // namespace fx::json

#pragma once

#include "base/finding.h"
#include "base/value.h"

namespace fx::json {

/// Parses the reporter's source. Reports `syntax` and `limit-exceeded`; duplicate keys stay in the tree.
/// After an error the root holds the values before it, and as nulls the top-level keys that can be made out
/// after it.
Document parse(Reporter& reporter);

}  // namespace fx::json

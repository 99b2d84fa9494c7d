#pragma once

#include <optional>

#include "formats/legacy/members.h"
#include "formats/legacy/parameters.h"

namespace fx::legacy {

/// Converts each known member as the target does, and reports those in use that it reads otherwise than they
/// were meant. Empty if a key in use is infinite or NaN; in a key that is not, such a value becomes 0.
std::optional<Parameters> readParameters(const Reading& reading);

/// C's `atof` in the "C" locale.
double readLikeAtof(std::string_view text);

/// Empties the CDATA sections of an XML plist's top-level values, as Cocos2d-x does, and reports them.
void dropCdata(Value& root, Reporter& reporter);

}  // namespace fx::legacy

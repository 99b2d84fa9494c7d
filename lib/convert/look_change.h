#pragma once

#include <string>
#include <vector>

#include "convert/migrate.h"
#include "replay/look_difference.h"

namespace fx::convert {

/// Sets the generator and timing that the options ask for, and says what that changed.
std::vector<std::string> changePlayback(Effect& effect, const MigrateOptions& options);

/// "deviation 0.12, slight (count at frame 40: 60 -> 57)".
std::string deviationInWords(const replay::LookDifference& difference);

}  // namespace fx::convert

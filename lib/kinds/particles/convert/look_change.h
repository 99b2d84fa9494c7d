#pragma once

#include <string>
#include <vector>

#include "kinds/particles/convert/migrate.h"
#include "measure/look_difference.h"

namespace fx::particles {

/// Sets the generator and timing that the options ask for, and says what that changed.
std::vector<std::string> changePlayback(Effect& effect, const MigrateOptions& options);

/// "deviation 0.12, slight (count at frame 40: 60 -> 57)".
std::string deviationInWords(const measure::LookDifference& difference);

}  // namespace fx::particles

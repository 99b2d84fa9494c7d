#pragma once

#include <vector>

#include "base/finding.h"

namespace fx::scene {

/// Reads the reporter's source as milliseconds, a frame a line: either bare numbers, or a table with a column
/// that is headed `frame_ms` or the like. Empty after an error.
std::vector<float> readFrameTimes(Reporter& reporter);

}  // namespace fx::scene

#pragma once

#include "gate/convert/job.h"

namespace fx::convert {

/// Validates a file that is about to be written, as it will lie in `workspace`, and adds a `result-invalid`
/// warning for each rule that gives an error, unless the outcome has told of it. `out` is the
/// output folder, absolute, or empty in place.
void checkResult(const gate::Workspace& workspace, const std::string& out, const NewFile& file,
                 Converted& outcome);

}  // namespace fx::convert

#pragma once

#include "gate/comparison.h"
#include "kinds/scene/record.h"

namespace fx::scene {

/// Says whether logic, presentation or both differ, where first, and why. Presentation counts only if both
/// sides have it. The verdict is `identical` or `changed`: another seed is another fire.
gate::Comparison compareRecords(const Record& before, const Record& after);

}  // namespace fx::scene

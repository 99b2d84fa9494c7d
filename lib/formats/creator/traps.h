#pragma once

#include "effect/emitter.h"
#include "formats/creator/field_reader.h"

namespace fx::creator {

/// Reports where Creator plays a 3D component otherwise than its inspector suggests. `emitter` was read from
/// `component`.
void checkTraps(const SavedField& component, const Emitter& emitter);

}  // namespace fx::creator

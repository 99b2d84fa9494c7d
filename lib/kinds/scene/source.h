#pragma once

#include "gate/kind.h"
#include "kinds/scene/loading.h"

namespace fx::scene {

/// The particles that a scene shows, in world space. Each view is named "OWNER:ROLE/EMITTER".
measure::Playback playbackOf(Production production);

}  // namespace fx::scene

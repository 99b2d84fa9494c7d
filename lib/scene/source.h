#pragma once

#include "replay/kind.h"
#include "scene/loading.h"

namespace fx::scene {

/// The particles that a scene shows, in world space. Each view is named "OWNER:ROLE/EMITTER".
replay::Playback playbackOf(Production production);

}  // namespace fx::scene

#pragma once

#include <vector>

#include "effect/effect_file.h"
#include "gate/live.h"

namespace fx::particles {

/// The editor's controls for a 3D component: those of its particles, and of their trails if it has any. They
/// are its own fields, as Creator's inspector has them, since one of those may make several keys of the
/// model.
std::vector<gate::EmitterControls> spatialControlsOf(const EffectFile& file);

}  // namespace fx::particles

#pragma once

#include <cstdint>

#include "scene/scene.h"
#include "scene/state.h"

namespace fx::scene {

/// The state before the first tick: the generated level for `seed`, then the placed objects and the actors.
LogicState startingState(const Scene& scene, std::uint32_t seed);

}  // namespace fx::scene

#pragma once

#include "kinds/scene/loading.h"

namespace fx::scene {

/// The `limit-exceeded` that a scene's presentation is sure to end in, from the timeline's entries that wait
/// for no signal. What a fire starts is known only as it burns.
std::optional<Finding> foreseenExcessOf(const LoadedScene& loaded);

}  // namespace fx::scene

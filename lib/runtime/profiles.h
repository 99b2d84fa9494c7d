#pragma once

#include <fxgate/scene.h>

#include "runtime/call_result.h"
#include "scene/device_profile.h"

namespace fx::runtime {

/// A host's profile, held to the ranges of fxgate.toml. Null is the desktop.
CallResult<scene::DeviceProfile> deviceOf(const fxgate_profile* profile);

}  // namespace fx::runtime

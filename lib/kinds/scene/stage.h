#pragma once

#include <memory>
#include <span>

#include "gate/live.h"

namespace fx::scene {

/// Plays a scene in the editor, on the device that `validate` holds it to. A poke lights what stands at its
/// place.
OrFindings<std::unique_ptr<gate::Stage>> stageOf(const gate::Asset& asset,
                                                 std::span<const Assignment> trials);

}  // namespace fx::scene

#pragma once

#include "gate/kind.h"
#include "kinds/scene/loading.h"

/// Whether a scene fits a device. That shows only when it is played.
namespace fx::scene {

/// What `validate` says of a scene, over `seeds` seeds from its own on. It must fit the device that the
/// settings choose for its file. Without one it is played on the desktop, and what it would lose there is
/// only noted.
gate::LintResult lintScene(const gate::Asset& asset, const PlayChoices& choices, std::uint32_t seeds);

}  // namespace fx::scene

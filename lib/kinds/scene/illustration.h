#pragma once

#include <optional>

#include "gate/illustration.h"
#include "kinds/scene/loading.h"
#include "kinds/scene/record.h"

/// What the HTML pages show of a scene.
namespace fx::scene {

/// Charts of what was asked for and granted, and flat pictures of the whole grid, or without one what the
/// camera sees. Empty if the run fails.
std::optional<gate::Illustration> illustrateRun(Production production, textures::TextureLibrary& textures);

/// The charts that a baseline can give; empty if it has no presentation.
std::optional<gate::Illustration> illustrateRecord(const Record& record);

}  // namespace fx::scene

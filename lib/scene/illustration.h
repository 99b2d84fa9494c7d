#pragma once

#include <optional>

#include "replay/illustration.h"
#include "scene/loading.h"
#include "scene/record.h"

/// What the HTML pages show of a scene.
namespace fx::scene {

/// Charts of what was asked for and granted, and flat pictures of the whole grid, or without one what the
/// camera sees. Empty if the run fails.
std::optional<replay::Illustration> illustrateRun(Production production, project::TextureLibrary& textures);

/// The charts that a baseline can give; empty if it has no presentation.
std::optional<replay::Illustration> illustrateRecord(const Record& record);

}  // namespace fx::scene

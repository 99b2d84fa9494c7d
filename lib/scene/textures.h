#pragma once

#include <vector>

#include "base/finding.h"
#include "base/result.h"
#include "project/textures.h"
#include "scene/loading.h"

namespace fx::scene {

/// For each of a production's effects, the texture of each emitter.
using Textures = std::vector<std::vector<project::Texture>>;

/// Fails when together they pass the limit. The faults of single textures go to `findings`.
Result<Textures, Finding> resolveTextures(const Production& production, project::TextureLibrary& library,
                                          Findings& findings);

}  // namespace fx::scene

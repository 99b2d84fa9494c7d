#pragma once

#include <vector>

#include "base/finding.h"
#include "base/result.h"
#include "kinds/scene/loading.h"
#include "textures/library.h"

namespace fx::scene {

/// For each of a production's effects, the texture of each emitter.
using Textures = std::vector<std::vector<image::Texture>>;

/// Fails when together they pass the limit. The faults of single textures go to `findings`.
Result<Textures, Finding> resolveTextures(const Production& production, textures::TextureLibrary& library,
                                          Findings& findings);

}  // namespace fx::scene

#pragma once

#include <memory>
#include <vector>

#include "render/footage.h"
#include "render/material.h"

/// The `Footage` of an effect or a frame dump. It takes over the source and the materials.
namespace fx::render {

/// Plays the source to place the camera, again to find the frames that it shows something of, and then as
/// pictures are asked for.
OrFindings<Footage> particleFootage(measure::Playback playback, std::vector<EmitterMaterial> materials,
                                    const PictureOptions& options);

}  // namespace fx::render

#pragma once

#include <memory>
#include <vector>

#include "render/footage.h"
#include "render/material.h"

/// The `Footage` of an effect or a frame dump. It takes over the source and the materials.
namespace fx::render {

/// How much there is to see in a frame, from a sample: much colour, spread widely. For a heat map, its area.
double interestOf(Frame frame, bool overdraw = false);

/// Plays the source once to place the camera and find the highlight, and again as pictures are asked for.
OrFindings<Footage> particleFootage(measure::Playback playback, std::vector<EmitterMaterial> materials,
                                    const PictureOptions& options);

}  // namespace fx::render

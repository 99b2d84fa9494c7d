#pragma once

#include <memory>
#include <vector>

#include "render/footage.h"
#include "render/material.h"
#include "replay/kind.h"

namespace fx::render {

/// How much there is to see in a frame, from a sample: much colour, spread widely. For a heat map, its area.
double interestOf(Frame frame, bool overdraw = false);

/// Plays the source once to place the camera and find the highlight, and again as pictures are asked for.
replay::Outcome<std::unique_ptr<Footage>> particleFootage(replay::Playback playback,
                                                          std::vector<Material> materials,
                                                          const PictureOptions& options);

/// The same for an effect, with its textures. Faults of those are added to `findings`, and do not stop it.
replay::Outcome<std::unique_ptr<Footage>> effectFootage(const replay::Subject& subject,
                                                        const PictureOptions& options, Findings& findings);

}  // namespace fx::render

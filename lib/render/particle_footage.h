#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "render/footage.h"
#include "render/material.h"
#include "replay/kind.h"

namespace fx::render {

/// What a kind of input adds to its particles. The functions are called right after the source has played the
/// frame in question, and may be empty.
struct Staging {
  /// One for each view of that frame. It must last until the next call.
  std::function<std::span<const Material>()> materials;
  /// Points that must be in the picture, such as the corners of a floor.
  std::vector<Vec3> landmarks;
  /// Draws over the background, under the particles.
  std::function<void(image::Image&, const Camera&)> backdrop;
};

/// How much there is to see in a frame, from a sample: much colour, spread widely. For a heat map, its area.
double interestOf(Frame frame, bool overdraw = false);

/// Plays the source once to place the camera and find the highlight, and again as pictures are asked for.
replay::Outcome<std::unique_ptr<Footage>> particleFootage(replay::Playback playback, Staging staging,
                                                          const PictureOptions& options);

/// The same for an effect, with its textures. Faults of those are added to `findings`, and do not stop it.
replay::Outcome<std::unique_ptr<Footage>> effectFootage(const replay::Subject& subject,
                                                        const PictureOptions& options, Findings& findings);

}  // namespace fx::render

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "gate/differ.h"
#include "gate/illustration.h"
#include "gate/kind.h"
#include "render/material.h"

namespace fx::pages {

/// What a baseline has in place of a replay.
struct Still {
  std::vector<measure::FrameSummary> frames;
  measure::DotSample sample;
  std::uint32_t fps = measure::kDefaultFps;
};

/// What can be shown of one input. A file that is absent or broken has none of it.
struct Side {
  /// On a page, its pictures and series take the place of those of the particles.
  std::optional<gate::Illustration> illustration;
  std::optional<measure::Playback> playback;
  /// One for each view of the playback's frames; without them, particles are soft dots.
  std::vector<render::EmitterMaterial> materials;
  /// Whether a soft dot stands in for a texture that is named, but cannot be loaded.
  bool lacksTexture = false;
  std::optional<Still> still;

  bool hasPictures() const { return illustration && !illustration->pictureFrames.empty(); }
  double fps() const;
  /// 0 if it has nothing to show.
  double seconds() const;
};

/// The frame rate that a comparison counts its frames in: that of the first side that shows something.
double timelineFps(std::span<const Side> sides);

/// The side does not refer to the subject.
Side sideOf(const gate::Kinds& kinds, const gate::Subject& subject);

/// Before and after, loaded again. Beside a baseline, an input plays with that baseline's settings.
std::array<Side, 2> sidesOf(const gate::Differ& differ, const gate::FilePair& files);

}  // namespace fx::pages

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "measure/source.h"
#include "measure/trace.h"
#include "render/footage.h"
#include "render/material.h"

/// What a kind hands to the pages, so that they can show any asset without knowing its kind.
namespace fx::gate {

/// A number that changes over time. The two sides' series of one name share a chart.
struct Series {
  /// The chart's title, such as "Burning objects".
  std::string name;
  /// Entry 0 is frame 1.
  std::vector<double> values;
};

/// Pictures and charts that a kind makes itself, because bare particles would not show what it is about.
struct Illustration {
  /// Its pictures are all of one size; about 480 pixels wide is best. One that fails is left out.
  render::Footage footage;
  /// The frames that have a picture, rising. A page short of room draws only some.
  std::vector<std::uint32_t> pictureFrames;
  std::vector<Series> series;
};

/// What a baseline of particles has in place of a replay.
struct Still {
  std::vector<measure::FrameSummary> frames;
  measure::DotSample sample;
  std::uint32_t fps = measure::kDefaultFps;
};

/// What a page can show of one asset. It owns all that it needs. That of a file that is absent or broken is
/// empty.
struct Preview {
  /// On a page, its pictures and series take the place of those of the particles.
  std::optional<Illustration> illustration;
  std::optional<measure::Playback> playback;
  /// One for each view of the playback's frames; without them, particles are soft dots.
  std::vector<render::EmitterMaterial> materials;
  /// What the playback plays, if that is one effect.
  std::shared_ptr<const Effect> effect;
  /// Whether a soft dot stands in for a texture that is named, but cannot be loaded.
  bool lacksTexture = false;
  std::optional<Still> still;

  bool hasPictures() const { return illustration && !illustration->pictureFrames.empty(); }

  double fps() const {
    if (illustration) return illustration->footage.timeline.fps;
    if (playback) return playback->settings.fps;
    return still ? still->fps : measure::kDefaultFps;
  }

  /// 0 if it has nothing to show.
  double seconds() const {
    if (illustration) return illustration->footage.timeline.frames / fps();
    if (playback) return playback->settings.frames / fps();
    return still ? static_cast<double>(still->frames.size()) / fps() : 0;
  }
};

}  // namespace fx::gate

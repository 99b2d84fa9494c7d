#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "effect/frame.h"
#include "measure/source.h"
#include "render/camera.h"
#include "render/material.h"
#include "report/pages/document.h"

/// Turns frames of particles into a track for each particle.
namespace fx::pages {

/// The side of the camera that tracks are recorded with; web/clip.js has the same.
inline constexpr std::uint32_t kViewUnits = 2048;

/// x and y from the view's middle with y up, and size, in view units; rotation in degrees; r, g, b and a in
/// 255ths; and the place in the draw order.
inline constexpr std::size_t kChannelCount = 9;
inline constexpr std::size_t kSlotChannel = 8;
using TrackSample = std::array<std::int32_t, kChannelCount>;

struct Track {
  std::uint32_t id = 0;
  /// The recorded frame of the first sample, from 0.
  std::uint32_t birth = 0;
  std::vector<TrackSample> samples;
};

/// Whether a particle is among an even `share` (0..1) of an emitter's. The first few mostly are, so that a
/// lone flash or shockwave stays.
bool isInShare(std::uint32_t id, double share);

class Recorder {
 public:
  struct Options {
    render::Camera camera;
    /// Must outlive the recorder.
    std::span<const render::EmitterMaterial> materials;
    measure::Unknowns unknowns;
    double share = 1;
    /// Later samples are dropped.
    std::uint64_t mostSamples = UINT64_MAX;
  };

  explicit Recorder(const Options& options) : options_(options) {}

  void add(Frame frame);

  /// For each view, in order of birth.
  const std::vector<std::vector<Track>>& layers() const { return layers_; }

 private:
  /// Finds a view's tracks: by the slot that a particle had a frame ago, or else by its id.
  struct Index {
    std::vector<std::uint32_t> bySlot;
    std::unordered_map<std::uint32_t, std::uint32_t> byId;
  };

  Track& trackOf(std::size_t layer, std::uint32_t slot, std::uint32_t id);
  TrackSample sampleOf(const ParticleView& view, std::uint32_t slot) const;

  Options options_;
  std::vector<std::vector<Track>> layers_;
  std::vector<Index> indexes_;
  std::uint32_t frame_ = 0;
  std::uint64_t samples_ = 0;
};

/// How far a channel may lie from its samples. 2.5 view units are half a pixel of a pane 400 pixels wide.
inline constexpr std::array<double, kChannelCount> kChannelTolerance{2.5, 2.5, 2.5, 1.5, 1.5,
                                                                     1.5, 1.5, 1.5, 0.25};

/// Appends those of one layer's tracks that are in `share`, for web/clip.js. Particles move smoothly, so a
/// few parabolas stand for all the frames of a life.
///
/// The numbers are the count; for each track its birth after the one before, and its length; then channel by
/// channel, for each track the first value, and for each parabola its frames (0 for all that are left), its
/// middle's height over the chord, and its last value.
void appendTracks(Numbers& numbers, std::span<const Track> tracks, double share);

}  // namespace fx::pages

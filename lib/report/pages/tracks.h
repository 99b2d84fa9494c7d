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

/// What a layer's tracks hold. All have x and y from the view's middle with y up, in view units; two channels
/// of their own; r, g, b and a in 255ths; and the place in the draw order.
enum class TrackForm : std::uint8_t {
  /// Their own are the size in view units and the rotation in degrees, and there are no more.
  Square,
  /// Their own are the x and y from the quad's left side to its right. Then follow the x and y from its
  /// bottom to its top, and its tile.
  Quad,
  /// The same of a trail's points, but their own are `TrailLinks::along` in `kViewUnits`ths, and a number for
  /// the ribbon. The tracks of a ribbon stand in the order of its points, from the oldest.
  Ribbon,
};
inline constexpr Names<TrackForm, 3> kTrackFormNames{{"square", "quad", "ribbon"}};

inline constexpr std::size_t kChannelCount = 12;
inline constexpr std::size_t kSlotChannel = 8;
using TrackSample = std::array<std::int32_t, kChannelCount>;

struct Track {
  std::uint32_t id = 0;
  /// What `isInShare` goes by: the id, or the number of a ribbon, which is kept or left out whole.
  std::uint32_t shareKey = 0;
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
  TrackForm formOf(std::size_t layer) const { return indexes_[layer].form; }

 private:
  /// Finds a view's tracks: by the slot that a particle had a frame ago, or else by its id.
  struct Index {
    std::vector<std::uint32_t> bySlot;
    std::unordered_map<std::uint32_t, std::uint32_t> byId;
    TrackForm form = TrackForm::Square;
    /// The ribbon of each point of the frame before, by its id.
    std::unordered_map<std::uint32_t, std::uint32_t> ribbons;
    std::uint32_t ribbonCount = 0;
  };

  void addRibbons(std::size_t layer, const ParticleView& view, const sim::QuadShape& shape);
  void addParticle(std::size_t layer, const ParticleView& view, std::uint32_t slot,
                   const sim::QuadShape& shape, std::uint32_t shareKey);
  void setQuad(TrackSample& sample, const ParticleView& view, std::uint32_t slot,
               const sim::QuadShape& shape) const;
  Track& trackOf(std::size_t layer, std::uint32_t slot, std::uint32_t id);
  TrackSample sampleOf(const ParticleView& view, std::uint32_t slot) const;

  Options options_;
  std::vector<std::vector<Track>> layers_;
  std::vector<Index> indexes_;
  std::uint32_t frame_ = 0;
  std::uint64_t samples_ = 0;
};

/// How far a channel may lie from its samples. 2.5 view units are half a pixel of a pane 400 pixels wide.
inline constexpr std::array<double, kChannelCount> kChannelTolerance{2.5, 2.5, 2.5,  1.5, 1.5, 1.5,
                                                                     1.5, 1.5, 0.25, 2.5, 2.5, 0.45};

/// Appends those of one layer's tracks that are in `share`, for web/clip.js. Particles move smoothly, so a
/// few parabolas stand for all the frames of a life.
///
/// The numbers are the count; for each track its birth after the one before, and its length; then channel by
/// channel, for each track the first value, and for each parabola its frames (0 for all that are left), its
/// middle's height over the chord, and its last value.
void appendTracks(Numbers& numbers, std::span<const Track> tracks, TrackForm form, double share);

}  // namespace fx::pages

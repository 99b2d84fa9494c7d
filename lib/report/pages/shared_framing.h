#pragma once

#include <cstdint>
#include <span>

#include "gate/preview.h"
#include "render/camera.h"
#include "render/sight.h"

/// One camera and one moment for both sides of a comparison. With a camera each, an effect that has only
/// grown or moved would look the same.
namespace fx::pages {

/// The frame rate that a comparison counts its frames in: that of the first side that shows something.
double timelineFps(std::span<const gate::Preview> sides);

/// What a first replay of all sides settles, so that they are shown alike.
struct SharedFraming {
  /// Of `kViewUnits` a side. It shows what a player would see: not what has faded, or has left any screen.
  render::Camera camera;
  render::View view = render::View::Front;
  /// The moment of which that camera shows most, in seconds. If a side is still, that of its sample.
  double poster = 0;
  /// Light for what hardly shows on the dark one.
  render::Background background = render::Background::Dark;
  /// For each side, how near its particles come to being seen.
  std::vector<render::Showing> showings;
  /// The most that one side has of live counts, summed over its frames.
  std::uint64_t particleFrames = 0;
};

/// Prefers a poster at or after `from` seconds. A side whose replay fails loses its playback.
SharedFraming frameTogether(std::span<gate::Preview> sides, double from = 0);

/// A sample's dots as a frame of one view.
class SampleFrame {
 public:
  explicit SampleFrame(const measure::DotSample& sample);
  SampleFrame(const SampleFrame&) = delete;
  SampleFrame& operator=(const SampleFrame&) = delete;

  Frame frame() const { return {&view_, 1}; }

 private:
  std::vector<std::uint32_t> ids_;
  std::array<std::vector<float>, kAttributeCount> columns_;
  ParticleView view_;
};

}  // namespace fx::pages

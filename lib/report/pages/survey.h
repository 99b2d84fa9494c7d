#pragma once

#include <cstdint>
#include <span>

#include "render/camera.h"
#include "report/pages/side.h"

namespace fx::pages {

/// What a first replay of all sides settles, so that they are shown alike.
struct Survey {
  render::Framing framing;
  /// The moment that shows most, in seconds. If a side is still, that of its sample.
  double poster = 0;
  /// The most that one side has of live counts, summed over its frames.
  std::uint64_t particleFrames = 0;
};

/// Prefers a poster at or after `from` seconds. A side whose replay fails loses its playback.
Survey surveyOf(std::span<Side> sides, double from = 0);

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

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hash/frame_hash.h"
#include "model/frame.h"
#include "replay/source.h"

namespace fx::replay {

/// What a baseline keeps of a frame. The means are 0 without particles.
struct FrameSummary {
  hash::FrameSums sums;
  std::array<double, 3> position{};
  std::array<double, 4> color{};
};

/// One replay, frame by frame.
struct Trace {
  /// Entry 0 is frame 1.
  std::vector<FrameSummary> frames;
  /// Of the particles' ids in the order in which they are drawn. Empty if the source does not know it.
  std::optional<std::uint64_t> drawOrder;
  /// The names of the emitters that showed a particle, sorted.
  std::vector<std::string> emitters;
  /// `FrameSource::work` at its end.
  std::uint64_t work = 0;
};

enum class TraceDetail : std::uint8_t { SumsOnly, WithMeans };

/// Plays run 0.
Played<Trace> recordTrace(FrameSource& source, const ReplaySettings& settings, TraceDetail detail);

std::uint64_t hashOf(const Trace& trace);

/// The first frame with the most particles; 0 if none has any.
std::uint32_t busiestFrame(const Trace& trace);

/// A particle's attributes, in the order of `Attribute`.
using Dot = std::array<float, kAttributeCount>;

/// Some particles of one frame, for a dot plot.
struct DotSample {
  std::uint32_t frame = 0;
  std::vector<Dot> dots;
};

/// Up to `most` particles of a frame of run 0, spread evenly over their order of birth.
Played<DotSample> sampleDots(FrameSource& source, std::uint32_t frame, std::size_t most);

}  // namespace fx::replay

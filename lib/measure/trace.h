#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "effect/frame.h"
#include "measure/source.h"
#include "sim/hash/frame_hash.h"

/// What is kept of one replay once its frames are gone: enough to say at which frame two replays part, and to
/// plan their statistics. It owns its data, and a baseline stores most of it.
namespace fx::measure {

/// What a baseline keeps of a frame. The means are 0 without particles.
struct FrameSummary {
  hash::FrameSums sums;
  std::array<double, 3> position{};
  std::array<double, 4> color{};
};

/// The first and last frame in which an emitter has particles, and the most that it has.
struct EmitterActivity {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::uint32_t peak = 0;

  void include(const EmitterActivity& other);
};

/// One replay, frame by frame.
struct Trace {
  /// Entry 0 is frame 1.
  std::vector<FrameSummary> frames;
  /// Of the particles' ids in the order in which they are drawn. Empty if the source does not know it.
  std::optional<std::uint64_t> drawOrder;
  /// The emitters that showed a particle, by name.
  std::map<std::string, EmitterActivity, std::less<>> emitters;
  /// `FrameSource::work` at its end.
  std::uint64_t work = 0;
};

/// `SumsOnly` leaves out the means and the emitters.
enum class TraceDetail : std::uint8_t { SumsOnly, Full };

/// Plays run 0.
OrFinding<Trace> recordTrace(FrameSource& source, const ReplaySettings& settings, TraceDetail detail);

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
OrFinding<DotSample> sampleDots(FrameSource& source, std::uint32_t frame, std::size_t most);

}  // namespace fx::measure

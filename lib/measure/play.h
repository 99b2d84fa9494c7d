#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "effect/effect.h"
#include "measure/source.h"
#include "sim/hash/frame_hash.h"

/// The plain ways to play a `FrameSource`, on which the other measures are built. Each restarts the source
/// that it is lent, so the order of the measures does not matter.
namespace fx::measure {

/// Sees each frame of a replay, numbered from 1.
using FrameVisitor = std::function<void(std::uint32_t number, Frame frame, const hash::FrameDigest& digest)>;

/// Plays run 0 and returns its replay hash. An infinite or NaN value ends it with `value-non-finite`. Nothing
/// is allocated from frame to frame.
OrFinding<std::uint64_t> hashReplay(FrameSource& source, const ReplaySettings& settings,
                                    const FrameVisitor& visit = {});

/// The same for an effect. `path` is what a finding names.
OrFinding<std::uint64_t> hashEffect(const std::string& path, const Effect& effect,
                                    const ReplaySettings& settings);

/// Restarts a run and plays it up to frame `number`. Frame 0 is empty.
OrFinding<Frame> playTo(FrameSource& source, std::uint32_t run, std::uint32_t number);

/// Whether the replays of two sources part in their first few frames, which is cheap to know of any effect.
bool startsDiffer(FrameSource& one, FrameSource& other, const ReplaySettings& settings);

/// The finding for a frame that holds an infinite or NaN value.
Finding nonFiniteFinding(const std::string& path, std::uint32_t number, Frame frame);

/// Shows as much of a source as its counterpart in a comparison can: what is `hidden` reads as it does in a
/// dump without those columns, and only every `step`th frame is shown. The source must outlive it.
class ReducedSource final : public FrameSource {
 public:
  ReducedSource(FrameSource& source, const Unknowns& hidden, std::uint32_t step)
      : FrameSource(source.path()), source_(source), hidden_(hidden), step_(step) {}

  void restart(std::uint32_t run) override { source_.restart(run); }
  OrFinding<Frame> next() override { return ahead(1); }
  OrFinding<Frame> ahead(std::uint32_t frames) override;
  std::uint32_t runs() const override { return source_.runs(); }
  std::uint64_t work() const override { return source_.work(); }
  std::optional<Finding> refusalOf(std::span<const Runs> planned) override;
  Unknowns unknowns() const override { return hidden_; }
  std::optional<DrawOrder> drawOrder(std::size_t view) const override { return source_.drawOrder(view); }

 private:
  Frame reduced(Frame frame);

  FrameSource& source_;
  Unknowns hidden_;
  std::uint32_t step_;
  std::vector<ParticleView> views_;
  std::vector<std::uint32_t> zeros_;
};

}  // namespace fx::measure

#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "effect/effect.h"
#include "measure/source.h"
#include "sim/hash/frame_hash.h"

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

/// The finding for a frame that holds an infinite or NaN value.
Finding nonFiniteFinding(const std::string& path, std::uint32_t number, Frame frame);

}  // namespace fx::measure

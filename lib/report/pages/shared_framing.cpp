#include "report/pages/shared_framing.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "render/particle_footage.h"

namespace fx::pages {
namespace {

/// Whether a frame is late enough, then how much it shows.
using PosterRank = std::pair<bool, double>;

bool addPlayback(const measure::Playback& playback, double from, SharedFraming& shared, PosterRank& best) {
  // The poster is chosen among so many frames.
  constexpr std::uint32_t kCandidates = 48;
  const std::uint32_t stride = playback.settings.frames / kCandidates + 1;
  std::uint64_t particleFrames = 0;
  playback.source->restart(0);
  for (std::uint32_t number = 1; number <= playback.settings.frames; ++number) {
    const OrFinding<Frame> frame = playback.source->next();
    if (!frame) return false;
    const std::uint64_t count = liveCount(*frame);
    // A short flash may fall between the candidates, so the first frames that have particles are candidates
    // too.
    const bool isCandidate = count > 0 && (number % stride == 0 || best.second <= 0);
    particleFrames += count;
    if (!isCandidate) continue;
    shared.framing.add(*frame);
    const double seconds = static_cast<double>(number) / playback.settings.fps;
    if (const PosterRank rank{seconds >= from, render::interestOf(*frame)}; rank >= best) {
      best = rank;
      shared.poster = seconds;
    }
  }
  shared.particleFrames = std::max(shared.particleFrames, particleFrames);
  return true;
}

}  // namespace

std::array<gate::Preview, 2> previewsOf(const gate::DiffResult& result) {
  const gate::Comparison& comparison = result.comparison;
  const auto preview = [&](const std::optional<gate::Asset>& asset, const std::optional<gate::Asset>& other) {
    gate::Preview shown = asset ? asset->kind->preview(*asset, other ? &*other : nullptr) : gate::Preview();
    // The comparison may have gone past the usual replay to find its first difference.
    if (shown.playback && comparison.frameStep == 1 &&
        comparison.firstFrame > shown.playback->settings.frames) {
      std::uint32_t& frames = shown.playback->settings.frames;
      frames = std::max(frames, static_cast<std::uint32_t>(comparison.after.size()));
    }
    return shown;
  };
  return {preview(result.assets[0], result.assets[1]), preview(result.assets[1], result.assets[0])};
}

double timelineFps(std::span<const gate::Preview> sides) {
  return (sides.front().seconds() > 0 ? sides.front() : sides.back()).fps();
}

SharedFraming frameTogether(std::span<gate::Preview> sides, double from) {
  SharedFraming shared;
  PosterRank best{};
  for (gate::Preview& side : sides) {
    if (side.playback && !addPlayback(*side.playback, from, shared, best)) side.playback.reset();
  }
  for (const gate::Preview& side : sides) {
    if (!side.still) continue;
    for (const measure::Dot& dot : side.still->sample.dots) shared.framing.include({dot[0], dot[1], dot[2]});
    shared.framing.add(SampleFrame(side.still->sample).frame());
    shared.poster = static_cast<double>(side.still->sample.frame) / side.still->fps;
  }
  return shared;
}

/// The columns have `kLanes` to spare, because readers of a view load whole vectors.
SampleFrame::SampleFrame(const measure::DotSample& sample) : ids_(sample.dots.size() + kLanes) {
  std::iota(ids_.begin(), ids_.end(), 0U);
  view_.count = static_cast<std::uint32_t>(sample.dots.size());
  view_.ids = ids_.data();
  for (std::size_t i = 0; i < kAttributeCount; ++i) {
    for (const measure::Dot& dot : sample.dots) columns_[i].push_back(dot[i]);
    columns_[i].resize(ids_.size());
    view_.columns[i] = Column::varying(columns_[i].data());
  }
}

}  // namespace fx::pages

#include "report/pages/shared_framing.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "render/sight.h"
#include "report/pages/tracks.h"

namespace fx::pages {
namespace {

/// Whether a frame shows anything, whether it is late enough, and how much it shows.
using PosterRank = std::tuple<bool, bool, double>;

bool addPlayback(const gate::Preview& side, SharedFraming& shared) {
  // The camera is placed by so many frames.
  constexpr std::uint32_t kSampledFrames = 48;
  const measure::Playback& playback = *side.playback;
  if (playback.source->refusalOfRuns(1, playback.settings.frames)) return false;
  const std::uint32_t stride = playback.settings.frames / kSampledFrames + 1;
  std::uint64_t particleFrames = 0;
  playback.source->restart(0);
  for (std::uint32_t number = 1; number <= playback.settings.frames; ++number) {
    const OrFinding<Frame> frame = playback.source->next();
    if (!frame) return false;
    particleFrames += liveCount(*frame);
    // A short flash may fall between those frames.
    if (number % stride == 0 || shared.framing.empty()) shared.framing.add(*frame);
  }
  shared.particleFrames = std::max(shared.particleFrames, particleFrames);
  return true;
}

/// A lone effect may be shown from closer. Of two, nothing is left out, since a difference could lie there.
render::Camera replayCamera(const render::Framing& framing, std::size_t sides) {
  if (sides > 1) return framing.camera(kViewUnits, kViewUnits);
  constexpr std::uint32_t kUnitsPerPixel = 8;
  render::Camera camera = framing.closeUp(kViewUnits / kUnitsPerPixel, kViewUnits / kUnitsPerPixel);
  camera.width = camera.height = kViewUnits;
  camera.zoom *= kUnitsPerPixel;
  return camera;
}

void offerPosters(const gate::Preview& side, double from, SharedFraming& shared, PosterRank& best) {
  const measure::Playback& playback = *side.playback;
  render::Sight sight(side.materials, render::Background::Dark);
  sight.camera = shared.camera;
  // A dump may not know the colours.
  sight.overdraw = playback.source->unknowns().attributes.any();
  playback.source->restart(0);
  for (std::uint32_t number = 1; number <= playback.settings.frames; ++number) {
    const OrFinding<Frame> frame = playback.source->next();
    if (!frame) return;
    if (liveCount(*frame) == 0) continue;
    const double seconds = static_cast<double>(number) / playback.settings.fps;
    const double interest = sight.survey(*frame).interest;
    if (const PosterRank rank{interest > 0, seconds >= from, interest}; rank >= best) {
      best = rank;
      shared.poster = seconds;
    }
  }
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
  for (gate::Preview& side : sides) {
    if (side.playback && !addPlayback(side, shared)) side.playback.reset();
  }
  for (const gate::Preview& side : sides) {
    if (!side.still) continue;
    for (const measure::Dot& dot : side.still->sample.dots) shared.framing.include({dot[0], dot[1], dot[2]});
    shared.framing.add(SampleFrame(side.still->sample).frame());
  }
  shared.camera = replayCamera(shared.framing, sides.size());
  PosterRank best{};
  for (const gate::Preview& side : sides) {
    if (side.playback) offerPosters(side, from, shared, best);
  }
  for (const gate::Preview& side : sides) {
    if (side.still) shared.poster = static_cast<double>(side.still->sample.frame) / side.still->fps;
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

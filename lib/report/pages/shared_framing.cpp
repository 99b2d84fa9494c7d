#include "report/pages/shared_framing.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "measure/play.h"
#include "render/picture_difference.h"
#include "render/renderer.h"
#include "report/pages/tracks.h"

namespace fx::pages {
namespace {

/// Whether a frame shows anything, whether it is late enough, and how much it shows.
using PosterRank = std::tuple<bool, bool, double>;

/// On its grey, both added light and dark smoke show.
render::Sight sightOf(const gate::Preview& side, const measure::Playback& playback) {
  render::Sight sight(side.materials, render::Background::Checked);
  // A dump may not know the colours.
  sight.overdraw = playback.source->unknowns().attributes.any();
  return sight;
}

/// As far from the emitter as a game's screen reaches, and so fine that no particle is a speck.
constexpr render::Camera kReachOfAScreen{.width = 2'000'000, .height = 2'000'000, .zoom = 1000};

/// From what a player would see, down to whatever there is.
struct Framings {
  render::Framing onScreen;
  render::Framing seen;
  render::Framing all;

  render::Framing& best() { return !onScreen.empty() ? onScreen : (!seen.empty() ? seen : all); }
};

bool addPlayback(const gate::Preview& side, const measure::Playback& playback, Framings& framings,
                 SharedFraming& shared) {
  // The camera is placed by so many frames.
  constexpr std::uint32_t kSampledFrames = 48;
  if (playback.source->refusalOfRuns(1, playback.settings.frames)) return false;
  const std::uint32_t stride = playback.settings.frames / kSampledFrames + 1;
  const render::Sight anywhere = sightOf(side, playback);
  render::Sight onScreen = anywhere;
  onScreen.camera = kReachOfAScreen;
  std::uint64_t particleFrames = 0;
  playback.source->restart(0);
  for (std::uint32_t number = 1; number <= playback.settings.frames; ++number) {
    const OrFinding<Frame> frame = playback.source->next();
    if (!frame) return false;
    const bool isFirst = particleFrames == 0;
    particleFrames += liveCount(*frame);
    // A short flash may fall between those frames.
    if (number % stride != 0 && !isFirst && !framings.seen.empty()) continue;
    framings.onScreen.add(*frame, &onScreen);
    framings.seen.add(*frame, &anywhere);
    if (framings.seen.empty()) framings.all.add(*frame, side.materials);
  }
  shared.particleFrames = std::max(shared.particleFrames, particleFrames);
  return true;
}

render::Camera resized(render::Camera camera, std::uint32_t side) {
  camera.zoom *= static_cast<float>(side) / static_cast<float>(camera.width);
  camera.width = camera.height = side;
  return camera;
}

/// Returns how near the side comes to showing anything.
render::Showing offerPosters(const gate::Preview& side, const measure::Playback& playback, double from,
                             SharedFraming& shared, PosterRank& best) {
  render::Sight sight = sightOf(side, playback);
  sight.camera = shared.camera;
  render::Showing nearest = render::Showing::Absent;
  playback.source->restart(0);
  for (std::uint32_t number = 1; number <= playback.settings.frames; ++number) {
    const OrFinding<Frame> frame = playback.source->next();
    if (!frame) break;
    if (liveCount(*frame) == 0) continue;
    const double seconds = static_cast<double>(number) / playback.settings.fps;
    const render::Sight::Survey survey = sight.survey(*frame);
    nearest = std::max(nearest, survey.best);
    if (const PosterRank rank{survey.interest > 0, seconds >= from, survey.interest}; rank >= best) {
      best = rank;
      shared.poster = seconds;
    }
  }
  return nearest;
}

/// How much the poster changes the dark background, and the light one.
void addInk(const gate::Preview& side, const measure::Playback& playback, const SharedFraming& shared,
            std::array<double, 2>& ink) {
  constexpr std::uint32_t kSide = 64;
  constexpr std::uint64_t kMostFill = 20'000'000;
  const render::Camera camera = resized(shared.camera, kSide);
  const auto last = static_cast<std::uint32_t>(std::lround(shared.poster * playback.settings.fps));
  const OrFinding<Frame> frame = measure::playTo(*playback.source, 0, last);
  if (!frame || render::fillOf(*frame, side.materials, camera) > kMostFill) return;
  render::Renderer renderer;
  for (const render::Background background : {render::Background::Dark, render::Background::Light}) {
    const image::Image blank = render::backgroundPicture(kSide, kSide, background);
    image::Image picture = blank;
    renderer.draw(picture, *frame, side.materials, camera);
    ink[static_cast<std::size_t>(background)] += render::distanceBetween(picture, blank);
  }
}

}  // namespace

double timelineFps(std::span<const gate::Preview> sides) {
  return (sides.front().seconds() > 0 ? sides.front() : sides.back()).fps();
}

SharedFraming frameTogether(std::span<gate::Preview> sides, double from) {
  // Particles that would be specks in a picture of this size draw the camera nearer.
  constexpr std::uint32_t kJudgedSide = 256;
  SharedFraming shared;
  Framings framings;
  for (gate::Preview& side : sides) {
    if (side.playback && !addPlayback(side, *side.playback, framings, shared)) side.playback.reset();
  }
  render::Framing& framing = framings.best();
  for (const gate::Preview& side : sides) {
    if (!side.still) continue;
    for (const measure::Dot& dot : side.still->sample.dots) framing.include({dot[0], dot[1], dot[2]});
    framing.add(SampleFrame(side.still->sample).frame());
  }
  shared.view = framing.bestView();
  shared.camera = resized(framing.closeUp(kJudgedSide, kJudgedSide), kViewUnits);
  PosterRank best{};
  for (const gate::Preview& side : sides) {
    shared.showings.push_back(side.playback ? offerPosters(side, *side.playback, from, shared, best)
                                            : render::Showing::Seen);
  }
  std::array<double, 2> ink{};
  for (const gate::Preview& side : sides) {
    if (side.playback) addInk(side, *side.playback, shared, ink);
  }
  if (ink[1] > 4 * ink[0]) shared.background = render::Background::Light;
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

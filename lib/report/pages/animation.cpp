// A small GIF of a difference, for a comment on a pull request.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "image/gif.h"
#include "render/particle_footage.h"
#include "report/pages/pages.h"
#include "report/pages/shared_framing.h"
#include "report/pages/tracks.h"

namespace fx::pages {
namespace {

constexpr std::uint32_t kTileSide = 176;
/// A GIF counts its delays in hundredths of a second.
constexpr std::uint32_t kPicturesPerSecond = 20;
/// A longer replay is played faster.
constexpr double kMostSeconds = 5;
/// GitHub's proxy for images refuses more than 5 MiB, and a comment has many.
constexpr std::size_t kMostGifBytes = 1 << 20;

/// One side, as pictures at any moment.
struct Reel {
  std::string title;
  render::Footage footage;
  /// Empty if every frame has a picture.
  std::vector<std::uint32_t> pictureFrames;
  std::uint32_t drawn = 0;
  image::Image picture;

  /// Moments must rise. False if it cannot be drawn.
  bool moveTo(double seconds) {
    auto frame = static_cast<std::uint32_t>(std::max(1L, std::lround(seconds * footage.timeline.fps)));
    if (!pictureFrames.empty())
      frame = std::max(std::ranges::upper_bound(pictureFrames, frame), pictureFrames.begin() + 1)[-1];
    if (std::exchange(drawn, frame) == frame) return true;
    OrFinding<image::Image> next = footage.picture(frame);
    if (next) picture = image::thumbnailOf(*next, 3 * kTileSide / 2);
    return static_cast<bool>(next);
  }
};

std::optional<Reel> reelOf(gate::Preview& side, std::string title, const render::PictureOptions& options) {
  if (side.illustration && side.hasPictures())
    return Reel{std::move(title), std::move(side.illustration->footage),
                std::move(side.illustration->pictureFrames)};
  if (!side.playback) return std::nullopt;
  if (side.lacksTexture) title += " (no texture)";
  OrFindings<render::Footage> footage =
      render::particleFootage(*std::move(side.playback), std::move(side.materials), options);
  return footage ? std::optional(Reel{std::move(title), *std::move(footage)}) : std::nullopt;
}

render::PictureOptions optionsFor(const SharedFraming& shared) {
  const render::Camera& camera = shared.camera;
  return {.width = kTileSide,
          .height = kTileSide,
          .background = shared.background,
          .view = shared.view,
          .zoom = camera.zoom * kTileSide / kViewUnits,
          .center = camera.center};
}

}  // namespace

std::string animationOf(const gate::DiffResult& result) {
  // Costly effects would take minutes at the usual pace.
  constexpr double kAffordableFill = 3e8;
  std::array<gate::Preview, 2> sides = result.previews();
  const double seconds = std::max(sides[0].seconds(), sides[1].seconds());
  for (gate::Preview& side : sides) {
    if (side.hasPictures()) side.playback.reset();
  }
  const double firstDifference = result.comparison.firstFrame.value_or(0) / timelineFps(sides);
  const SharedFraming shared = frameTogether(sides, firstDifference);
  render::PictureOptions options = optionsFor(shared);
  std::vector<Reel> reels;
  double last = 0;
  double fill = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    std::optional<Reel> reel = reelOf(sides[i], i == 0 ? "before" : "after", options);
    if (!reel) continue;
    const render::Timeline& timeline = reel->footage.timeline;
    last = std::max(last, static_cast<double>(timeline.shown.empty() || !reel->pictureFrames.empty()
                                                  ? timeline.frames
                                                  : timeline.shown.back()) /
                              timeline.fps);
    fill += timeline.fill;
    reels.push_back(*std::move(reel));
  }
  if (reels.empty()) return {};

  // A moment's rest shows where a burst starts again.
  last = std::min(seconds, last + 0.25);
  const double pace = std::ceil(last / kMostSeconds);
  const auto count = static_cast<std::size_t>(std::max(1.0, std::ceil(last / pace * kPicturesPerSecond)));
  const auto skipped =
      static_cast<std::size_t>(std::min(fill * static_cast<double>(count) / kAffordableFill, 20.0));
  std::vector<std::string> pictures;
  std::size_t bytes = 0;
  image::Image sheet;
  bool differs = reels.size() == 1;
  for (std::size_t i = 0; i < count; i += skipped + 1) {
    const double moment = std::min(last, static_cast<double>(i + 1) * pace / kPicturesPerSecond);
    std::vector<render::SheetTile> tiles;
    for (Reel& reel : reels) {
      if (!reel.moveTo(moment)) return {};
      options.width = std::max(options.width, reel.picture.width);
      options.height = tiles.empty() ? reel.picture.height : std::max(options.height, reel.picture.height);
      tiles.push_back({reel.picture, reel.title});
    }
    differs |= tiles.front().picture != tiles.back().picture;
    tiles.back().detail =
        pace > 1 ? fmt::format("{:.1f} s, {}x", moment, pace) : fmt::format("{:.1f} s", moment);
    sheet = render::sheetOf(tiles, options);
    bytes += pictures.emplace_back(image::packGifPicture(sheet)).size();
  }
  // A scene's fire grid, for one, does not show its textures.
  if (!differs) return {};
  // Where animations do not play by themselves, the first picture is all that shows.
  const double poster = shared.poster > 0 ? shared.poster : std::max(firstDifference, last / 3);
  const auto first = static_cast<std::ptrdiff_t>(std::clamp(poster / last, 0.0, 1.0) *
                                                 static_cast<double>(pictures.size() - 1));
  std::rotate(pictures.begin(), pictures.begin() + first, pictures.end());
  const std::size_t step = bytes / kMostGifBytes + 1;
  std::vector<std::string> kept;
  for (std::size_t i = 0; i < pictures.size(); i += step) kept.push_back(std::move(pictures[i]));
  return image::encodeGif(sheet.width, sheet.height, kept,
                          {static_cast<std::uint16_t>(step * (skipped + 1)), kPicturesPerSecond});
}

}  // namespace fx::pages

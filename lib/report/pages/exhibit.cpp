#include "report/pages/exhibit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/pages/clips.h"
#include "report/pages/pictures.h"
#include "report/pages/recorder.h"
#include "report/pages/series.h"

namespace fx::pages {
namespace {

Value seriesOf(const Side& side, Blobs& blobs) {
  if (side.illustration) return seriesInfo(side.illustration->series, side.fps(), blobs);
  if (side.playback) {
    const auto trace =
        recordTrace(*side.playback->source, side.playback->settings, measure::TraceDetail::Full);
    return trace ? seriesInfo(particleSeries(trace->frames), side.fps(), blobs) : Value();
  }
  return side.still ? seriesInfo(particleSeries(side.still->frames), side.fps(), blobs) : Value();
}

std::string noteOn(const Side& side, double share) {
  if (side.hasPictures()) return {};
  if (side.still) return fmt::format("the baseline's sample of frame {}", side.still->sample.frame);
  if (!side.playback) return "no picture";
  std::string note = side.lacksTexture ? "a dot in place of the texture" : "";
  if (share < 1)
    note += fmt::format("{}{:.2g}% of the particles", note.empty() ? "" : "; ", std::min(100 * share, 99.0));
  return note;
}

/// A lone effect may be shown from closer. Of two, nothing is left out, since a difference could lie there.
render::Camera exhibitCamera(const render::Framing& framing, std::size_t sides) {
  if (sides > 1) return framing.camera(kViewUnits, kViewUnits);
  constexpr std::uint32_t kUnitsPerPixel = 8;
  render::Camera camera = framing.closeUp(kViewUnits / kUnitsPerPixel, kViewUnits / kUnitsPerPixel);
  camera.width = camera.height = kViewUnits;
  camera.zoom *= kUnitsPerPixel;
  return camera;
}

/// A scene, which has series, takes a while to show a difference. A shader's may be over in a moment.
std::int64_t posterPicture(std::span<const Side> sides, std::uint32_t firstFrame, std::int64_t frames) {
  const auto hasSeries = [](const Side& side) {
    return side.illustration && !side.illustration->series.empty();
  };
  if (firstFrame != 0 && std::ranges::none_of(sides, hasSeries)) return firstFrame;
  return std::max<std::int64_t>(firstFrame, frames / 3);
}

Value viewOf(const render::Camera& camera) {
  Value view = Value::object();
  view.add("x", Value::real(camera.center[0]));
  view.add("y", Value::real(camera.center[1]));
  view.add("side", Value::real(static_cast<float>(kViewUnits) / camera.zoom));
  return view;
}

}  // namespace

std::size_t roomForEach(std::size_t sides) {
  // Most effects need far less than their share, so a page stays well below the sum of the shares.
  constexpr std::size_t kPageRoom = std::size_t{32} << 20;
  return std::clamp<std::size_t>(kPageRoom / std::max<std::size_t>(sides, 1), 4 << 10, 1 << 20);
}

Value exhibitOf(std::span<Side> sides, std::uint32_t firstFrame, std::size_t room, Blobs& blobs) {
  const bool illustrated = std::ranges::any_of(sides, &Side::hasPictures);
  for (Side& side : sides) {
    if (illustrated) side.playback.reset();
  }
  const double fps = timelineFps(sides);
  const Survey survey = surveyOf(sides, firstFrame / fps);
  const double seconds = std::max(sides.front().seconds(), sides.back().seconds());
  if (seconds == 0) return {};
  const render::Camera camera = exhibitCamera(survey.framing, sides.size());
  Clips clips = clipsOf(sides, survey, camera, room, blobs);
  std::vector<Value> pictures = picturesOf(sides, room, blobs);

  const std::int64_t frames = std::max<std::int64_t>(std::llround(seconds * fps), 1);
  const std::int64_t poster =
      illustrated ? posterPicture(sides, firstFrame, frames) : std::llround(survey.poster * fps);
  Value exhibit = Value::object();
  exhibit.add("frames", Value::integer(frames));
  exhibit.add("fps", Value::real(fps));
  exhibit.add("poster", Value::integer(std::clamp<std::int64_t>(poster, 1, frames)));
  exhibit.add("view", viewOf(camera));
  Value& infos = exhibit.add("sides", Value::array());
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Side& side = sides[i];
    Value& info = infos.add(Value::object());
    info.add("fps", Value::real(side.fps()));
    info.add("note", Value::string(noteOn(side, clips.share)));
    info.add("clip", std::move(clips.infos[i]));
    info.add("pictures", std::move(pictures[i]));
    info.add("series", seriesOf(side, blobs));
  }
  return exhibit;
}

}  // namespace fx::pages

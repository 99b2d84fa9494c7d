#include "report/pages/page_replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "image/png.h"
#include "measure/trace.h"
#include "report/pages/clips.h"
#include "report/pages/tracks.h"

namespace fx::pages {
namespace {

constexpr std::size_t kMostPictures = 240;

std::vector<std::uint32_t> framesOfAny(std::span<const gate::Preview> sides) {
  std::vector<std::uint32_t> frames;
  for (const gate::Preview& side : sides) {
    if (!side.illustration) continue;
    frames.insert(frames.end(), side.illustration->pictureFrames.begin(),
                  side.illustration->pictureFrames.end());
  }
  std::sort(frames.begin(), frames.end());
  frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
  return frames;
}

struct PictureList {
  Value pictures = Value::array();
  std::uint32_t lastDrawn = 0;

  /// Adds the picture that shows at `frame`, unless it is there already. Returns the bytes added.
  std::size_t addAt(const gate::Illustration& illustration, std::uint32_t frame, Blobs& blobs) {
    const std::vector<std::uint32_t>& frames = illustration.pictureFrames;
    const auto later = std::upper_bound(frames.begin(), frames.end(), frame);
    if (later == frames.begin() || later[-1] == lastDrawn) return 0;
    lastDrawn = later[-1];
    const OrFinding<image::Image> drawn = illustration.footage.picture(lastDrawn);
    if (!drawn) return 0;
    const std::string png = image::encodePng(*drawn);
    Value& picture = pictures.add(Value::object());
    picture.add("frame", Value::integer(frame));
    picture.add("blob", Value::string(blobs.add(png)));
    return png.size();
  }
};

/// For each side, the `pictures` of web/types.d.ts: as many as fit in about `room` bytes, spread evenly. All
/// sides leave out the same frames, so that a page never takes the difference of two moments.
std::vector<Value> picturesOf(std::span<const gate::Preview> sides, std::size_t room, Blobs& blobs) {
  const std::vector<std::uint32_t> frames = framesOfAny(sides);
  std::vector<PictureList> lists(sides.size());
  for (std::size_t i = 0, taken = 1; i < frames.size(); ++taken) {
    std::size_t largest = 1;
    for (std::size_t s = 0; s < sides.size(); ++s) {
      if (const auto& illustration = sides[s].illustration) {
        largest = std::max(largest, lists[s].addAt(*illustration, frames[i], blobs));
      }
    }
    // Each picture's size tells how many more there is room for. The last frame is always among them.
    room -= std::min(room, largest);
    const std::size_t more = std::max<std::size_t>(std::min(room / largest, kMostPictures - taken), 1);
    i += std::max<std::size_t>((frames.size() - 1 - i + more - 1) / more, 1);
  }
  std::vector<Value> pictures;
  pictures.reserve(lists.size());
  for (PictureList& list : lists) pictures.push_back(std::move(list.pictures));
  return pictures;
}

/// Of one line of a chart. A longer series keeps every few values.
constexpr std::size_t kMostPoints = 1800;

/// A power of ten that keeps three digits of the largest value, and all digits of a count.
double unitOf(std::span<const double> values) {
  double largest = 0;
  bool whole = true;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    largest = std::max(largest, std::abs(value));
    whole = whole && value == std::floor(value);
  }
  if (whole && largest < 1e8) return 1;
  double unit = 1e-6;
  while (largest > 2000 * unit) unit *= 10;
  return unit;
}

/// Each rise is from the rounded level before it, so that rounding errors do not add up along the line.
void appendPoints(Numbers& numbers, std::span<const double> values, std::size_t step, double unit) {
  numbers.add(static_cast<std::int32_t>((values.size() + step - 1) / step));
  std::int32_t level = 0;
  for (std::size_t i = 0; i < values.size(); i += step) {
    if (!std::isfinite(values[i])) {
      numbers.add(1);
      continue;
    }
    const std::int32_t rise = wholeNumber(values[i] / unit) - level;
    numbers.add(rise > 0 ? rise + 1 : rise);
    level += rise;
  }
}

/// Count, mean position and mean colour. A mean is NaN while there are no particles; z is left out if it
/// stays 0.
std::vector<gate::Series> particleSeries(std::span<const measure::FrameSummary> frames) {
  std::vector<gate::Series> series{{"Particles"}, {"Mean x"}, {"Mean y"}, {"Mean z"},
                                   {"Red"},       {"Green"},  {"Blue"},   {"Alpha"}};
  bool hasDepth = false;
  for (const measure::FrameSummary& frame : frames) {
    auto next = series.begin();
    (next++)->values.push_back(frame.sums.count);
    const auto add = [&](double mean) { (next++)->values.push_back(frame.sums.count > 0 ? mean : NAN); };
    std::ranges::for_each(frame.position, add);
    std::ranges::for_each(frame.color, add);
    hasDepth = hasDepth || frame.position[2] != 0;
  }
  if (!hasDepth) series.erase(series.begin() + 3);
  return series;
}

/// The `SeriesInfo` of web/types.d.ts, for series that have `fps` values a second. Each is its length, then a
/// code for each value: 1 for none, or else its rise in units, with 1 added to one above 0.
Value seriesInfo(std::span<const gate::Series> series, double fps, Blobs& blobs) {
  std::size_t step = 1;
  for (const gate::Series& one : series)
    step = std::max(step, (one.values.size() + kMostPoints - 1) / kMostPoints);
  Numbers numbers;
  Value info = Value::object();
  Value& lines = info.add("lines", Value::array());
  for (const gate::Series& one : series) {
    const double unit = unitOf(one.values);
    appendPoints(numbers, one.values, step, unit);
    Value& line = lines.add(Value::object());
    line.add("name", Value::string(one.name));
    line.add("unit", Value::real(static_cast<float>(std::min(unit, 1e30))));
  }
  info.add("blob", Value::string(blobs.add(numbers.packed())));
  info.add("fps", Value::real(fps));
  info.add("step", Value::integer(static_cast<std::int64_t>(step)));
  return info;
}

Value seriesOf(const gate::Preview& side, Blobs& blobs) {
  if (side.illustration) return seriesInfo(side.illustration->series, side.fps(), blobs);
  if (side.playback) {
    const auto trace =
        recordTrace(*side.playback->source, side.playback->settings, measure::TraceDetail::Full);
    return trace ? seriesInfo(particleSeries(trace->frames), side.fps(), blobs) : Value();
  }
  return side.still ? seriesInfo(particleSeries(side.still->frames), side.fps(), blobs) : Value();
}

std::string noteOn(const gate::Preview& side, double share) {
  if (side.hasPictures()) return {};
  if (side.still) return fmt::format("the baseline's sample of frame {}", side.still->sample.frame);
  if (!side.playback) return "no picture";
  std::string note = side.lacksTexture ? "a dot in place of the texture" : "";
  if (share < 1)
    note += fmt::format("{}{:.2g}% of the particles", note.empty() ? "" : "; ", std::min(100 * share, 99.0));
  return note;
}

std::string_view whyBlank(render::Showing nearest) {
  constexpr Names<render::Showing, 9> kReasons{{"no particle is born", "its particles have no size",
                                                "its particles are transparent", "it adds only black", "",
                                                "its particles are out of view", "", "", ""}};
  return kReasons.of(nearest);
}

/// A scene, which has series, takes a while to show a difference. A shader's may be over in a moment.
std::int64_t posterPicture(std::span<const gate::Preview> sides, std::uint32_t firstFrame,
                           std::int64_t frames) {
  const auto hasSeries = [](const gate::Preview& side) {
    return side.illustration && !side.illustration->series.empty();
  };
  if (firstFrame != 0 && std::ranges::none_of(sides, hasSeries)) return firstFrame;
  const auto& last = sides.back().illustration;
  if (firstFrame == 0 && last && !last->footage.timeline.shown.empty())
    return last->footage.timeline.highlight;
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

Value pageReplayOf(std::span<gate::Preview> sides, std::uint32_t firstFrame, std::size_t room, Blobs& blobs) {
  // A kind's own pictures take the place of particles on every side, so that the panes show like with like.
  const bool illustrated = std::ranges::any_of(sides, &gate::Preview::hasPictures);
  for (gate::Preview& side : sides) {
    if (illustrated) side.playback.reset();
  }
  const double fps = timelineFps(sides);
  const SharedFraming shared = frameTogether(sides, firstFrame / fps);
  const double seconds = std::max(sides.front().seconds(), sides.back().seconds());
  if (seconds == 0) return {};
  const render::Camera& camera = shared.camera;
  Clips clips = clipsOf(sides, shared, camera, room, blobs);
  std::vector<Value> pictures = picturesOf(sides, room, blobs);

  const std::int64_t frames = std::max<std::int64_t>(std::llround(seconds * fps), 1);
  const std::int64_t poster =
      illustrated ? posterPicture(sides, firstFrame, frames) : std::llround(shared.poster * fps);
  Value replay = Value::object();
  replay.add("frames", Value::integer(frames));
  replay.add("fps", Value::real(fps));
  replay.add("poster", Value::integer(std::clamp<std::int64_t>(poster, 1, frames)));
  replay.add("background", Value::string(shared.background == render::Background::Light ? "Light" : "Dark"));
  replay.add("view", viewOf(camera));
  Value& infos = replay.add("sides", Value::array());
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const gate::Preview& side = sides[i];
    Value& info = infos.add(Value::object());
    info.add("fps", Value::real(side.fps()));
    info.add("note", Value::string(noteOn(side, clips.share)));
    info.add("blank", Value::string(illustrated ? "" : whyBlank(shared.showings[i])));
    info.add("frames", Value::integer(std::llround(side.seconds() * fps)));
    info.add("clip", std::move(clips.infos[i]));
    info.add("pictures", std::move(pictures[i]));
    info.add("series", seriesOf(side, blobs));
  }
  return replay;
}

}  // namespace fx::pages

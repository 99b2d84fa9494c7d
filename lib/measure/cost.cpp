#include "measure/cost.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <tuple>
#include <vector>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "measure/effect_source.h"
#include "measure/forecast.h"
#include "measure/play.h"
#include "sim/trig.h"

namespace fx::measure {
namespace {

/// Emitters that follow one another with equal keys need no change of GPU state between them.
std::uint64_t drawCallKeyOf(const Look& look, const image::Texture& texture) {
  // Frames of one sprite sheet are one texture to the GPU.
  std::string_view name;
  if (texture.source == image::Texture::Source::SheetFrame) name = texture.path;
  if (!texture.image) name = look.texture.name;
  return fingerprint(fmt::format("{} {} {} {} {}", look.blend.source, look.blend.destination,
                                 look.softParticle, name.empty() ? texture.fingerprint : 0, name));
}

void widen(std::optional<BoundingBox>& bounds, const BoundingBox& more) {
  if (!bounds) bounds = more;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    bounds->min[axis] = std::min(bounds->min[axis], more.min[axis]);
    bounds->max[axis] = std::max(bounds->max[axis], more.max[axis]);
  }
}

void keepWorst(Cost& worst, const Cost& run) {
  if (run.peakCount > worst.peakCount) {
    worst.peakCount = run.peakCount;
    worst.peakFrame = run.peakFrame;
  }
  if (run.coveredArea > worst.coveredArea) {
    worst.coveredArea = run.coveredArea;
    worst.coveredFrame = run.coveredFrame;
  }
  if (run.bounds) widen(worst.bounds, *run.bounds);
  worst.drawCalls = std::max(worst.drawCalls, run.drawCalls);
}

std::uint32_t withHeadroom(std::uint64_t peak) {
  return static_cast<std::uint32_t>(std::clamp<std::uint64_t>((peak * 13 + 9) / 10, 1, limits::kParticles));
}

OrFinding<Cost> measureRuns(FrameSource& source, const CostMeter& fresh, const ReplaySettings& settings,
                            std::uint32_t runs, const std::function<void()>& afterRun) {
  if (auto refusal = source.refusalOfRuns(runs, settings.frames)) return *std::move(refusal);
  Cost worst = fresh.cost();
  std::uint32_t widestRun = 0;
  for (std::uint32_t run = 0; run < std::min(runs, source.runs()); ++run) {
    CostMeter meter = fresh;
    meter.ignoreAreaUpTo(worst.coveredArea);
    source.restart(run);
    for (std::uint32_t number = 1; number <= settings.frames; ++number) {
      const OrFinding<Frame> frame = source.next();
      if (!frame) return frame.error();
      if (hash::digestFrame(*frame).nonFinite) return nonFiniteFinding(source.path(), number, *frame);
      meter.add(*frame);
    }
    if (meter.cost().coveredArea > worst.coveredArea) widestRun = run;
    keepWorst(worst, meter.cost());
    if (afterRun) afterRun();
  }
  // Overdraw needs a sort, so it is found for one frame alone, which is played again.
  const OrFinding<Frame> widest = playTo(source, widestRun, worst.coveredFrame);
  if (!widest) return widest.error();
  worst.overdraw = meanOverdraw(*widest, fresh.shapes());
  return worst;
}

/// The area of a plain quad over its size squared: the longer side is its size.
double areaFactorOf(const sim::QuadShape& shape) {
  return std::min(shape.aspect, 1 / shape.aspect);
}

/// Adds a view's quads to the area and the bounds.
void addQuads(Cost& cost, const ParticleView& view, const sim::QuadShape& shape) {
  if (shape.isPlain(view)) {
    cost.coveredArea += momentsOf(view[Attribute::Size], view.count).squares * areaFactorOf(shape);
    widen(cost.bounds, boundsOf(view));
    return;
  }
  sim::forEachExtent(view, shape, [&](const sim::Quad& quad, const sim::Extent& extent) {
    cost.coveredArea += extent.area;
    for (const sim::Vertex& vertex : quad) {
      const Vec3 corner{vertex.x, vertex.y, vertex.z};
      widen(cost.bounds, {corner, corner});
    }
  });
}

/// A rectangle that is turned clockwise.
struct TurnedBox {
  double x, y;
  double halfWidth, halfHeight;
  double sine, cosine;

  double reachAcross() const { return reachOf(halfWidth, halfHeight); }
  double reachUpward() const { return reachOf(halfHeight, halfWidth); }
  double reachOf(double own, double other) const {
    return own * (std::abs(sine) * (other / own) + std::abs(cosine));
  }
};

std::vector<TurnedBox> turnedBoxesOf(Frame frame, std::span<const sim::QuadShape> shapes) {
  std::vector<TurnedBox> boxes;
  for (std::size_t i = 0; i < frame.size(); ++i) {
    const ParticleView& view = frame[i];
    const sim::QuadShape shape = sim::shapeAt(shapes, i);
    if (!shape.isPlain(view)) {
      sim::forEachExtent(view, shape, [&](const sim::Quad& /*quad*/, const sim::Extent& extent) {
        const auto [width, height, sine, cosine] = extent.fromFront();
        boxes.push_back({extent.middle[0], extent.middle[1], width / 2, height / 2, -sine, cosine});
      });
      continue;
    }
    const double factor = std::sqrt(areaFactorOf(shape)) / 2;
    for (std::uint32_t slot = 0; slot < view.count; ++slot) {
      const double half = std::abs(view[Attribute::Size][slot]) * factor;
      const auto turn =
          sim::sineCosine(std::fmod(view[Attribute::Rotation][slot], 360.0F) * sim::kRadiansPerDegree);
      if (half > 0)
        boxes.push_back(
            {view[Attribute::X][slot], view[Attribute::Y][slot], half, half, turn.sine, turn.cosine});
    }
  }
  return boxes;
}

/// Narrows [from, to] to the offsets t with |slope t + offset| <= half.
void keepWithin(double slope, double offset, double half, double& from, double& to) {
  if (slope == 0) {
    if (std::abs(offset) > half) to = from;
    return;
  }
  const double one = (-half - offset) / slope;
  const double other = (half - offset) / slope;
  from = std::max(from, std::min(one, other));
  to = std::min(to, std::max(one, other));
}

/// Where a box crosses one horizontal line.
struct Crossing {
  std::uint32_t row;
  double from, to;

  bool operator<(const Crossing& other) const {
    return std::tie(row, from, to) < std::tie(other.row, other.from, other.to);
  }
};

/// An effect has no resolution and may be of any extent, so there is no grid of pixels to count in. Lines are
/// laid across it instead, so far apart that a box is crossed about sixteen times, and less often in a
/// crowd. Along a line, lengths are exact.
std::vector<Crossing> crossingsOf(const std::vector<TurnedBox>& boxes) {
  constexpr double kMostCrossings = 1 << 18;
  constexpr double kMostRows = 1 << 20;
  double bottom = boxes.front().y;
  double top = bottom;
  double heights = 0;
  for (const TurnedBox& box : boxes) {
    bottom = std::min(bottom, box.y - box.reachUpward());
    top = std::max(top, box.y + box.reachUpward());
    heights += 2 * box.reachUpward();
  }
  const double wanted = std::min(kMostCrossings, 1024 + 16.0 * static_cast<double>(boxes.size()));
  const double pitch =
      std::max(heights / std::max(wanted, static_cast<double>(boxes.size())), (top - bottom) / kMostRows);

  std::vector<Crossing> crossings;
  for (const TurnedBox& box : boxes) {
    const double lowest = std::clamp((box.y - box.reachUpward() - bottom) / pitch, 0.0, kMostRows);
    for (auto row = static_cast<std::uint32_t>(lowest); row < kMostRows; ++row) {
      const double dy = (bottom - box.y) + (row + 0.5) * pitch;
      if (dy > box.reachUpward()) break;
      double from = -box.reachAcross();
      double to = box.reachAcross();
      keepWithin(box.cosine, -dy * box.sine, box.halfWidth, from, to);
      keepWithin(box.sine, dy * box.cosine, box.halfHeight, from, to);
      if (from < to) crossings.push_back({row, box.x + from, box.x + to});
    }
  }
  return crossings;
}

/// The effect's own seconds by which an emitter has been at its fullest.
double secondsToPeak(const Effect& effect, const Emitter& emitter) {
  const double life = longestLifeOf(emitter);
  if (const Emitter* parent = parentOf(effect, emitter))
    return secondsToPeak(effect, *parent) + (emitter.descent.endsWithParent ? 0 : life);
  // After one life an even stream is as full as it gets. Any other is followed through its duration.
  const bool isEven = emitter.duration >= life && !emitter.loops() && !variesOverLoop(emitter);
  double lastBirth = isEven ? 0 : std::max(0.0F, emitter.duration);
  for (const Burst& burst : emitter.bursts) {
    const double repeats =
        burst.cycles < 0 ? life : std::min<double>(life, (burst.cycles - 1.0) * burst.interval);
    lastBirth = std::max(lastBirth, burst.time + repeats);
  }
  return emitter.delay + lastBirth + life;
}

}  // namespace

double aspectOf(const Look& look, const image::Texture& texture) {
  if (!texture.image) return 1;
  const double width = texture.image->width * double{look.subTexture[2]} / look.tileColumns;
  const double height = texture.image->height * double{look.subTexture[3]} / look.tileRows;
  return width > 0 && height > 0 ? width / height : 1;
}

CostMeter::CostMeter(const Effect& effect, std::span<const image::Texture> textures, ScreenSize screen)
    : screen_(screen) {
  cost_.capacity = 0;
  const image::Texture none;
  std::set<std::uint64_t> counted;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    if (!isOnlyDrawn(effect, effect.emitters[i])) *cost_.capacity += effect.emitters[i].maxParticles;
    const Look& look = effect.emitters[i].look;
    const image::Texture& texture = i < textures.size() ? textures[i] : none;
    shapes_.push_back(sim::QuadShape::of(look, aspectOf(look, texture)));
    drawCallKeys_.push_back(drawCallKeyOf(look, texture));
    if (texture.image && counted.insert(texture.fingerprint).second)
      cost_.textureBytes += texture.image->rgba.size();
  }
}

void CostMeter::add(Frame frame, std::span<const std::size_t> emitters,
                    std::optional<std::array<double, 2>> centre) {
  Cost now{.peakFrame = ++frames_, .coveredFrame = frames_};
  std::optional<std::uint64_t> bound;
  for (std::size_t i = 0; i < frame.size(); ++i) {
    const ParticleView& view = frame[i];
    if (view.count == 0) continue;
    const std::size_t own = emitters.empty() ? i : emitters[i];
    const bool hasLook = own < drawCallKeys_.size();
    const std::uint64_t key = hasLook ? drawCallKeys_[own] : own;
    if (std::exchange(bound, key) != key) ++now.drawCalls;
    if (!view.onlyDrawn) now.peakCount += view.count;
    addQuads(now, view, sim::shapeAt(shapes_, own));
  }
  const double known = std::max(cost_.coveredArea, ignoredArea_);
  if (now.bounds && now.coveredArea > known) {
    const auto fits = [&](std::size_t axis, double side) {
      return now.bounds->max[axis] - now.bounds->min[axis] <= side;
    };
    std::vector<sim::QuadShape> shapes = emitters.empty() ? shapes_ : std::vector<sim::QuadShape>();
    for (const std::size_t own : emitters) shapes.push_back(shapes_[own]);
    if (centre) {
      now.coveredArea = std::min(now.coveredArea, screenFillAt(frame, shapes, screen_, *centre));
    } else if (!fits(0, screen_.width) || !fits(1, screen_.height)) {
      WideFrame wide = outlineOf(frame, now.coveredArea);
      now.coveredArea = 0;
      if (!isLikeLastSearched(wide, known)) {
        now.coveredArea = std::min(wide.wholeArea, screenFillOf(frame, shapes, screen_, known));
        searched_ = std::move(wide);
      }
    }
  }
  if (now.coveredArea <= known) now.coveredArea = 0;
  keepWorst(cost_, now);
}

CostMeter::WideFrame CostMeter::outlineOf(Frame frame, double wholeArea) const {
  WideFrame outline{.number = frames_, .wholeArea = wholeArea};
  for (const ParticleView& view : frame) {
    const double count = std::max(view.count, 1U);
    for (const Attribute axis : {Attribute::X, Attribute::Y}) {
      const auto moments = momentsOf(view[axis], view.count);
      const double mean = moments.sum / count;
      outline.spreads.push_back({mean, std::sqrt(std::max(0.0, moments.squares / count - mean * mean))});
    }
  }
  return outline;
}

/// The search costs as much as a hundred steps of simulation, and neighbouring frames differ little unless
/// something has appeared, an emitter's particles draw together, or one emitter moves against another.
bool CostMeter::isLikeLastSearched(const WideFrame& frame, double known) const {
  constexpr std::uint32_t kFramesAlike = 6;
  const double little = 0.02 * std::min(screen_.width, screen_.height);
  const auto stays = [&](const Spread& was, const Spread& now) {
    return now.deviation >= was.deviation - little &&
           (frame.spreads.size() == 2 || std::abs(now.mean - was.mean) <= 4 * little);
  };
  const double area = searched_.wholeArea;
  return frame.number - searched_.number < kFramesAlike &&
         frame.wholeArea <= area + std::min(0.02 * area, known / 2) &&
         std::ranges::equal(searched_.spreads, frame.spreads, stays);
}

PeakReplay peakReplayOf(const Effect& effect, const ReplaySettings& usual) {
  constexpr double kLongestSeconds = 600;
  // About a second. To measure a ribbon costs many times more than to play it.
  const auto isTrail = [](const Emitter& emitter) { return emitter.look.facing == Facing::Trail; };
  const double mostEffort = std::ranges::any_of(effect.emitters, isTrail) ? 5e7 : 5e8;
  double seconds = 0;
  for (const Emitter& emitter : effect.emitters) seconds = std::max(seconds, secondsToPeak(effect, emitter));
  seconds = effect.timeScale > 0 ? seconds / effect.timeScale : 0;
  PeakReplay replay{usual};
  // A frame of slack, for a life that is a little longer as a float.
  if (usual.framesChosen || seconds * usual.fps <= usual.frames + 1) return replay;
  const auto wanted = static_cast<std::uint32_t>(
      std::min<double>(std::ceil(std::min(seconds, kLongestSeconds) * usual.fps), limits::kFrames));
  const Forecast forecast = forecastOf(effect, usual.fps, wanted, mostEffort);
  const bool affordable = forecast.effort.back() <= mostEffort;
  const auto frames = affordable ? wanted : static_cast<std::uint32_t>(forecast.trace.frames.size());
  replay.settings.frames = std::max(usual.frames, frames);
  replay.reachesPeak = affordable && seconds <= kLongestSeconds;
  return replay;
}

std::uint32_t suggestedCapacity(const Emitter& emitter, const sim::EmitterCounters& counters) {
  return emitter.rate ? withHeadroom(counters.peakSlots) : emitter.maxParticles;
}

OrFinding<Cost> measureCost(FrameSource& source, const ReplaySettings& settings, ScreenSize screen,
                            std::uint32_t runs) {
  return measureRuns(source, CostMeter(screen), settings, runs, {});
}

OrFinding<Cost> measureCost(FrameSource& source, const CostMeter& fresh, const ReplaySettings& settings,
                            std::uint32_t runs) {
  return measureRuns(source, fresh, settings, runs, {});
}

OrFinding<Cost> measureCost(const std::string& path, const Effect& effect,
                            std::span<const image::Texture> textures, const ReplaySettings& usual,
                            ScreenSize screen, std::uint32_t runs) {
  const auto [settings, reachesPeak] = peakReplayOf(effect, usual);
  EffectSource source(path, effect, settings);
  // A pool that was not seen at its fullest is not told to shrink.
  std::vector<std::uint32_t> capacities;
  capacities.reserve(effect.emitters.size());
  for (const Emitter& emitter : effect.emitters) capacities.push_back(reachesPeak ? 0 : emitter.maxParticles);
  OrFinding<Cost> cost = measureRuns(source, CostMeter(effect, textures, screen), settings, runs, [&] {
    for (std::size_t i = 0; i < capacities.size(); ++i) {
      capacities[i] =
          std::max(capacities[i], suggestedCapacity(effect.emitters[i], source.player().counters(i)));
    }
  });
  for (std::size_t i = 0; cost && i < capacities.size(); ++i)
    cost->suggestedCapacity += isOnlyDrawn(effect, effect.emitters[i]) ? 0 : capacities[i];
  return cost;
}

double meanOverdraw(Frame frame, std::span<const sim::QuadShape> shapes) {
  const std::vector<TurnedBox> boxes = turnedBoxesOf(frame, shapes);
  if (boxes.empty()) return 0;
  std::vector<Crossing> crossings = crossingsOf(boxes);
  std::sort(crossings.begin(), crossings.end());
  // In order along each line, `drawn` adds up all the stretches and `covered` their union.
  double drawn = 0;
  double covered = 0;
  Crossing last{UINT32_MAX, 0, 0};
  for (const Crossing& crossing : crossings) {
    if (crossing.row != last.row) last = {crossing.row, crossing.from, crossing.from};
    drawn += crossing.to - crossing.from;
    covered += std::max(0.0, crossing.to - std::max(crossing.from, last.to));
    last.to = std::max(last.to, crossing.to);
  }
  return covered > 0 ? drawn / covered : 1;
}

}  // namespace fx::measure

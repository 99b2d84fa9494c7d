#include "measure/cost.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "measure/effect_source.h"
#include "measure/overdraw.h"
#include "measure/play.h"

namespace fx::measure {
namespace {

std::uint64_t materialOf(const Look& look, const image::Texture& texture) {
  // Frames of one sprite sheet are one texture to the GPU.
  std::string_view name;
  if (texture.source == image::Texture::Source::SheetFrame) name = texture.path;
  if (!texture.image) name = look.texture.name;
  return fingerprint(fmt::format("{} {} {} {} {}", look.blend.source, look.blend.destination,
                                 look.softParticle, name.empty() ? texture.fingerprint : 0, name));
}

void widen(std::optional<Bounds>& bounds, const Bounds& more) {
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
  Cost worst = fresh.cost();
  std::uint32_t widestRun = 0;
  for (std::uint32_t run = 0; run < std::min(runs, source.runs()); ++run) {
    CostMeter meter = fresh;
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
  const OrFinding<Frame> widest = playTo(source, widestRun, worst.coveredFrame);
  if (!widest) return widest.error();
  worst.overdraw = overdrawOf(*widest, fresh.areaFactors());
  return worst;
}

}  // namespace

double aspectOf(const Look& look, const image::Texture& texture) {
  if (!texture.image) return 1;
  const double width = texture.image->width * double{look.subTexture[2]};
  const double height = texture.image->height * double{look.subTexture[3]};
  return width > 0 && height > 0 ? width / height : 1;
}

CostMeter::CostMeter(const Effect& effect, std::span<const image::Texture> textures) {
  cost_.capacity = static_cast<std::uint32_t>(capacityOf(effect));
  const image::Texture none;
  std::set<std::uint64_t> counted;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Look& look = effect.emitters[i].look;
    const image::Texture& texture = i < textures.size() ? textures[i] : none;
    const double aspect = look.keepAspect ? aspectOf(look, texture) : 1;
    areaFactors_.push_back(std::min(aspect, 1 / aspect));
    materials_.push_back(materialOf(look, texture));
    if (texture.image && counted.insert(texture.fingerprint).second)
      cost_.textureBytes += texture.image->rgba.size();
  }
}

void CostMeter::add(Frame frame) {
  Cost now{.peakFrame = ++frames_, .coveredFrame = frames_};
  std::optional<std::uint64_t> bound;
  for (std::size_t i = 0; i < frame.size(); ++i) {
    const ParticleView& view = frame[i];
    if (view.count == 0) continue;
    const bool known = i < materials_.size();
    const std::uint64_t material = known ? materials_[i] : i;
    if (std::exchange(bound, material) != material) ++now.drawCalls;
    now.peakCount += view.count;
    now.coveredArea += momentsOf(view[Attribute::Size], view.count).squares * (known ? areaFactors_[i] : 1);
    widen(now.bounds, boundsOf(view));
  }
  keepWorst(cost_, now);
}

std::uint32_t suggestedCapacity(const Emitter& emitter, const sim::EmitterCounters& counters) {
  return emitter.rate ? withHeadroom(counters.peakSlots) : emitter.maxParticles;
}

OrFinding<Cost> measureCost(FrameSource& source, const ReplaySettings& settings, std::uint32_t runs) {
  return measureRuns(source, CostMeter(), settings, runs, {});
}

OrFinding<Cost> measureCost(const std::string& path, const Effect& effect,
                            std::span<const image::Texture> textures, const ReplaySettings& settings,
                            std::uint32_t runs) {
  EffectSource source(path, effect, settings);
  std::vector<std::uint32_t> capacities(effect.emitters.size());
  OrFinding<Cost> cost = measureRuns(source, CostMeter(effect, textures), settings, runs, [&] {
    for (std::size_t i = 0; i < capacities.size(); ++i) {
      capacities[i] =
          std::max(capacities[i], suggestedCapacity(effect.emitters[i], source.player().counters(i)));
    }
  });
  if (cost) cost->suggestedCapacity = std::accumulate(capacities.begin(), capacities.end(), std::uint32_t{0});
  return cost;
}

}  // namespace fx::measure

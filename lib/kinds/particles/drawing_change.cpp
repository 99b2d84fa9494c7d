#include "kinds/particles/drawing_change.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <tuple>

#include "gate/impression.h"
#include "kinds/particles/edit_reach.h"
#include "measure/effect_source.h"
#include "render/drawn_fingerprint.h"
#include "render/picture_difference.h"

namespace fx::particles {
namespace {

bool hasPixels(const DrawnEffect& side, std::size_t emitter) {
  return side.textures[emitter].image ||
         side.effect->emitters[emitter].look.texture.kind == TextureName::Kind::None;
}

/// Whether each emitter has a counterpart in its place, and a picture shows all that may differ between them.
bool canBeDrawnAlike(const DrawnEffect& before, const DrawnEffect& after) {
  if (before.effect == nullptr || after.effect == nullptr) return false;
  const std::vector<Emitter>& one = before.effect->emitters;
  const std::vector<Emitter>& other = after.effect->emitters;
  if (one.size() != other.size()) return false;
  for (std::size_t i = 0; i < one.size(); ++i) {
    if ((one.size() > 1 && one[i].id != other[i].id) ||
        one[i].look.softParticle != other[i].look.softParticle || !hasPixels(before, i) ||
        !hasPixels(after, i))
      return false;
  }
  return true;
}

/// Whether it is a component without a texture, or may be the baseline of one.
bool isBlank(const ComparedSide& side) {
  const std::optional<EffectIdentity>& identity = side.known.inputs.identity;
  return (!side.file || side.file->format == Format::Component) && identity && identity->model &&
         identity->loading && !identity->loading->textures.empty() &&
         identity->loading->textures.front().state == TextureIdentity::State::NotFound &&
         identity->model->emitters.front().look.texture.kind == TextureName::Kind::None;
}

gate::DrawingChange weighOn(const DrawnEffect& before, const DrawnEffect& after, measure::FrameSource* played,
                            const measure::Trace& trace) {
  // As for the count of the particles.
  constexpr double kObviousShare = 0.4;
  // One side's particles are drawn for both, so they must serve both.
  const bool paired = before.effect != nullptr && after.effect != nullptr;
  if (paired && onlyDrawnFingerprint(*before.effect) != onlyDrawnFingerprint(*after.effect))
    return {measure::kNoticeableDeviation, "a trail differs, which is drawn but in no frame's figures"};
  const auto anyPair = [&](const auto& holds) {
    return paired && before.effect->emitters.size() == after.effect->emitters.size() &&
           !std::ranges::equal(before.effect->emitters, after.effect->emitters, std::not_fn(holds));
  };
  if (anyPair([](const Emitter& was, const Emitter& now) { return !gate::canStandIn(now.look, was.look); }))
    return {1, "the particles face another way, or have other tiles"};
  if (anyPair([](const Emitter& was, const Emitter& now) {
        return was.look.keepAspect && !was.height && now.height;
      }))
    return {1, "a height replaces the texture's proportions"};
  const bool restyled = anyPair([](const Emitter& earlier, const Emitter& later) {
    const auto [was, now] = std::tie(earlier.look, later.look);
    return was.facing != now.facing || was.tint != now.tint || was.stretch != now.stretch ||
           was.lengthScale != now.lengthScale || was.tileColumns != now.tileColumns;
  });
  std::optional<render::PictureChange> difference;
  if (played != nullptr && canBeDrawnAlike(before, after)) {
    difference = render::comparePictures(*played, trace, render::materialsOf(*before.effect, before.textures),
                                         render::materialsOf(*after.effect, after.textures));
  }
  if (!difference && restyled) return {1, "another way of drawing, which cannot be tried on both sides"};
  if (!difference) return undrawnChange();
  return {difference->share / kObviousShare,
          fmt::format("{} changes the picture by {:.0f}%",
                      restyled ? "the way of drawing" : "the texture or blend", 100 * difference->share)};
}

}  // namespace

DrawnEffect drawnEffectOf(const ComparedSide& side, const ComparedSide& other) {
  if (side.file) return {side.effect(), side.textures};
  const std::optional<EffectIdentity>& identity = side.known.inputs.identity;
  if (!identity || !identity->model || !identity->loading ||
      identity->loading->textures.size() != other.textures.size())
    return {};
  DrawnEffect drawn{identity->model.get(), other.textures};
  for (std::size_t i = 0; i < drawn.textures.size(); ++i) {
    image::Texture& lent = drawn.textures[i];
    const TextureIdentity& own = identity->loading->textures[i];
    // Another blend may show more or less of the same pixels.
    const bool fits = lent.fingerprint == own.fingerprint &&
                      (lent.drawnFingerprint == own.drawnFingerprint ||
                       render::drawnFingerprintOf(lent, drawn.effect->emitters[i].look,
                                                  drawn.effect->colorSpace) == own.drawnFingerprint);
    if (!fits) lent = {};
  }
  return drawn;
}

gate::DrawingChange weighDrawing(const ComparedSide& before, const ComparedSide& after,
                                 measure::FrameSource* played, const measure::Trace& trace) {
  const auto isComponent = [](const ComparedSide& side) {
    return side.file && side.file->format == Format::Component;
  };
  if ((isComponent(before) || isComponent(after)) && isBlank(before) != isBlank(after))
    return {1, "Creator draws nothing without a sprite frame"};
  return weighOn(drawnEffectOf(before, after), drawnEffectOf(after, before), played, trace);
}

gate::DrawingChange weighDrawing(const DrawnEffect& before, const DrawnEffect& after) {
  if (!canBeDrawnAlike(before, after)) return weighOn(before, after, nullptr, {});
  measure::ReplaySettings settings = measure::replaySettings({}, *after.effect);
  settings.frames =
      std::min(framesToRecord({*after.effect, settings}), affordableFrames({*after.effect, settings}));
  measure::EffectSource source({}, *after.effect, settings);
  const OrFinding<measure::Trace> trace = measure::recordTrace(source, settings, measure::TraceDetail::Full);
  return trace ? weighOn(before, after, &source, *trace) : undrawnChange();
}

gate::DrawingChange undrawnChange() {
  return {1, "it has another texture or blend, and the earlier or the later one cannot be drawn"};
}

}  // namespace fx::particles

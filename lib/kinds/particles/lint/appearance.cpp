#include "render/appearance.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/rules/lint.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/estimates.h"

namespace fx::particles {
namespace {

void reportSolidBox(LintedEffect& subject, std::size_t index, const Look& look, const image::Image& texture) {
  Look byAlpha = look;
  byAlpha.blend.source = gl::kSrcAlpha;
  if (look.premultiplyTexture || render::alphaFaultOf(byAlpha, texture) == render::AlphaFault::SolidBox) {
    subject.report(rules::kBlendSolidBox, {index, "blend"},
                   "this blend also draws the texture's background, so each particle shows as a square",
                   "add a glow on black (770 and 1), and blend a texture with alpha normally (770 and 771)");
    return;
  }
  Finding& finding = subject.report(
      rules::kBlendSolidBox, {index, "blend"},
      "this blend needs a premultiplied texture, and draws the clear parts of this one as solid",
      subject.isLegacy() ? "Creator does not premultiply as Cocos2d-x does, so set blendFuncSource to 770"
                         : "use the additive or alpha blend, or set premultiplyTexture");
  const Value* source = subject.valueAt({index, "blend"});
  if (subject.isLegacy() && source != nullptr && source->isNumber()) finding.fix = Fix{source->span, "770"};
}

void checkAlpha(LintedEffect& subject, std::size_t index, const Look& look, const image::Image& texture) {
  const render::AlphaFault fault = render::alphaFaultOf(look, texture);
  if (fault == render::AlphaFault::SolidBox) reportSolidBox(subject, index, look, texture);
  if (fault != render::AlphaFault::DarkFringe) return;
  const bool byBlend = look.premultiplyTexture && look.blend == kAlphaBlend;
  const std::string_view blend =
      subject.isLegacy() ? "set blendFuncSource to 1" : "use the premultiplied blend";
  Finding& finding = subject.report(
      rules::kBlendFringe, {index, "blend"}, "with this blend and texture the particles get dark edges",
      byBlend ? fmt::format("the texture is premultiplied on loading, so {}", blend)
              : "export the texture with straight alpha, and with colour under its clear pixels");
  const Value* source = subject.valueAt({index, "blend"});
  if (byBlend && subject.isLegacy() && source != nullptr) finding.fix = Fix{source->span, "1"};
}

/// Whether it adds light, with a texture that is known.
bool canWashOut(const Emitter& emitter, const image::Texture& texture) {
  const auto [source, destination] = emitter.look.blend;
  return texture.image && gl::isBlendFactor(source) &&
         (destination == gl::kOne || destination == gl::kDstAlpha);
}

/// When the stream is at its fullest, or a burst has had some time to spread.
double busySecondsOf(const Emitter& emitter) {
  const double life = typicalLifeOf(emitter);
  const double filling = birthRateOf(emitter) > 0 ? std::min(emissionSecondsOf(emitter), life) : 0;
  return emitter.delay + std::max(filling, life / 3);
}

void checkWashOut(LintedEffect& subject) {
  constexpr float kNoticeableShare = 0.25F;
  // A matter of taste is not worth a long replay.
  constexpr double kMostParticleSteps = 2e7;
  const std::vector<Emitter>& emitters = subject.effect().emitters;
  std::size_t largest = emitters.size();
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const bool larger =
        largest == emitters.size() || emitters[i].maxParticles > emitters[largest].maxParticles;
    if (larger && canWashOut(emitters[i], subject.textures()[i])) largest = i;
  }
  if (largest == emitters.size()) return;
  measure::ReplaySettings settings = subject.wholeReplay();
  const double busyFrame = std::ceil(busySecondsOf(emitters[largest]) * settings.fps);
  settings.frames = static_cast<std::uint32_t>(std::min<double>(busyFrame, settings.frames));
  double steps = 0;
  for (const Emitter& emitter : emitters)
    steps += emitter.maxParticles * (settings.frames + 60.0 * emitter.prewarm);
  if (steps > kMostParticleSteps) return;

  float share = 0;
  subject.play(subject.effect(), settings, [&](std::uint32_t number, const sim::Simulation& simulation) {
    if (number < settings.frames) return true;
    share =
        render::washedOutShare(simulation.frame(), render::materialsOf(subject.effect(), subject.textures()));
    return false;
  });
  if (share <= kNoticeableShare) return;
  subject.report(
      rules::kWashOut, {largest, "blend"},
      fmt::format("on frame {} about {:.0f}% of the lit area adds up to white, and loses its colour",
                  settings.frames, 100 * share),
      "use fewer, darker or more transparent particles");
}

}  // namespace

void checkAppearance(LintedEffect& subject) {
  const std::vector<Emitter>& emitters = subject.effect().emitters;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    if (const auto& image = subject.textures()[i].image) checkAlpha(subject, i, emitters[i].look, *image);
  }
  checkWashOut(subject);
}

}  // namespace fx::particles

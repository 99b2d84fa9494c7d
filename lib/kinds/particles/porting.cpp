#include "kinds/particles/porting.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/fingerprint.h"
#include "base/number.h"
#include "base/rules/texture.h"
#include "effect/parameters.h"
#include "formats/legacy/key_values.h"
#include "formats/legacy/plist_edits.h"
#include "formats/legacy/plist_writer.h"
#include "gate/convert/naming.h"
#include "gate/impression.h"
#include "image/deflate.h"
#include "image/png.h"
#include "kinds/particles/convert/plist_fit.h"
#include "measure/effect_source.h"
#include "os/paths.h"

namespace fx::particles {
namespace {

/// A part of an emitter that engines fill differently from one file.
struct PortedPart {
  ParameterId parameter;
  void (*copy)(Emitter& to, const Emitter& from);
};

constexpr auto kPortedParts = std::to_array<PortedPart>({
    {ParameterId::Rate, [](Emitter& to, const Emitter& from) { to.rate = from.rate; }},
    {ParameterId::Flip, [](Emitter& to, const Emitter& from) { to.flip = from.flip; }},
    {ParameterId::Radius, [](Emitter& to, const Emitter& from) { to.radius = from.radius; }},
    {ParameterId::AngularSpeed,
     [](Emitter& to, const Emitter& from) { to.angularSpeed = from.angularSpeed; }},
    {ParameterId::AlignToLaunch,
     [](Emitter& to, const Emitter& from) { to.alignToLaunch = from.alignToLaunch; }},
    {ParameterId::Color, [](Emitter& to, const Emitter& from) { to.color = from.color; }},
    {ParameterId::Blend, [](Emitter& to, const Emitter& from) { to.look.blend = from.look.blend; }},
    {ParameterId::PremultiplyTexture,
     [](Emitter& to, const Emitter& from) { to.look.premultiplyTexture = from.look.premultiplyTexture; }},
    {ParameterId::KeepAspect,
     [](Emitter& to, const Emitter& from) { to.look.keepAspect = from.look.keepAspect; }},
});

/// Of an effect that needs retuning, the causes from this weight on are named.
constexpr double kContributingWeight = 0.6;

bool differsByALevel(const OverLife<4>& one, const OverLife<4>& other) {
  const auto differs = [](const Random& a, const Random& b) {
    return std::max(std::abs(a.first - b.first), std::abs(a.second - b.second)) > 1.0F / 255;
  };
  for (std::size_t i = 0; i < 4; ++i) {
    if (differs(one.start[i], other.start[i]) ||
        differs(one.end.value_or(one.start)[i], other.end.value_or(other.start)[i]))
      return true;
  }
  return false;
}

bool isOfEmission(const gate::Obstacle& obstacle) {
  return obstacle.name == "births" || obstacle.name == keyOf(ParameterId::Rate);
}

void copyColors(gate::EmitterImpression& to, const gate::EmitterImpression& from) {
  to.colorVariety = from.colorVariety;
  for (std::size_t i = 0; i < to.phases.size(); ++i) {
    to.phases[i].color = from.phases[i].color;
    to.phases[i].opacity = from.phases[i].opacity;
    to.phases[i].plainOpacity = from.phases[i].plainOpacity;
  }
}

/// What has changed in the colours alone, and in all else.
std::array<gate::Description, 2> describedApart(gate::Impressions colors) {
  gate::Impressions others = colors;
  for (const auto& [name, was] : others.sides[0]) {
    const auto now = others.sides[1].find(name);
    if (now == others.sides[1].end()) continue;
    copyColors(colors.sides[1][name] = was, now->second);
    copyColors(now->second, was);
  }
  return {describe(colors), describe(others)};
}

class PortJudge {
 public:
  PortJudge(const ComparedSide& today, const ComparedSide& ported, const EffectFile& file,
            gate::Porting& porting)
      : porting_(porting),
        today_(today),
        ported_(ported),
        file_(file),
        was_(withoutExtras(*today.effect())),
        now_(withoutExtras(*ported.effect())),
        from_(today.known.inputs.reading.value_or(ReadOptions()).target),
        to_(ported.known.inputs.reading.value_or(ReadOptions()).target) {
    settings_ = today.settings();
    settings_.frames = std::max(settings_.frames, ported.settings().frames);
  }

  void run() {
    if (file_.format == Format::Pex || file_.format == Format::DesignerJson)
      porting_.obstacles.emplace_back(gate::obstacleCalled("format", "")).blocks = true;
    if (!today_.textures[0].image && !ported_.textures[0].image) {
      porting_.caveat = "its texture is not at hand, so only the particles are compared";
      now_.emitters[0].look = was_.emitters[0].look;
    }
    addEngineValues();
    reembedTexture();
    const gate::Description whole = described(now_, ported_.textures);
    if (!whole.isNoticeable()) return;

    weighParts();
    weighTexture();
    weighTiming();
    std::ranges::stable_sort(causes_, std::greater(), &Weighed::weight);
    if (causes_.empty()) causes_.push_back({gate::obstacleCalled("values", whole.words)});
    for (Weighed& cause : causes_) {
      if (cause.weight >= kContributingWeight || &cause == causes_.data())
        porting_.obstacles.push_back(std::move(cause.obstacle));
    }
    tuneRate();
    bakeTexture();
  }

 private:
  struct Weighed {
    gate::Obstacle obstacle;
    double weight = 0;
  };

  gate::Preview previewFor(const Effect& effect, std::span<const image::Texture> textures) const {
    return {.playback =
                measure::Playback{std::make_unique<measure::EffectSource>("", effect, settings_), settings_},
            .materials = render::materialsOf(effect, textures),
            .effect = std::make_shared<const Effect>(effect),
            .lacksTexture = !textures[0].image};
  }

  /// Against today.
  gate::Impressions impressionsFor(const Effect& effect, std::span<const image::Texture> textures) const {
    Effect particles = effect;
    particles.emitters[0].look = was_.emitters[0].look;
    const gate::Preview today = previewFor(was_, today_.textures);
    const gate::Preview other = previewFor(effect, textures);
    return (particles == was_ ? impressionsOf(today, other, 0) : impressionsOf(today, other))
        .value_or(gate::Impressions());
  }

  gate::Description described(const Effect& effect, std::span<const image::Texture> textures) const {
    return describe(impressionsFor(effect, textures));
  }

  gate::Obstacle& addCause(std::string_view name, const gate::Description& alone) {
    return causes_.emplace_back(Weighed{gate::obstacleCalled(name, alone.words), alone.weight}).obstacle;
  }

  std::optional<Fix> settingOf(legacy::Key key, double number) const {
    return legacy::settingOf(file_, key, legacy::elementOf(key, number, to_));
  }

  /// The edits after which the new engine reads `wanted` where it read `emitter`.
  std::vector<Fix> fixesToward(const Emitter& emitter, const Emitter& wanted) const {
    const legacy::KeyValues have = legacy::toKeyValues(emitter, to_);
    const legacy::KeyValues want = legacy::toKeyValues(wanted, to_);
    std::vector<Fix> fixes;
    for (const legacy::KeyInfo& info : legacy::allKeys()) {
      const double gap = std::abs(have.number(info.key) - want.number(info.key));
      if (gap <= (legacy::isColor(info.key) ? 1.0 / 255 : 0)) continue;
      if (auto fix = settingOf(info.key, want.number(info.key) + 0.0)) fixes.push_back(*std::move(fix));
    }
    return fixes;
  }

  void addEngineValues() {
    const auto& one = today_.known.inputs.identity;
    const auto& other = ported_.known.inputs.identity;
    if (!one || !other || !one->loading || !other->loading) return;
    for (const gate::ParameterChange& change :
         engineValueChanges(*one->loading, *other->loading, settings_.simulation)) {
      if (gate::differenceCalled(change.name).meaning.empty()) continue;
      gate::Obstacle& obstacle = porting_.obstacles.emplace_back(
          gate::obstacleCalled(change.name, fmt::format("{} instead of {}", change.after, change.before)));
      const auto fix = change.name == "positionType"
                           ? settingOf(legacy::Key::PositionType, change.before == "free" ? 0 : 1)
                           : legacy::removalOf(file_, legacy::Key::SpriteFrameUuid);
      if (fix) obstacle.fixes = {*fix};
    }
  }

  void weighParts() {
    const Emitter& today = was_.emitters[0];
    const Emitter& ported = now_.emitters[0];
    Effect rest = now_;
    rest.timing = was_.timing;
    rest.emitters[0].exactLife = today.exactLife;
    rest.emitters[0].exactDuration = today.exactDuration;
    for (const auto& [parameter, copy] : kPortedParts) {
      copy(rest.emitters[0], today);
      Effect alone = was_;
      copy(alone.emitters[0], ported);
      if (alone == was_) continue;
      // The rounding of a setting to a byte is not worth playing.
      if (parameter == ParameterId::Color && !differsByALevel(today.color, ported.color)) continue;
      Emitter wanted = ported;
      copy(wanted, today);
      if (parameter == ParameterId::Flip && !traitsOf(to_).readsFlipAndConfigName) absorbFlip(wanted);
      if (parameter == ParameterId::Rate && wanted.rate && !traitsOf(to_).creatorRules)
        wanted.maxParticles =
            static_cast<std::uint32_t>(std::min(std::ceil(*wanted.rate * wanted.life.mean()), 1e6));
      const bool ofBlend = parameter == ParameterId::PremultiplyTexture && today.look.premultipliesVertices();
      gate::Obstacle& obstacle =
          addCause(ofBlend ? "premultiplied-blend" : keyOf(parameter), described(alone, today_.textures));
      obstacle.fixes = fixesToward(ported, wanted);
      if (parameter != ParameterId::Flip || wanted.flip == today.flip) continue;
      // Today's engine would turn the motion a second time.
      if (const auto upright = settingOf(legacy::Key::Flip, 1)) obstacle.fixes.push_back(*upright);
    }
    if (rest != was_) addCause("values", described(rest, today_.textures));
  }

  void weighTexture() {
    const image::Texture& one = today_.textures[0];
    const image::Texture& other = ported_.textures[0];
    if (one.fingerprint == other.fingerprint) {
      if (one.storage != other.storage && traitsOf(from_).premultipliesTextures &&
          traitsOf(to_).premultipliesTextures)
        addCause("texture-alpha", described(was_, ported_.textures));
      return;
    }
    gate::Obstacle& obstacle = addCause("texture", described(was_, ported_.textures));
    if (other.source != image::Texture::Source::Embedded) return;
    obstacle.detail += ", since the embedded image wins over the file there";
    if (auto fix = legacy::removalOf(file_, legacy::Key::TextureImageData))
      obstacle.fixes = {*std::move(fix)};
  }

  void weighTiming() {
    if (was_.timing == now_.timing) return;
    Effect alone = was_;
    alone.timing = now_.timing;
    const auto [colors, others] = describedApart(impressionsFor(alone, today_.textures));
    if (traitsOf(was_.timing).colors != traitsOf(now_.timing).colors) addCause("color-steps", colors);
    addCause("births", others);
    if (was_.emitters[0].rate == now_.emitters[0].rate) return;
    // The rate may be there to make up for the births.
    alone.emitters[0].rate = now_.emitters[0].rate;
    if (describedApart(impressionsFor(alone, today_.textures))[1].weight >= kContributingWeight) return;
    std::erase_if(causes_, [](const Weighed& cause) { return isOfEmission(cause.obstacle); });
  }

  /// A rate that only the new engine reads can make up for its births, at no cost to today's.
  void tuneRate() {
    auto& obstacles = porting_.obstacles;
    const auto births = std::ranges::find(obstacles, "births", &gate::Obstacle::name);
    if (births == obstacles.end() || traitsOf(from_).creatorRules || !traitsOf(to_).creatorRules) return;
    Effect tuned = was_;
    tuned.timing = now_.timing;
    double rate = birthRateOf(was_.emitters[0]);
    gate::Impressions latest = impressionsFor(tuned, today_.textures);
    for (int attempt = 0; attempt < 3; ++attempt) {
      const auto& [before, after] = latest.sides;
      if (before.empty() || after.empty() || !std::isfinite(rate)) return;
      rate *= before.begin()->second.count / after.begin()->second.count;
      tuned.emitters[0].rate = rate = parseDouble(fmt::format("{:.3g}", rate)).value_or(0);
      latest = impressionsFor(tuned, today_.textures);
      if (describedApart(latest)[1].weight >= kContributingWeight) continue;
      const std::optional<Fix> fix = settingOf(legacy::Key::EmissionRate, rate);
      if (!fix) return;
      for (gate::Obstacle& each : obstacles) {
        if (isOfEmission(each)) each.fixes = {*fix};
      }
      return;
    }
  }

  /// Embeds a PNG, since other effects may share the file. New pixels get a name of their own, since engines
  /// cache textures by name.
  std::vector<Fix> embeddingOf(const image::Image& pixels) const {
    const auto embedded = legacy::settingOf(file_, legacy::Key::TextureImageData,
                                            legacy::elementOf(image::embed(image::encodePng(pixels))));
    const image::Texture& today = today_.textures[0];
    const std::uint64_t fingerprint = image::fingerprintOf(pixels);
    if (embedded && today.source == image::Texture::Source::Embedded && today.fingerprint == fingerprint)
      return {*embedded};
    const std::string name =
        fmt::format("{}-{}.png", convert::portableName(paths::stem(was_.emitters[0].look.texture.name)),
                    hex64(fingerprint).substr(0, 8));
    const auto named = legacy::settingOf(file_, legacy::Key::TextureFileName, legacy::elementOf(name));
    return named && embedded ? std::vector{*named, *embedded} : std::vector<Fix>();
  }

  void reembedTexture() {
    for (gate::Obstacle& obstacle : porting_.obstacles) {
      if (obstacle.name == rules::kTextureUnsupported.name && today_.textures[0].image)
        obstacle.fixes = embeddingOf(*today_.textures[0].image);
    }
  }

  /// A square texture has no proportions to keep, and under added light an opaque one has no alpha to
  /// premultiply, so every engine draws those alike.
  void bakeTexture() {
    const image::Texture& texture = today_.textures[0];
    const Look look = render::lookOfTexels(was_.emitters[0].look, texture);
    const bool addsLight = look.blend.destination == gl::kOne;
    const auto isMended = [&](const gate::Obstacle& obstacle) {
      return obstacle.name == keyOf(ParameterId::KeepAspect) ||
             (addsLight && obstacle.name == keyOf(ParameterId::PremultiplyTexture));
    };
    if (!texture.image || texture.source == image::Texture::Source::BuiltIn ||
        std::ranges::none_of(porting_.obstacles, isMended))
      return;
    PlistFit fit{.emitter = {.look = look}};
    fit.emitter.look.premultiplyTexture &= addsLight;
    std::optional<image::Image> pixels = *texture.image;
    fitLook(fit, pixels, traitsOf(to_).creatorRules ? to_ : from_);
    if (addsLight || look.keepAspect) {
      fit.emitter.look.premultiplyTexture = !addsLight;
      fit.emitter.look.keepAspect = look.keepAspect;
      fitLook(fit, pixels, traitsOf(to_).creatorRules ? from_ : to_);
    }
    if (!pixels || !fit.losses.empty()) return;
    const std::vector<Fix> fixes = embeddingOf(*pixels);
    for (gate::Obstacle& obstacle : porting_.obstacles) {
      if (isMended(obstacle) || obstacle.name == keyOf(ParameterId::Texture) ||
          obstacle.name == rules::kTextureUnsupported.name)
        obstacle.fixes = fixes;
    }
  }

  gate::Porting& porting_;
  const ComparedSide& today_;
  const ComparedSide& ported_;
  const EffectFile& file_;
  Effect was_;
  Effect now_;
  Target from_;
  Target to_;
  measure::ReplaySettings settings_;
  std::vector<Weighed> causes_;
};

}  // namespace

void addObstacles(const ComparedSide& today, const ComparedSide& ported, const EffectFile& file,
                  gate::Porting& porting) {
  PortJudge(today, ported, file, porting).run();
}

}  // namespace fx::particles

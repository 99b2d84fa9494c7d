#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "base/rules/lint.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/estimates.h"

namespace fx::particles {
namespace {

/// A vertex's colour is a byte, so less is nothing.
constexpr double kOneColorStep = 1 / 255.0;

/// Whether a texel or a vertex has any colour, and any alpha.
struct Ink {
  bool color = false;
  bool alpha = false;
};

Ink inkOf(const image::Texture& texture, const Look& look) {
  if (!texture.image) return {true, true};
  const std::vector<std::uint8_t>& rgba = texture.image->rgba;
  Ink ink;
  // From the middle row on, where most textures have their ink.
  const std::size_t middle = std::size_t{texture.image->height} / 2 * texture.image->width * 4;
  for (std::size_t n = 0; n < rgba.size() && !(ink.color && ink.alpha); n += 4) {
    const std::uint8_t* texel = &rgba[(middle + n) % rgba.size()];
    ink.alpha |= texel[3] > 0;
    ink.color |= (texel[0] | texel[1] | texel[2]) > 0 && (texel[3] > 0 || !look.premultiplyTexture);
  }
  return ink;
}

/// Whether a quad can change the picture behind it.
bool leavesMark(const Look& look, Ink vertex, Ink texel) {
  const bool alpha = vertex.alpha && texel.alpha;
  const bool color = vertex.color && texel.color && (vertex.alpha || !look.premultipliesVertices());
  const auto [source, destination] = look.blend;
  const bool adds = color && source != gl::kZero && (alpha || source != gl::kSrcAlpha);
  const bool keepsBackground = destination == gl::kOne || (destination == gl::kOneMinusSrcAlpha && !alpha) ||
                               (destination == gl::kOneMinusSrcColor && !color);
  return adds || !keepsBackground;
}

/// Why an emitter shows nothing.
struct Invisibility {
  EmitterField place;
  std::string reason;
  std::string help;
};

std::optional<Invisibility> causeInLook(const Emitter& emitter, std::size_t index, Ink texel) {
  const auto reaches = [&](std::size_t channel) {
    return intervalOf(emitter.color, channel).max >= kOneColorStep;
  };
  const Ink vertex{reaches(0) || reaches(1) || reaches(2), reaches(3)};
  const Look& look = emitter.look;
  if (leavesMark(look, vertex, texel)) return std::nullopt;
  if (!leavesMark(look, {true, true}, {true, true})) {
    return Invisibility{{index, ParameterId::Blend},
                        "its blend keeps the background and adds nothing",
                        "choose another blend"};
  }
  if (!leavesMark(look, {true, true}, texel)) {
    return Invisibility{
        {index, ParameterId::Texture},
        texel.alpha ? "its texture is black, which adds no light" : "its texture is wholly transparent",
        "export the texture again"};
  }
  if (!vertex.alpha && (vertex.color || leavesMark(look, {false, true}, texel))) {
    return Invisibility{{index, ParameterId::Color, legacy::Key::StartAlpha},
                        "its alpha is 0 from birth to death",
                        "raise the alpha"};
  }
  return Invisibility{{index, ParameterId::Color, legacy::Key::StartRed},
                      "its colour is black, which adds no light",
                      "give it a colour, or use a blend that covers the background"};
}

std::optional<Invisibility> causeInParameters(const Emitter& emitter, std::size_t index, Ink texel) {
  const auto fires = [](const Burst& burst) { return burst.count > 0 && burst.cycles != 0; };
  if (emitter.maxParticles == 0)
    return Invisibility{
        {index, ParameterId::MaxParticles}, "its pool holds no particle", "raise maxParticles"};
  if (birthRateOf(emitter) <= 0 && emitter.burst == 0 &&
      std::none_of(emitter.bursts.begin(), emitter.bursts.end(), fires)) {
    return Invisibility{{index, ParameterId::Rate}, "no particle is ever born", "give it a rate or a burst"};
  }
  if (emitter.life.max() <= 0) {
    return Invisibility{{index, ParameterId::Life},
                        "every particle dies in the frame of its birth",
                        "give it a life above 0"};
  }
  if (intervalOf(emitter.size).max <= 0) {
    return Invisibility{
        {index, ParameterId::Size}, "its size is 0 from birth to death", "give it a size above 0"};
  }
  return causeInLook(emitter, index, texel);
}

/// What a replay has shown of an emitter.
struct Sighting {
  Ink texel;
  std::optional<Invisibility> cause;
  std::uint64_t born = 0;
  bool lived = false;
  bool seen = false;
};

bool showsAnything(const ParticleView& view, const Look& look, Ink texel) {
  for (std::uint32_t slot = 0; slot < view.count; ++slot) {
    const float brightest =
        std::max({view[Attribute::Red][slot], view[Attribute::Green][slot], view[Attribute::Blue][slot]});
    const Ink vertex{brightest >= kOneColorStep, view[Attribute::Alpha][slot] >= kOneColorStep};
    if (view[Attribute::Size][slot] > 0 && leavesMark(look, vertex, texel)) return true;
  }
  return false;
}

/// Empty if another seed or a longer replay might show the emitter.
std::optional<Invisibility> causeInReplay(const LintedEffect& subject, std::size_t index,
                                          const Sighting& sighting) {
  constexpr std::uint64_t kEnoughDraws = 50;
  const Emitter& emitter = subject.effect().emitters[index];
  const measure::ReplaySettings settings = subject.wholeReplay();
  const double played =
      static_cast<double>(settings.frames + 1) / settings.fps + emitter.prewarm - emitter.delay;
  const double step = stepSecondsOf(subject.effect(), settings.fps);
  if (sighting.born == 0) {
    if (emissionSecondsOf(emitter) >= played || !emitter.bursts.empty() || emitter.burst > 0)
      return std::nullopt;
    return Invisibility{
        {index, ParameterId::Duration},
        fmt::format("at {:.4g} births a second, emission ends before the first one", birthRateOf(emitter)),
        "lengthen the duration, or raise the rate"};
  }
  if (emitter.life.max() <= static_cast<float>(step)) {
    return Invisibility{{index, ParameterId::Life},
                        "every particle dies in the frame of its birth",
                        "give it a life of several frames"};
  }
  if (!sighting.lived) {
    const double lastBirth = emitter.delay + (birthRateOf(emitter) > 0 ? emissionSecondsOf(emitter) : 0);
    if (lastBirth + emitter.life.max() > emitter.prewarm || !emitter.bursts.empty()) return std::nullopt;
    return Invisibility{
        {index, ParameterId::Prewarm}, "it is over before the prewarming ends", "shorten the prewarm time"};
  }
  const auto isFixed = [](const Random& random) { return random.isConstant(); };
  const bool allAlike = emitter.life.isConstant() && emitter.size.start[0].isConstant() &&
                        !emitter.size.end && !emitter.color.end &&
                        std::all_of(emitter.color.start.begin(), emitter.color.start.end(), isFixed);
  if (emitter.life.max() >= played || !(allAlike || sighting.born >= kEnoughDraws)) return std::nullopt;
  return Invisibility{{index, ParameterId::Color, legacy::Key::StartAlpha},
                      "no particle has a size and a visible colour at the same time",
                      "compare how size and colour change over the life"};
}

}  // namespace

// First from the parameters, which name the cause best. An emitter that they do not rule out is replayed
// until its first visible particle.
void checkVisibility(LintedEffect& subject) {
  const std::vector<Emitter>& emitters = subject.effect().emitters;
  std::vector<Sighting> sightings(emitters.size());
  // An empty texture is read to its end, so that is done once however many emitters share it.
  std::map<std::pair<const image::Image*, bool>, Ink> inks;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const image::Texture& texture = subject.textures()[i];
    const auto [ink, isNew] = inks.try_emplace({texture.image.get(), emitters[i].look.premultiplyTexture});
    if (isNew) ink->second = inkOf(texture, emitters[i].look);
    sightings[i].texel = ink->second;
    sightings[i].cause = causeInParameters(emitters[i], i, sightings[i].texel);
  }

  const auto isOpen = [](const Sighting& sighting) { return !sighting.seen && !sighting.cause; };
  const auto anyOpen = [&] { return std::any_of(sightings.begin(), sightings.end(), isOpen); };
  const auto watch = [&](std::uint32_t, const sim::Player& player) {
    for (std::size_t i = 0; i < emitters.size(); ++i) {
      if (!isOpen(sightings[i])) continue;
      sightings[i].born = player.counters(i).born;
      sightings[i].lived |= player.frame()[i].count > 0;
      sightings[i].seen = showsAnything(player.frame()[i], emitters[i].look, sightings[i].texel);
    }
    return anyOpen();
  };
  if (anyOpen() && subject.play(thinned(subject.effect()), subject.wholeReplay(), watch)) {
    for (std::size_t i = 0; i < emitters.size(); ++i) {
      if (isOpen(sightings[i])) sightings[i].cause = causeInReplay(subject, i, sightings[i]);
    }
  }

  // One dead emitter among live ones is only a warning: the player still sees the effect.
  const bool othersShow =
      std::any_of(sightings.begin(), sightings.end(), [](const Sighting& s) { return !s.cause; });
  for (const Sighting& sighting : sightings) {
    if (!sighting.cause) continue;
    const auto& [place, reason, help] = *sighting.cause;
    Finding& finding = subject.report(rules::kNeverVisible, place, "nothing ever shows: " + reason, help);
    if (othersShow) finding.severity = Severity::Warning;
  }
  if (emitters.empty()) {
    subject.reportWhole(rules::kNeverVisible, ParameterId::None,
                        "nothing ever shows: the effect has no emitter", "add one");
  }
}

}  // namespace fx::particles

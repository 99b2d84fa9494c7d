// The checks on how particles look: their blend with their texture, and their colours.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/lint.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/estimates.h"
#include "render/appearance.h"

namespace fx::particles {
namespace {

/// The help depends on whether weighing the source by its alpha would hide the background.
void reportSolidBox(LintedEffect& subject, std::size_t index, const Look& look, const image::Image& texture) {
  Look byAlpha = look;
  byAlpha.blend.source = gl::kSrcAlpha;
  if (look.premultiplyTexture || render::alphaFaultOf(byAlpha, texture) == render::AlphaFault::SolidBox) {
    subject.report(rules::kBlendSolidBox, {index, ParameterId::Blend},
                   "this blend also draws the texture's background, so each particle shows as a square",
                   "for a glow on black use the additive blend (770 and 1); for a texture with alpha, the "
                   "normal one (770 and 771)");
    return;
  }
  Finding& finding = subject.report(
      rules::kBlendSolidBox, {index, ParameterId::Blend},
      "this blend draws the texture's clear parts as solid, because it needs a premultiplied texture",
      subject.isLegacy() ? fmt::format("{} does not premultiply it, so set blendFuncSource to 770",
                                       kTargetNames.of(subject.settings().target()))
                         : "use the additive or alpha blend, or set premultiplyTexture");
  const Value* source = subject.valueAt({index, ParameterId::Blend});
  if (subject.isLegacy() && source != nullptr && source->isNumber()) finding.fix = Fix{source->span, "770"};
}

void checkAlpha(LintedEffect& subject, std::size_t index, const Look& look, const image::Image& texture) {
  const render::AlphaFault fault = render::alphaFaultOf(look, texture);
  if (fault == render::AlphaFault::SolidBox) reportSolidBox(subject, index, look, texture);
  if (fault != render::AlphaFault::DarkFringe) return;
  // A texture that was stored premultiplied keeps its fringe under any blend.
  Look advised = look;
  advised.blend = kPremultipliedBlend;
  const bool byBlend = look.premultiplyTexture && look.blend == kAlphaBlend &&
                       render::alphaFaultOf(advised, texture) == render::AlphaFault::None;
  const std::string_view blend =
      subject.isLegacy() ? "set blendFuncSource to 1" : "use the premultiplied blend";
  Finding& finding = subject.report(
      rules::kBlendFringe, {index, ParameterId::Blend},
      "with this blend and texture the particles get dark edges",
      byBlend ? fmt::format("the texture is premultiplied on loading, so {}", blend)
              : "export the texture without premultiplied alpha, and with colour under its clear pixels");
  const Value* source = subject.valueAt({index, ParameterId::Blend});
  if (byBlend && subject.isLegacy() && source != nullptr) finding.fix = Fix{source->span, "1"};
}

/// An opaque image can only be added, or multiplied in.
void checkOpaqueFormat(LintedEffect& subject, std::size_t index, const Blend& blend) {
  if (blend.destination != gl::kOneMinusSrcAlpha) return;
  subject.report(rules::kBlendSolidBox, {index, ParameterId::Blend},
                 "the texture's GPU format has no alpha, so under this blend each particle shows as a square",
                 "pack the texture in a format with alpha, or add a glow on black (770 and 1)");
}

/// Creator paints an embedded image on a canvas, which keeps no colour under clear pixels.
bool isBoxOnlyOffCanvas(const LintedEffect& subject, const Look& look, const image::Texture& texture) {
  if (texture.source != image::Texture::Source::Embedded ||
      !traitsOf(subject.settings().target()).usesSystemDecoders ||
      render::alphaFaultOf(look, *texture.image) != render::AlphaFault::SolidBox)
    return false;
  image::Image painted = *texture.image;
  for (std::size_t i = 0; i < painted.rgba.size(); i += 4) {
    if (painted.rgba[i + 3] == 0) std::fill_n(&painted.rgba[i], 3, 0);
  }
  return render::alphaFaultOf(look, painted) != render::AlphaFault::SolidBox;
}

/// The pixels of a stand-in say nothing about the real image.
bool hasOwnPixels(const image::Texture& texture) {
  return texture.image && texture.source != image::Texture::Source::BuiltIn;
}

/// Whether it adds light, with a texture that is known.
bool canWashOut(const Emitter& emitter, const image::Texture& texture) {
  const auto [source, destination] = emitter.look.blend;
  return hasOwnPixels(texture) && gl::isBlendFactor(source) &&
         (destination == gl::kOne || destination == gl::kDstAlpha);
}

/// When the stream is at its fullest, or a burst has had some time to spread.
double busySecondsOf(const Effect& effect, const Emitter& emitter) {
  const double life = typicalLifeOf(emitter);
  if (const Emitter* parent = parentOf(effect, emitter)) {
    const bool isLate = emitter.descent.bornOn != BornOn::Birth;
    return busySecondsOf(effect, *parent) + (isLate ? typicalLifeOf(*parent) * 2 / 3 : 0) + life / 3;
  }
  const double filling = birthRateOf(emitter) > 0 ? std::min(emissionSecondsOf(emitter), life) : 0;
  return emitter.delay + std::max(filling, life / 3);
}

/// Whether the particles lie on top of each other, in a spot or along a beam no wider than one of them. Such
/// a glow is stacked in order to get a white core.
bool isGlow(const ParticleView& view) {
  if (view.count == 0) return false;
  const auto rangeOf = [&](Attribute attribute) {
    Interval range{view[attribute][0], view[attribute][0]};
    for (std::uint32_t slot = 1; slot < view.count; ++slot) {
      const double value = view[attribute][slot];
      range = {std::min(range.min, value), std::max(range.max, value)};
    }
    return range;
  };
  const Interval x = rangeOf(Attribute::X);
  const Interval y = rangeOf(Attribute::Y);
  return std::min(x.max - x.min, y.max - y.min) <= rangeOf(Attribute::Size).magnitude();
}

/// Draws one busy frame of the whole effect, and blames the largest emitter that adds light.
void checkWashOut(LintedEffect& subject) {
  constexpr float kNoticeableShare = 0.25F;
  // A matter of taste is not worth a long replay.
  constexpr double kMostParticleSteps = 2e7;
  const Effect& effect = subject.effect();
  // It is judged from the front, where the camera of a 3D game seldom stands.
  if (traitsOf(effect.timing).hasCreator3dHabits || effect.timeScale == 0) return;
  const std::vector<Emitter>& emitters = effect.emitters;
  std::size_t largest = emitters.size();
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const bool larger =
        largest == emitters.size() || emitters[i].maxParticles > emitters[largest].maxParticles;
    if (larger && canWashOut(emitters[i], subject.textures()[i])) largest = i;
  }
  if (largest == emitters.size()) return;
  measure::ReplaySettings settings = subject.wholeReplay();
  const double busyFrame =
      std::ceil(busySecondsOf(effect, emitters[largest]) / effect.timeScale * settings.fps);
  settings.frames = static_cast<std::uint32_t>(std::min<double>(busyFrame, settings.frames));
  double steps = 0;
  for (const Emitter& emitter : emitters)
    steps += emitter.maxParticles * (settings.frames * std::max<double>(1, effect.timeScale) +
                                     60.0 * founderOf(effect, emitter).prewarm);
  if (steps > kMostParticleSteps) return;

  float share = 0;
  subject.play(subject.effect(), settings, [&](std::uint32_t number, const sim::Player& player) {
    if (number < settings.frames) return true;
    if (isGlow(player.frame()[largest])) return false;
    share = render::washedOutShare(player.frame(), render::materialsOf(subject.effect(), subject.textures()));
    return false;
  });
  if (share <= kNoticeableShare) return;
  subject.report(
      rules::kWashOut, {largest, ParameterId::Blend},
      fmt::format("after {} s the particles overlap so much that about {:.0f}% of the effect is plain white",
                  roughNumber(1.0 * settings.frames / settings.fps), 5 * std::round(20 * share)),
      "use fewer, darker or more transparent particles");
}

constexpr std::array<std::string_view, 4> kChannelWords{"red", "green", "blue", "alpha"};

/// A colour component or its spread, as the file has it.
struct ColorNumber {
  const Value* value;
  double number;
};

void collectColorNumbers(const Value& value, std::vector<ColorNumber>& numbers) {
  // A curve's times and handles are no colours.
  if (value.key == "t" || value.key == "handles") return;
  if (const auto number = parseDouble(trimmed(value.text))) numbers.push_back({&value, *number});
  for (const Value& child : value.children) collectColorNumbers(child, numbers);
}

/// In file order.
std::vector<ColorNumber> colorNumbersOf(const LintedEffect& subject, std::size_t emitter,
                                        ParameterId parameter) {
  std::vector<ColorNumber> numbers;
  const auto collect = [&](const Value* value) {
    if (value != nullptr) collectColorNumbers(*value, numbers);
  };
  if (!subject.isLegacy()) {
    collect(subject.valueAt({emitter, parameter}));
    return numbers;
  }
  using legacy::Key;
  // A binary plist has no positions to sort by, so there this order stays.
  for (const Key red : {Key::StartRed, Key::StartRedVariance, Key::EndRed, Key::EndRedVariance}) {
    for (std::size_t channel = 0; channel < kChannelWords.size(); ++channel) {
      collect(subject.valueAt({emitter, ParameterId::Color, red + 2 * channel}));
    }
  }
  std::stable_sort(numbers.begin(), numbers.end(), [](const ColorNumber& a, const ColorNumber& b) {
    return a.value->span.offset < b.value->span.offset;
  });
  return numbers;
}

/// One edit from the first number to the last, which keeps the bytes between them.
std::optional<Fix> scaledDown(const SourceText& source, const std::vector<ColorNumber>& numbers) {
  if (source.encoding == Encoding::Binary) return std::nullopt;
  Fix fix{{numbers.front().value->span.offset, 0}};
  for (const auto& [value, number] : numbers) {
    // An engine cuts the fraction off what is tagged as an integer.
    const bool tagged = value->kind == Value::Kind::Integer && source.text[value->span.offset - 1] == '>';
    Span span = value->span;
    std::string text = formatNumber(std::round(number / 255 * 1e4) / 1e4);
    if (tagged) {
      constexpr std::string_view kOpen = "<integer>";
      constexpr std::string_view kClose = "</integer>";
      if (span.offset < kOpen.size()) return std::nullopt;
      span = {static_cast<std::uint32_t>(span.offset - kOpen.size()),
              static_cast<std::uint32_t>(span.length + kOpen.size() + kClose.size())};
      if (!source.at(span).starts_with(kOpen) || !source.at(span).ends_with(kClose)) return std::nullopt;
      text = fmt::format("<real>{}</real>", text);
    }
    if (fix.replacement.empty()) fix.span.offset = span.offset;
    if (span.offset < fix.span.end()) return std::nullopt;
    fix.replacement.append(source.at({fix.span.end(), span.offset - fix.span.end()})).append(text);
    fix.span.length = span.end() - fix.span.offset;
  }
  return fix;
}

/// Finds colours that were written from 0 to 255. It reads the file, since the fix rewrites each number
/// there.
void checkColorScale(LintedEffect& subject, std::size_t emitter, ParameterId parameter) {
  // Sliders overshoot a little, and linear light or a factor may be several times white.
  const bool mayBeBright =
      subject.effect().colorSpace == ColorSpace::Linear || parameter != ParameterId::Color;
  const double telltale = mayBeBright ? 16 : 2;
  std::vector<ColorNumber> numbers = colorNumbersOf(subject, emitter, parameter);
  std::erase_if(numbers, [](const ColorNumber& color) { return std::abs(color.number) <= 1; });
  const auto first = std::find_if(numbers.begin(), numbers.end(),
                                  [&](const ColorNumber& color) { return color.number > telltale; });
  if (first == numbers.end()) return;
  const EmitterField place{emitter, parameter, legacy::findKey(first->value->key)};
  const std::string others =
      numbers.size() > 1 ? fmt::format(" (and {} above 1)", counted(numbers.size() - 1, "more value")) : "";
  Finding& finding = subject.report(
      rules::kColorScale, place,
      fmt::format("{} {} {}{}, but colours run from 0 to 1, so it shows as full strength",
                  subject.nameOf(place), subject.isLegacy() ? "is" : "holds", first->number, others),
      "write values from 0 to 1");
  const auto staysTooLarge = [&](const ColorNumber& color) { return color.number / 255 > telltale; };
  if (std::any_of(numbers.begin(), numbers.end(), staysTooLarge)) return;
  finding.help = fmt::format("if the scale is 0 to 255, write {:.4g}", first->number / 255);
  finding.fix = scaledDown(subject.file().source(), numbers);
}

/// A change of one colour channel over a particle's life. `fps` counts frames in a second of that life.
struct Fade {
  std::size_t channel = 0;
  double start = 0;
  double end = 0;
  /// Whether each step is cut to a byte, and not rounded.
  bool cut = false;

  double change() const { return std::abs(end - start); }
  /// With a longer life a frame's step is lost, or becomes a whole level.
  double longestLife(double fps) const { return change() * 255 * (cut ? 1 : 2) / fps; }
  /// Cutting takes a level from a falling channel in each frame, right past its end. All others stall.
  bool races() const { return cut && end < start; }
  double secondsToZero(double fps) const { return start * 255 / fps; }
  /// The widest gap between what is meant and what is shown, over a life past `longestLife`.
  double error(double life, double fps) const {
    return races() ? std::min(life, secondsToZero(fps)) * (fps / 255.0 - change() / life) : change();
  }
  /// A fade-out that never happens ends with a pop, however faint the particle is.
  double visibility(double life, double fps) const {
    return channel == 3 && end < start / 10 && !races() ? 1 : error(life, fps);
  }
};

bool blendsByAlpha(const Look& look) {
  const auto readsAlpha = [](std::int32_t factor) {
    return factor == gl::kSrcAlpha || factor == gl::kOneMinusSrcAlpha || factor == gl::kSrcAlphaSaturate;
  };
  return readsAlpha(look.blend.source) || readsAlpha(look.blend.destination);
}

/// Names the longest life, in hundredths of a second, under which a replay of one particle shows all `fades`
/// move.
std::string adviceOnStall(LintedEffect& subject, const Emitter& emitter, const std::vector<Fade>& fades) {
  constexpr int kMostTries = 8;
  measure::ReplaySettings settings = subject.chosenReplay();
  settings.frames = 4;
  Effect probe{.timing = subject.effect().timing,
               .emitters = {{.id = emitter.id, .maxParticles = 1}},
               .timeScale = subject.effect().timeScale};
  Emitter& single = probe.emitters[0];
  single.rate = limits::kBirthsPerSecond;
  single.color.end = single.color.start;
  double longest = typicalLifeOf(emitter);
  for (const Fade& fade : fades) {
    single.color.start[fade.channel] = Random::constant(static_cast<float>(fade.start));
    (*single.color.end)[fade.channel] = Random::constant(static_cast<float>(fade.end));
    longest = std::min(longest, fade.longestLife(settings.fps / double{probe.timeScale}));
  }
  auto hundredths = static_cast<int>(longest * 100 * (1 - 1e-6));
  for (int tries = 0; tries < kMostTries && hundredths > 0; ++tries, hundredths -= hundredths / 100 + 1) {
    single.life = Random::constant(static_cast<float>(hundredths / 100.0));
    std::array<std::set<float>, 4> seen;
    subject.tryOut(probe, settings, [&](std::uint32_t, const sim::Player& player) {
      const ParticleView& view = player.frame()[0];
      for (std::size_t channel = 0; channel < seen.size() && view.count > 0; ++channel)
        seen[channel].insert(view.columns[static_cast<std::size_t>(Attribute::Red) + channel][0]);
      return true;
    });
    if (std::any_of(fades.begin(), fades.end(),
                    [&](const Fade& fade) { return seen[fade.channel].size() < 2; }))
      continue;
    const std::string shorten =
        fmt::format("keep the life{} under {} s", emitter.life.isConstant() ? "" : ", with its variance,",
                    hundredths / 100.0);
    // A far shorter life would make another effect of it.
    if (hundredths / 100.0 < typicalLifeOf(emitter) / 4)
      return "widen the change or leave it out, or else " + shorten;
    return shorten + ", or widen the change";
  }
  return "shorten the life, widen the change, or end on exactly the colour that it starts with";
}

/// A colour that is kept in a byte cannot follow a slow fade.
void checkColorStall(LintedEffect& subject, std::size_t index, const Emitter& emitter) {
  constexpr double kNoticeableChange = 0.1;
  constexpr double kPlainChange = 50.0 / 255;
  const ColorSteps steps = traitsOf(subject.effect().timing).colors;
  if ((steps != ColorSteps::Rounded && steps != ColorSteps::Cut) || !emitter.color.end) return;
  if (subject.effect().timeScale == 0) return;
  const double fps = subject.chosenReplay().fps / double{subject.effect().timeScale};
  const double life = typicalLifeOf(emitter);
  std::optional<Fade> worst;
  std::vector<Fade> stalled;
  for (const std::size_t channel : {3, 0, 1, 2}) {
    if (channel == 3 && !blendsByAlpha(emitter.look)) continue;
    const Fade fade{channel, std::clamp(emitter.color.start[channel].mean(), 0.0F, 1.0F),
                    std::clamp((*emitter.color.end)[channel].mean(), 0.0F, 1.0F), steps == ColorSteps::Cut};
    if (life <= fade.longestLife(fps) || fade.error(life, fps) < kNoticeableChange) continue;
    stalled.push_back(fade);
    if (!worst || fade.visibility(life, fps) > worst->visibility(life, fps)) worst = fade;
  }
  if (!worst) return;
  const double racing = std::min(life, worst->secondsToZero(fps));
  const std::string start = roughNumberAgainst(worst->start, worst->end);
  const std::string outcome =
      worst->races()
          ? fmt::format("drops it to {} within {} s",
                        roughNumber(racing < life ? 0 : worst->start - life * fps / 255), roughNumber(racing))
          : "leaves it at " + start;
  const std::string_view seen = worst->channel != 3         ? "turn the wrong colour"
                                : worst->races()            ? "fade too soon"
                                : worst->end < worst->start ? "never fade"
                                                            : "never fade in";
  Finding& finding = subject.report(
      rules::kColorStall, {index, ParameterId::Color, legacy::Key::EndRed + 2 * worst->channel},
      fmt::format("the particles {}: {} should go from {} to {} in {} s, but that is too slow for Creator, "
                  "which at {} fps {}",
                  seen, kChannelWords[worst->channel], start, roughNumberAgainst(worst->end, worst->start),
                  roughNumber(life), subject.chosenReplay().fps, outcome),
      adviceOnStall(subject, emitter, stalled));
  if (worst->visibility(life, fps) < kPlainChange) finding.severity = Severity::Note;
}

}  // namespace

void checkAppearance(LintedEffect& subject) {
  const std::vector<Emitter>& emitters = subject.effect().emitters;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const image::Texture& texture = subject.textures()[i];
    if (texture.lacksAlpha) checkOpaqueFormat(subject, i, emitters[i].look.blend);
    const Look look = render::lookOfTexels(emitters[i].look, texture);
    if (hasOwnPixels(texture) && !isBoxOnlyOffCanvas(subject, look, texture))
      checkAlpha(subject, i, look, *texture.image);
    if (hasOwnPixels(texture) && look.tiles() > 1) checkFlipbook(subject, i, *texture.image);
  }
  checkWashOut(subject);
}

void checkColors(LintedEffect& subject) {
  const std::vector<Emitter>& emitters = subject.effect().emitters;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    // A component's colours are bytes by right.
    if (subject.file().format != Format::Component3d) checkColorScale(subject, i, ParameterId::Color);
    if (subject.file().format == Format::Json) {
      if (emitters[i].overLoop.color != OverLoop().color)
        checkColorScale(subject, i, ParameterId::ColorOverLoop);
      if (emitters[i].look.tint != Look().tint) checkColorScale(subject, i, ParameterId::Tint);
    }
    checkColorStall(subject, i, emitters[i]);
  }
}

}  // namespace fx::particles

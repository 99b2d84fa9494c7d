#include "kinds/particles/lint/subject.h"

#include <fmt/core.h>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/origin.h"
#include "measure/effect_source.h"

namespace fx::particles {
namespace {

/// About a second.
constexpr double kMostTriedEffort = 6e8;

}  // namespace

LintedEffect::LintedEffect(const project::InputFile& place, const EffectFile& file,
                           std::span<const image::Texture> textures, const project::Settings& settings,
                           Findings& findings)
    : place_(place),
      file_(file),
      effect_(file.effect.value()),
      textures_(textures),
      settings_(settings),
      findings_(findings),
      reporter_(file.source(), findings) {}

const Value* LintedEffect::valueAt(const EmitterField& place) const {
  const Value& root = file().root();
  if (isLegacy()) return root.find(nameOf(place));
  return root.find("emitters")->children[place.emitter].find(keyOf(place.parameter));
}

std::string LintedEffect::nameOf(const EmitterField& place) const {
  if (!isLegacy()) return std::string(keyOf(place.parameter));
  if (place.legacyKey) return std::string(legacy::infoOf(*place.legacyKey).name);
  return formats::originOf(file(), place.emitter, place.parameter).key;
}

bool LintedEffect::writesZeroLife() const {
  if (!isLegacy()) return false;
  const Value* life = valueAt({0, ParameterId::Life});
  return life != nullptr && parseDouble(trimmed(life->text)) == 0.0;
}

Finding& LintedEffect::report(const Rule& rule, const EmitterField& place, std::string message,
                              std::string help) {
  formats::Origin origin = formats::originOf(file(), place.emitter, place.parameter);
  if (isLegacy() && place.legacyKey) {
    const Value* value = valueAt(place);
    origin = {value != nullptr ? value->span : Span{}, nameOf(place)};
  }
  if (effect_.emitters.size() > 1) {
    message = fmt::format("in emitter {}, {}", inQuotes(effect_.emitters[place.emitter].id), message);
  }
  return reporter_.add(rule, origin.span, origin.key, std::move(message), std::move(help));
}

Finding& LintedEffect::reportWhole(const Rule& rule, ParameterId parameter, std::string message,
                                   std::string help) {
  if (isLegacy()) return report(rule, {0, parameter}, std::move(message), std::move(help));
  const Span span = effect_.emitters.size() == 1 ? formats::originOf(file(), 0, parameter).span
                                                 : file().root().find("emitters")->keySpan;
  return reporter_.add(rule, span, "/emitters", std::move(message), std::move(help));
}

measure::ReplaySettings LintedEffect::chosenReplay() const {
  return measure::replaySettings(settings_.replay, effect_);
}

measure::ReplaySettings LintedEffect::wholeReplay() const {
  measure::ReplayChoices choices = settings_.replay;
  choices.frames.reset();
  return measure::replaySettings(choices, effect_);
}

bool LintedEffect::play(const Effect& effect, const measure::ReplaySettings& settings, const Watcher& watch) {
  if (!playable_) return false;
  measure::EffectSource source(file().source().path, effect, settings);
  source.restart(0);
  for (std::uint32_t number = 1; number <= settings.frames; ++number) {
    if (const auto frame = source.next(); !frame) {
      findings_.push_back(frame.error());
      playable_ = false;
      break;
    }
    if (!watch(number, source.player()) || source.player().finished()) break;
  }
  return playable_;
}

bool LintedEffect::playWhole(const Effect& effect, const measure::ReplaySettings& settings,
                             const Watcher& watch) {
  if (playable_ && sim::EffortMeter(effect, settings.fps).foreseen(settings.frames) > kMostTriedEffort) {
    measure::EffectSource source(file().source().path, effect, settings);
    if (std::optional<Finding> refusal = source.refusalOfRuns(1, settings.frames)) {
      findings_.push_back(*std::move(refusal));
      playable_ = false;
    }
  }
  return play(effect, settings, watch);
}

bool LintedEffect::tryOut(const Effect& effect, const measure::ReplaySettings& settings,
                          const Watcher& watch) {
  const sim::EffortMeter meter(effect, settings.fps);
  if (!playable_ || triedEffort_ + meter.foreseen(settings.frames) > kMostTriedEffort) return false;
  triedEffort_ += meter.foreseen(0);
  sim::Player player(effect, {.seed = settings.seed});
  for (std::uint32_t number = 1; number <= settings.frames; ++number) {
    player.advance(1.0 / settings.fps);
    triedEffort_ += static_cast<double>(meter.ofFrame(player));
    if (!watch(number, player) || player.finished()) break;
  }
  return true;
}

}  // namespace fx::particles

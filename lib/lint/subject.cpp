#include "lint/subject.h"

#include <fmt/core.h>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "project/origin.h"
#include "replay/effect_source.h"

namespace fx::lint {

Subject::Subject(const project::Input& input, std::span<const project::Texture> textures,
                 const project::Settings& settings, Findings& findings)
    : input_(input),
      effect_(input.content.effect.value()),
      textures_(textures),
      settings_(settings),
      findings_(findings),
      reporter_(input.content.source, findings) {}

const Value* Subject::valueAt(const Place& place) const {
  const Value& root = file().document.root;
  if (isLegacy()) return root.find(nameOf(place));
  return root.find("emitters")->children[place.emitter].find(place.field);
}

std::string Subject::nameOf(const Place& place) const {
  if (!isLegacy()) return std::string(place.field);
  if (!place.legacyKey.empty()) return std::string(place.legacyKey);
  return project::originOf(file(), place.emitter, place.field).key;
}

bool Subject::writesZeroLife() const {
  if (!isLegacy()) return false;
  const Value* life = valueAt({0, "life"});
  return life != nullptr && parseDouble(trimmed(life->text)) == 0.0;
}

Finding& Subject::report(const Rule& rule, const Place& place, std::string message, std::string help) {
  project::Origin origin = project::originOf(file(), place.emitter, place.field);
  if (isLegacy() && !place.legacyKey.empty()) {
    const Value* value = valueAt(place);
    origin = {value != nullptr ? value->span : Span{}, std::string(place.legacyKey)};
  }
  if (effect_.emitters.size() > 1) {
    message = fmt::format("in emitter {}, {}", inQuotes(effect_.emitters[place.emitter].id), message);
  }
  return reporter_.add(rule, origin.span, origin.key, std::move(message), std::move(help));
}

Finding& Subject::reportWhole(const Rule& rule, std::string_view field, std::string message,
                              std::string help) {
  if (isLegacy()) return report(rule, {0, field}, std::move(message), std::move(help));
  const Span span = effect_.emitters.size() == 1 ? project::originOf(file(), 0, field).span
                                                 : file().document.root.find("emitters")->keySpan;
  return reporter_.add(rule, span, "/emitters", std::move(message), std::move(help));
}

replay::ReplaySettings Subject::chosenReplay() const {
  return replay::replaySettings(settings_.replay, effect_);
}

replay::ReplaySettings Subject::wholeReplay() const {
  project::ReplayChoices choices = settings_.replay;
  choices.frames.reset();
  return replay::replaySettings(choices, effect_);
}

bool Subject::play(const Effect& effect, const replay::ReplaySettings& settings, const Watcher& watch) {
  if (!playable_) return false;
  replay::EffectSource source(file().source.path, effect, settings);
  source.restart(0);
  for (std::uint32_t number = 1; number <= settings.frames; ++number) {
    if (const auto frame = source.next(); !frame) {
      findings_.push_back(frame.error());
      playable_ = false;
      break;
    }
    if (!watch(number, source.simulation()) || source.simulation().finished()) break;
  }
  return playable_;
}

}  // namespace fx::lint

#include "replay/particle_kind.h"

#include "replay/contender.h"
#include "replay/effect_source.h"
#include "replay/judge.h"

namespace fx::replay {
namespace {

Comparison judgeIfOpen(Outcome<Contender> before, Outcome<Contender> after,
                       const CompareOptions& options = {}) {
  if (before && after) return judge(*before, *after, options);
  Findings findings = before ? Findings() : before.error();
  if (!after) findings.insert(findings.end(), after.error().begin(), after.error().end());
  return unreadable(std::move(findings));
}

bool isOutdated(const Premises& stored, const Premises& now) {
  if (stored.settings != now.settings || stored.reading != now.reading || stored.unknowns != now.unknowns)
    return true;
  if (!stored.identity || !now.identity) return stored.identity.has_value() != now.identity.has_value();
  return stored.identity->effect != now.identity->effect || stored.identity->seed != now.identity->seed ||
         stored.identity->generator != now.identity->generator;
}

}  // namespace

Outcome<Playback> ParticleKind::open(const Subject& subject) const {
  return openParticles(subject);
}

Outcome<std::string> ParticleKind::record(const Subject& subject, const SourceText* previous) const {
  const Played<Baseline> earlier = previous != nullptr ? readBaseline(*previous) : Finding();
  Outcome<Contender> contender = openContender(subject, earlier ? &earlier->premises : nullptr);
  if (!contender) return contender.error();
  const Played<Baseline> baseline = recordBaseline(*contender);
  if (!baseline) return Findings{baseline.error()};
  return writeBaseline(*baseline);
}

Comparison ParticleKind::check(const SourceText& baseline, const Subject& subject) const {
  Outcome<Contender> stored = openContender(baseline);
  if (!stored) return unreadable(stored.error());
  Outcome<Contender> played = openContender(subject, &stored->known.premises, Length::Baselines);
  if (!played) return unreadable(played.error());
  Comparison comparison = judge(*stored, *played);
  const bool dumpChanged = stored->isDump() && played->isDump() && comparison.verdict != Verdict::Identical;
  if (dumpChanged && comparison.cause == Cause::Unknown) comparison.cause = Cause::File;
  comparison.stale = isOutdated(stored->known.premises, played->known.premises);
  return comparison;
}

Comparison ParticleKind::compare(const Subject& before, const Subject& after,
                                 const CompareOptions& options) const {
  return judgeIfOpen(openContender(before), openContender(after), options);
}

Comparison ParticleKind::compareWithBaseline(const Subject& before, const SourceText& after) const {
  Outcome<Contender> stored = openContender(after);
  if (!stored) return unreadable(stored.error());
  Outcome<Contender> played = openContender(before, &stored->known.premises, Length::Baselines);
  return judgeIfOpen(std::move(played), std::move(stored));
}

Comparison ParticleKind::compareBaselines(const SourceText& before, const SourceText& after) const {
  return judgeIfOpen(openContender(before), openContender(after));
}

Outcome<Cost> ParticleKind::cost(const Subject& subject, std::uint32_t seeds) const {
  const std::optional<Effect>& effect = subject.input.content.effect;
  if (!effect) return Kind::cost(subject, seeds);
  Findings ofTextures;
  return asOutcome(measureCost(subject.path(), *effect, subject.textures.resolve(subject.input, ofTextures),
                               replaySettings(subject.settings.replay, *effect), seeds));
}

}  // namespace fx::replay

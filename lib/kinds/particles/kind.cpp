#include "kinds/particles/kind.h"

#include "kinds/particles/contender.h"
#include "kinds/particles/judge.h"
#include "measure/effect_source.h"

namespace fx::particles {
namespace {

gate::Comparison judgeIfOpen(OrFindings<Contender> before, OrFindings<Contender> after,
                             const gate::CompareOptions& options = {}) {
  if (before && after) return judge(*before, *after, options);
  Findings findings = before ? Findings() : before.error();
  if (!after) findings.insert(findings.end(), after.error().begin(), after.error().end());
  return gate::unreadable(std::move(findings));
}

bool isOutdated(const Premises& stored, const Premises& now) {
  if (stored.settings != now.settings || stored.reading != now.reading || stored.unknowns != now.unknowns)
    return true;
  if (!stored.identity || !now.identity) return stored.identity.has_value() != now.identity.has_value();
  return stored.identity->effect != now.identity->effect || stored.identity->seed != now.identity->seed ||
         stored.identity->generator != now.identity->generator;
}

}  // namespace

OrFindings<measure::Playback> ParticleKind::open(const gate::Subject& subject) const {
  return openParticles(subject);
}

OrFindings<std::string> ParticleKind::record(const gate::Subject& subject, const SourceText* previous) const {
  const OrFinding<Baseline> earlier = previous != nullptr ? readBaseline(*previous) : Finding();
  OrFindings<Contender> contender = openContender(subject, earlier ? &earlier->premises : nullptr);
  if (!contender) return contender.error();
  const OrFinding<Baseline> baseline = recordBaseline(*contender);
  if (!baseline) return Findings{baseline.error()};
  return writeBaseline(*baseline);
}

gate::Comparison ParticleKind::check(const SourceText& baseline, const gate::Subject& subject) const {
  OrFindings<Contender> stored = openContender(baseline);
  if (!stored) return gate::unreadable(stored.error());
  OrFindings<Contender> played = openContender(subject, &stored->known.premises, Length::Baselines);
  if (!played) return gate::unreadable(played.error());
  gate::Comparison comparison = judge(*stored, *played);
  const bool dumpChanged =
      stored->isDump() && played->isDump() && comparison.verdict != gate::Verdict::Identical;
  if (dumpChanged && comparison.cause == gate::Cause::Unknown) comparison.cause = gate::Cause::File;
  comparison.stale = isOutdated(stored->known.premises, played->known.premises);
  return comparison;
}

gate::Comparison ParticleKind::compare(const gate::Subject& before, const gate::Subject& after,
                                       const gate::CompareOptions& options) const {
  return judgeIfOpen(openContender(before), openContender(after), options);
}

gate::Comparison ParticleKind::compareWithBaseline(const gate::Subject& before,
                                                   const SourceText& after) const {
  OrFindings<Contender> stored = openContender(after);
  if (!stored) return gate::unreadable(stored.error());
  OrFindings<Contender> played = openContender(before, &stored->known.premises, Length::Baselines);
  return judgeIfOpen(std::move(played), std::move(stored));
}

gate::Comparison ParticleKind::compareBaselines(const SourceText& before, const SourceText& after) const {
  return judgeIfOpen(openContender(before), openContender(after));
}

OrFindings<measure::Cost> ParticleKind::cost(const gate::Subject& subject, std::uint32_t seeds) const {
  const std::optional<Effect>& effect = subject.input.content.effect;
  if (!effect) return gate::Kind::cost(subject, seeds);
  Findings ofTextures;
  return orFindings(measure::measureCost(subject.path(), *effect,
                                         subject.textures.resolve(subject.input, ofTextures),
                                         measure::replaySettings(subject.settings.replay, *effect), seeds));
}

}  // namespace fx::particles

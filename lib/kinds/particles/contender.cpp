#include "kinds/particles/contender.h"

#include <algorithm>

#include "gate/baseline_text.h"
#include "kinds/particles/dump/dump_source.h"
#include "measure/effect_source.h"

namespace fx::particles {
namespace {

measure::ReplaySettings settingsFor(const gate::Subject& subject, const Premises* earlier) {
  measure::ReplaySettings settings = earlier != nullptr ? earlier->settings : measure::ReplaySettings{};
  const measure::ReplayChoices& choices = subject.settings.replay;
  settings.frames = choices.frames.value_or(settings.frames);
  settings.framesChosen |= choices.frames.has_value();
  settings.fps = choices.fps.value_or(settings.fps);
  settings.scale = choices.scale.value_or(settings.scale);
  settings.simulation = subject.simulation.value_or(settings.simulation);
  if (choices.seed) settings.seed = choices.seed;
  return settings;
}

Reading readingFor(const gate::Subject& subject, const Premises* earlier) {
  Reading reading{subject.settings.target, subject.settings.yAxis};
  if (earlier == nullptr || !earlier->reading) return reading;
  if (!subject.targetChosen) reading.target = earlier->reading->target;
  if (!subject.yAxisChosen) reading.yAxis = earlier->reading->yAxis;
  return reading;
}

project::Input readAgain(const gate::Subject& subject, const Reading& reading) {
  project::Settings settings = subject.settings;
  settings.target = reading.target;
  settings.yAxis = reading.yAxis;
  const SourceText& source = subject.input.content.source;
  return project::loadInput(subject.input.file, encodeLike(source, source.text), settings);
}

OrFindings<Contender> openDump(const gate::Subject& subject, const Premises* earlier) {
  measure::ReplaySettings settings = settingsFor(subject, earlier);
  // The seed in an effect's baseline says nothing about which run of a dump to take.
  if (earlier != nullptr && earlier->identity) settings.seed = subject.settings.replay.seed;
  OrFinding<std::unique_ptr<DumpSource>> dump = DumpSource::open(subject.input.file, settings.seed);
  if (!dump) return Findings{dump.error()};
  const std::uint32_t length = (*dump)->length();
  if (!settings.framesChosen) settings.frames = std::max(length, std::uint32_t{1});
  return Contender{.known = {.premises = {.settings = settings, .unknowns = (*dump)->unknowns()}},
                   .source = *std::move(dump),
                   .ownFrames = length};
}

OrFindings<Contender> openEffect(const gate::Subject& subject, const Premises* earlier, Length length) {
  Contender contender;
  Premises& premises = contender.known.premises;
  std::optional<project::Input> reread;
  const Reading reading = readingFor(subject, earlier);
  if (isLegacy(subject.input.content.format)) {
    premises.reading = reading;
    if (reading != Reading{subject.settings.target, subject.settings.yAxis})
      reread = readAgain(subject, reading);
  }
  const project::Input& input = reread ? *reread : subject.input;
  if (!input.content.effect) return gate::errorsOf(input);

  Effect& effect = contender.effect.emplace(*input.content.effect);
  measure::ReplaySettings& settings = premises.settings = settingsFor(subject, earlier);
  effect.seed = settings.seed.value_or(effect.seed);
  effect.generator = subject.generator.value_or(effect.generator);
  contender.ownFrames = defaultFrameCount(effect, settings.fps);
  if (!settings.framesChosen && (earlier == nullptr || length == Length::Own))
    settings.frames = contender.ownFrames;

  Findings ofTextures;
  textures::TextureLibrary& textures = reread ? subject.texturesFor(reading.target) : subject.textures;
  premises.identity = identityOf(effect, textures.resolve(input, ofTextures));
  // A length that only the baseline states is a file's word, and lifts no limit.
  const auto bound = subject.settings.replay.frames ? measure::EffectSource::Bound::Nothing
                                                    : measure::EffectSource::Bound::AllRuns;
  contender.source = std::make_unique<measure::EffectSource>(subject.path(), effect, settings, bound);
  return contender;
}

}  // namespace

OrFindings<Contender> openContender(const gate::Subject& subject, const Premises* earlier, Length length) {
  return subject.input.kind == project::InputKind::Dump ? openDump(subject, earlier)
                                                        : openEffect(subject, earlier, length);
}

OrFindings<Contender> openContender(const SourceText& baseline) {
  OrFinding<Baseline> known = readBaseline(baseline);
  if (!known) return Findings{known.error()};
  if (measure::hashOf(known->trace) != known->hash) {
    return Findings{gate::damageFinding(baseline.path, "its hash is not that of its frames")};
  }
  const std::uint32_t frames = known->premises.settings.frames;
  return Contender{.known = *std::move(known), .ownFrames = frames};
}

OrFindings<measure::Playback> openParticles(const gate::Subject& subject) {
  if (subject.input.kind == project::InputKind::Dump) {
    OrFindings<Contender> dump = openDump(subject, nullptr);
    if (!dump) return dump.error();
    return measure::Playback{std::move(dump->source), dump->settings()};
  }
  const std::optional<Effect>& effect = subject.input.content.effect;
  if (!effect) return gate::errorsOf(subject.input);
  const measure::ReplaySettings settings = measure::replaySettings(subject.settings.replay, *effect);
  if (!subject.generator)
    return measure::Playback{std::make_unique<measure::EffectSource>(subject.path(), *effect, settings),
                             settings};
  Effect other = *effect;
  other.generator = *subject.generator;
  return measure::Playback{std::make_unique<measure::EffectSource>(subject.path(), other, settings),
                           settings};
}

OrFinding<Baseline> recordBaseline(Contender& contender) {
  constexpr std::size_t kStoredDots = 40;
  measure::FrameSource& source = *contender.source;
  Baseline baseline{.premises = contender.known.premises};
  OrFinding<measure::Trace> trace =
      measure::recordTrace(source, contender.settings(), measure::TraceDetail::Full);
  if (!trace) return trace.error();
  baseline.trace = *std::move(trace);
  baseline.hash = measure::hashOf(baseline.trace);
  if (contender.effect) baseline.steady = steadyHash(*contender.effect, contender.settings().frames);

  OrFinding<measure::SeedStatistics> profile =
      measure::measureStatistics(source, measure::planBaselineStatistics(baseline.trace));
  if (!profile) return profile.error();
  baseline.profile = *std::move(profile);

  OrFinding<measure::DotSample> sample =
      measure::sampleDots(source, measure::busiestFrame(baseline.trace), kStoredDots);
  if (!sample) return sample.error();
  baseline.sample = *std::move(sample);
  return baseline;
}

}  // namespace fx::particles

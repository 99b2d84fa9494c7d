#include "replay/contender.h"

#include <algorithm>

#include "replay/baseline_text.h"
#include "replay/dump/dump_source.h"
#include "replay/effect_source.h"

namespace fx::replay {
namespace {

ReplaySettings settingsFor(const Subject& subject, const Premises* earlier) {
  ReplaySettings settings = earlier != nullptr ? earlier->settings : ReplaySettings{};
  const project::ReplayChoices& choices = subject.settings.replay;
  settings.frames = choices.frames.value_or(settings.frames);
  settings.framesChosen |= choices.frames.has_value();
  settings.fps = choices.fps.value_or(settings.fps);
  settings.scale = choices.scale.value_or(settings.scale);
  settings.simulation = subject.simulation.value_or(settings.simulation);
  if (choices.seed) settings.seed = choices.seed;
  return settings;
}

Reading readingFor(const Subject& subject, const Premises* earlier) {
  Reading reading{subject.settings.target, subject.settings.yAxis};
  if (earlier == nullptr || !earlier->reading) return reading;
  if (!subject.targetChosen) reading.target = earlier->reading->target;
  if (!subject.yAxisChosen) reading.yAxis = earlier->reading->yAxis;
  return reading;
}

project::Input readAgain(const Subject& subject, const Reading& reading) {
  project::Settings settings = subject.settings;
  settings.target = reading.target;
  settings.yAxis = reading.yAxis;
  const SourceText& source = subject.input.content.source;
  return project::loadInput(subject.input.file, encodeLike(source, source.text), settings);
}

Outcome<Contender> openDump(const Subject& subject, const Premises* earlier) {
  ReplaySettings settings = settingsFor(subject, earlier);
  // The seed in an effect's baseline says nothing about which run of a dump to take.
  if (earlier != nullptr && earlier->identity) settings.seed = subject.settings.replay.seed;
  Played<std::unique_ptr<DumpSource>> dump = DumpSource::open(subject.input.file, settings.seed);
  if (!dump) return Findings{dump.error()};
  const std::uint32_t length = (*dump)->length();
  if (!settings.framesChosen) settings.frames = std::max(length, std::uint32_t{1});
  return Contender{.known = {.premises = {.settings = settings, .unknowns = (*dump)->unknowns()}},
                   .source = *std::move(dump),
                   .ownFrames = length};
}

Outcome<Contender> openEffect(const Subject& subject, const Premises* earlier, Length length) {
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
  if (!input.content.effect) return errorsOf(input);

  Effect& effect = contender.effect.emplace(*input.content.effect);
  ReplaySettings& settings = premises.settings = settingsFor(subject, earlier);
  effect.seed = settings.seed.value_or(effect.seed);
  effect.generator = subject.generator.value_or(effect.generator);
  contender.ownFrames = defaultFrameCount(effect, settings.fps);
  if (!settings.framesChosen && (earlier == nullptr || length == Length::Own))
    settings.frames = contender.ownFrames;

  Findings ofTextures;
  project::TextureLibrary& textures = reread ? subject.texturesFor(reading.target) : subject.textures;
  premises.identity = identityOf(effect, textures.resolve(input, ofTextures));
  // A length that only the baseline states is a file's word, and lifts no limit.
  const auto bound =
      subject.settings.replay.frames ? EffectSource::Bound::Nothing : EffectSource::Bound::AllRuns;
  contender.source = std::make_unique<EffectSource>(subject.path(), effect, settings, bound);
  return contender;
}

}  // namespace

Outcome<Contender> openContender(const Subject& subject, const Premises* earlier, Length length) {
  return subject.input.kind == project::InputKind::Dump ? openDump(subject, earlier)
                                                        : openEffect(subject, earlier, length);
}

Outcome<Contender> openContender(const SourceText& baseline) {
  Played<Baseline> known = readBaseline(baseline);
  if (!known) return Findings{known.error()};
  if (hashOf(known->trace) != known->hash) {
    return Findings{damageFinding(baseline.path, "its hash is not that of its frames")};
  }
  const std::uint32_t frames = known->premises.settings.frames;
  return Contender{.known = *std::move(known), .ownFrames = frames};
}

Outcome<Playback> openParticles(const Subject& subject) {
  if (subject.input.kind == project::InputKind::Dump) {
    Outcome<Contender> dump = openDump(subject, nullptr);
    if (!dump) return dump.error();
    return Playback{std::move(dump->source), dump->settings()};
  }
  const std::optional<Effect>& effect = subject.input.content.effect;
  if (!effect) return errorsOf(subject.input);
  const ReplaySettings settings = replaySettings(subject.settings.replay, *effect);
  if (!subject.generator)
    return Playback{std::make_unique<EffectSource>(subject.path(), *effect, settings), settings};
  Effect other = *effect;
  other.generator = *subject.generator;
  return Playback{std::make_unique<EffectSource>(subject.path(), other, settings), settings};
}

Played<Baseline> recordBaseline(Contender& contender) {
  constexpr std::size_t kStoredDots = 40;
  FrameSource& source = *contender.source;
  Baseline baseline{.premises = contender.known.premises};
  Played<Trace> trace = recordTrace(source, contender.settings(), TraceDetail::Full);
  if (!trace) return trace.error();
  baseline.trace = *std::move(trace);
  baseline.hash = hashOf(baseline.trace);
  if (contender.effect) baseline.steady = steadyHash(*contender.effect, contender.settings().frames);

  Played<Profile> profile = measureProfile(source, planBaselineProfile(baseline.trace));
  if (!profile) return profile.error();
  baseline.profile = *std::move(profile);

  Played<DotSample> sample = sampleDots(source, busiestFrame(baseline.trace), kStoredDots);
  if (!sample) return sample.error();
  baseline.sample = *std::move(sample);
  return baseline;
}

}  // namespace fx::replay

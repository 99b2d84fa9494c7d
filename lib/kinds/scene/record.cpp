#include "kinds/scene/record.h"

#include <algorithm>

#include "base/fingerprint.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/effect_writer.h"
#include "effect/json/printer.h"
#include "effect/parameters.h"
#include "kinds/particles/edit_reach.h"
#include "scene/fingerprint.h"

namespace fx::scene {
namespace {

/// Of what presentation and the governor read.
std::uint64_t limitsFingerprint(const DeviceProfile& profile) {
  const CostModel& cost = profile.cost;
  // Baselines that know no `particleSize` store this too.
  return (profile.particleSize == 1 ? HashKey() : HashKey().with(profile.particleSize))
      .with(profile.particles, profile.particlePool, profile.lights, profile.voices, profile.frameBudgetMs,
            profile.screenEffects)
      .with(cost.baseMs, cost.particleMs, cost.effectMs, cost.spriteMs, cost.lightMs, cost.voiceMs,
            cost.screenEffectsMs)
      .value();
}

/// Past so many, the hashes tell the second in which logic differs.
constexpr std::size_t kComparedEvents = 500'000;

EffectPrints format1PrintsOf(Effect effect, const std::vector<image::Texture>& textures) {
  HashKey look = HashKey().with(effect.colorSpace);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Look& drawn = effect.emitters[i].look;
    look.add(textures[i].fingerprint, drawn.blend.source, drawn.blend.destination, drawn.premultiplyTexture,
             drawn.keepAspect, drawn.softParticle, drawn.drawOrder);
    for (const float part : drawn.subTexture) look.add(part);
  }
  return {fingerprint(json::printCompact(json::writeEffect(withoutExtras(std::move(effect))))), look.value()};
}

std::uint64_t parametersFingerprint(const std::vector<particles::ParameterInWords>& words) {
  HashKey key;
  for (const particles::ParameterInWords& word : words) {
    // A texture is part of the look.
    if (word.name != "texture") key.add(word.emitter, word.name, word.value);
  }
  return key.value();
}

/// The effect that the words spell, and the words that are no part of how it plays, such as `positionType`.
std::pair<std::optional<Effect>, std::vector<particles::ParameterInWords>> modelAndRestOf(
    const RecordedEffect& effect) {
  if (!effect.prints || effect.prints->parameters != parametersFingerprint(effect.words)) return {};
  std::vector<particles::ParameterInWords> model;
  std::vector<particles::ParameterInWords> rest;
  for (const particles::ParameterInWords& word : effect.words) {
    const auto isItsKey = [&](const Parameter<Effect>& parameter) { return parameter.key == word.name; };
    const bool plays = word.emitter.empty() ? std::ranges::any_of(parametersOf<Effect>(), isItsKey)
                                            : word.name != keyOf(ParameterId::KeepAspect);
    (plays ? model : rest).push_back(word);
  }
  return {particles::effectFrom(model), rest};
}

RecordedEffect recordEffect(const LoadedScene& loaded, std::size_t index, Findings& warnings) {
  const auto& [place, file] = loaded.inputs[index];
  const Effect& effect = loaded.effects[index];
  textures::TextureLibrary& library = loaded.asset.workspace->textures();
  Findings ofTextures;
  const std::vector<image::Texture> textures = library.resolve(place, file, loaded.reading, ofTextures);
  const particles::Loading loading = particles::loadingOf(file, loaded.reading, textures, ofTextures);
  for (Finding& unseen : particles::unseenTextures(effect, loading, ofTextures))
    warnings.push_back(std::move(unseen));

  const particles::EffectIdentity identity = particles::identityOf(effect, loading);
  std::vector<particles::ParameterInWords> words = particles::allInWords(identity);
  const std::uint64_t parameters = parametersFingerprint(words);
  if (words.size() > kMostEffectWords) words.clear();
  ReadOptions ofRun = loaded.reading;
  ofRun.target = loaded.asset.settings().target();
  return {
      .prints = EffectPrints{parameters, identity.drawnLook.value_or(0)},
      .format1 = format1PrintsOf(effect, textures),
      .format1LookOnRunsTarget =
          format1PrintsOf(
              effect, ofRun == loaded.reading ? textures : library.resolve(place, file, ofRun, ofTextures))
              .look,
      .words = std::move(words)};
}

std::uint64_t timesFingerprint(const std::vector<float>& frameMs) {
  std::uint64_t times = 0;
  for (const float ms : frameMs) times = HashKey(times).with(ms).value();
  return times;
}

OrFinding<PresentationRecord> describeStaging(const LoadedScene& loaded, const DeviceProfile& profile,
                                              Findings& warnings) {
  PresentationRecord record{.profile = profile.name,
                            .limits = limitsFingerprint(profile),
                            .staging = stagingFingerprint(loaded.scene),
                            .frameTimes = timesFingerprint(loaded.options.frameMs)};
  for (const FrameTimesFile& recording : loaded.scene.recordings)
    record.recordings[recording.profile] = timesFingerprint(recordedTimes(loaded, recording.file));
  // For the limit on all of them together.
  Findings ofTextures;
  const OrFinding<Textures> held = resolveTextures(loaded, ofTextures);
  if (!held) return held.error();
  for (std::size_t i = 0; i < loaded.effects.size(); ++i)
    record.effects[validUtf8(loaded.scene.effects[i].path)] = recordEffect(loaded, i, warnings);
  return record;
}

RecordedFrame recordFrame(const Runner& runner) {
  const FrameUsage& usage = runner.usage();
  return {static_cast<std::uint32_t>(runner.frameHash()),
          {usage.asked.particles, usage.granted.particles, usage.granted.sprites, usage.granted.lights,
           usage.granted.voices, static_cast<std::uint32_t>(usage.stage)}};
}

void recordLogic(const Runner& runner, LogicRecord& logic) {
  for (const Event& event : runner.events()) {
    if (++logic.eventCount > kComparedEvents) continue;
    const std::string text = printable(describe(event, runner.scene(), runner.state()));
    logic.events.push_back({event.tick, std::string(trimmed(text))});
  }
  // At every frame rate, some frame ends on each whole second.
  if (runner.state().tick == (logic.seconds.size() + 1) * kTicksPerSecond) {
    logic.seconds.push_back(static_cast<std::uint32_t>(runner.logicHash()));
  }
}

}  // namespace

bool comeToSame(const RecordedEffect& one, const RecordedEffect& other, std::uint32_t fps) {
  if (!one.prints || !other.prints || one.prints->look != other.prints->look) return false;
  const auto [was, wasRest] = modelAndRestOf(one);
  const auto [now, nowRest] = modelAndRestOf(other);
  return was && now && wasRest == nowRest && particles::playAlikeInAnyGame(*was, *now, fps);
}

OrFindings<Record> recordRun(const LoadedScene& loaded, const project::Settings& settings,
                             Findings& warnings) {
  const RunOptions& options = loaded.options;
  Record record{.parameters = sceneParametersOf(loaded.asset.parsed->document.root),
                .settings = {.simulation = settings.replay.readOptions().simulation,
                             .fps = options.fps,
                             .frames = options.frames,
                             .seed = settings.replay.seed,
                             .scale = options.scale,
                             .target = settings.target(),
                             .yAxis = settings.replay.readOptions().yAxis},
                .logic = {.fingerprint = logicFingerprint(loaded.scene), .seed = loaded.seed}};
  if (!record.parameters) {
    return Findings{fileFinding(rules::kSyntax, loaded.path, "some of its names are not UTF-8",
                                "save the file as UTF-8")};
  }
  if (options.profile) {
    OrFinding<PresentationRecord> staged = describeStaging(loaded, *options.profile, warnings);
    if (!staged) return Findings{staged.error()};
    record.presentation = *std::move(staged);
  }
  const auto runner = loaded.start();
  while (runner->advance()) {
    recordLogic(*runner, record.logic);
    if (record.presentation) record.presentation->frames.push_back(recordFrame(*runner));
  }
  if (std::optional<Finding> fault = faultOf(*runner, loaded.path)) return Findings{*std::move(fault)};
  record.logic.ticks = runner->state().tick;
  record.logic.hash = runner->logicHash();
  if (record.presentation) record.presentation->hash = runner->presentationHash();
  return record;
}

void replayEvents(Record& baseline) {
  LogicRecord& logic = baseline.logic;
  if (!baseline.parameters || !logic.events.empty()) return;
  const Scene& scene = baseline.parameters->scene;
  Runner runner(scene, {}, startingState(scene, logic.seed),
                {.fps = baseline.settings.fps, .frames = baseline.settings.frames});
  LogicRecord replayed;
  while (runner.advance()) recordLogic(runner, replayed);
  if (runner.logicHash() == logic.hash) logic.events = std::move(replayed.events);
}

LogicRecord logicPlayedOn(const Record& record) {
  constexpr std::uint64_t kMostLaterWork = 50'000'000;
  const Scene& scene = record.parameters.value().scene;
  const auto ticks = static_cast<Tick>(most::kSeconds) * kTicksPerSecond + 1;
  Runner runner(scene, {}, startingState(scene, record.logic.seed),
                {.fps = kTicksPerSecond, .frames = ticks});
  LogicRecord played;
  while (runner.work() < kMostLaterWork && runner.advance()) recordLogic(runner, played);
  played.ticks = runner.state().tick;
  return played;
}

}  // namespace fx::scene

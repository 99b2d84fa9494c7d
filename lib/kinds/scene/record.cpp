#include "kinds/scene/record.h"

#include "base/fingerprint.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/effect_writer.h"
#include "effect/json/printer.h"
#include "scene/fingerprint.h"

namespace fx::scene {
namespace {

/// Of what presentation and the governor read.
std::uint64_t limitsFingerprint(const DeviceProfile& profile) {
  const CostModel& cost = profile.cost;
  return HashKey()
      .with(profile.particles, profile.particlePool, profile.lights, profile.voices, profile.frameBudgetMs,
            profile.screenEffects)
      .with(cost.baseMs, cost.particleMs, cost.effectMs, cost.spriteMs, cost.lightMs, cost.voiceMs,
            cost.screenEffectsMs)
      .value();
}

RecordedEffect recordEffect(Effect effect, const std::vector<image::Texture>& textures) {
  HashKey look = HashKey().with(effect.colorSpace);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Look& drawn = effect.emitters[i].look;
    look.add(textures[i].fingerprint, drawn.blend.source, drawn.blend.destination, drawn.premultiplyTexture,
             drawn.keepAspect, drawn.softParticle, drawn.drawOrder);
    for (const float part : drawn.subTexture) look.add(part);
  }
  return {fingerprint(json::printCompact(json::writeEffect(withoutExtras(std::move(effect))))), look.value()};
}

PresentationRecord describeStaging(const LoadedScene& loaded, const DeviceProfile& profile,
                                   const Textures& textures) {
  PresentationRecord record{.profile = profile.name,
                            .limits = limitsFingerprint(profile),
                            .staging = stagingFingerprint(loaded.scene)};
  for (const float ms : loaded.options.frameMs)
    record.frameTimes = HashKey(record.frameTimes).with(ms).value();
  for (std::size_t i = 0; i < loaded.effects.size(); ++i) {
    record.effects[loaded.scene.effects[i].path] = recordEffect(loaded.effects[i], textures[i]);
  }
  return record;
}

RecordedFrame recordFrame(const Runner& runner) {
  const FrameUsage& usage = runner.usage();
  return {static_cast<std::uint32_t>(runner.frameHash()),
          {usage.asked.particles, usage.granted.particles, usage.granted.sprites, usage.granted.lights,
           usage.granted.voices, static_cast<std::uint32_t>(usage.stage)}};
}

void recordLogic(const Runner& runner, std::size_t mostEvents, LogicRecord& logic) {
  for (const Event& event : runner.events()) {
    if (++logic.eventCount > mostEvents) continue;
    const std::string text = printable(describe(event, runner.scene(), runner.state()));
    logic.events.push_back({event.tick, std::string(trimmed(text))});
  }
  // At every frame rate, some frame ends on each whole second.
  if (runner.state().tick == (logic.seconds.size() + 1) * kTicksPerSecond) {
    logic.seconds.push_back(static_cast<std::uint32_t>(runner.logicHash()));
  }
}

}  // namespace

OrFindings<Record> recordRun(const LoadedScene& loaded, const project::Settings& settings,
                             std::size_t mostEvents) {
  const RunOptions& options = loaded.options;
  Record record{.settings = {.fps = options.fps,
                             .frames = options.frames,
                             .seed = settings.replay.seed,
                             .scale = options.scale,
                             .target = settings.target(),
                             .yAxis = settings.replay.readOptions().yAxis},
                .logic = {.fingerprint = logicFingerprint(loaded.scene), .seed = loaded.seed}};
  if (options.profile) {
    Findings forValidate;
    const OrFinding<Textures> resolved = resolveTextures(loaded, forValidate);
    if (!resolved) return Findings{resolved.error()};
    record.presentation = describeStaging(loaded, *options.profile, *resolved);
  }
  const auto runner = loaded.start();
  while (runner->advance()) {
    recordLogic(*runner, mostEvents, record.logic);
    if (record.presentation) record.presentation->frames.push_back(recordFrame(*runner));
  }
  if (std::optional<Finding> fault = faultOf(*runner, loaded.path)) return Findings{*std::move(fault)};
  record.logic.ticks = runner->state().tick;
  record.logic.hash = runner->logicHash();
  if (record.presentation) record.presentation->hash = runner->presentationHash();
  return record;
}

}  // namespace fx::scene

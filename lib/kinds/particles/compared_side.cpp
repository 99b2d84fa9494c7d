#include "kinds/particles/compared_side.h"

#include <algorithm>

#include "base/rules/replay.h"
#include "formats/any_format.h"
#include "gate/baseline_text.h"
#include "kinds/particles/components.h"
#include "kinds/particles/dump/dump_source.h"
#include "kinds/particles/edit_reach.h"
#include "measure/effect_source.h"
#include "render/material.h"

namespace fx::particles {
namespace {

/// What a baseline has to say about how to play. A length that nobody chose was only the effect's own at the
/// time.
measure::ReplayChoices choicesIn(const ReplayInputs* recorded) {
  if (recorded == nullptr) return {};
  const measure::ReplaySettings& settings = recorded->settings;
  measure::ReplayChoices choices{
      .fps = settings.fps, .seed = settings.seed, .scale = settings.scale, .simulation = settings.simulation};
  if (settings.framesChosen) choices.frames = settings.frames;
  if (const auto& reading = recorded->reading) {
    choices.target = reading->target;
    choices.yAxis = reading->yAxis;
  } else if (recorded->identity && recorded->identity->loading) {
    choices.target = recorded->identity->loading->target;
  }
  return choices;
}

OrFindings<ComparedSide> openDump(const gate::Asset& asset, const ReplayInputs* recorded) {
  measure::ReplayChoices carried = choicesIn(recorded);
  // The seed in an effect's baseline says nothing about which run of a dump to take.
  if (recorded != nullptr && recorded->identity) carried.seed.reset();
  const measure::ReplayChoices choices = asset.settings().replay.over(carried);
  OrFinding<std::unique_ptr<DumpSource>> dump =
      DumpSource::open(asset.workspace->files(), asset.file, choices.seed);
  if (!dump) return Findings{dump.error()};
  const std::uint32_t length = (*dump)->length();
  return ComparedSide{
      .known = {.inputs = {.settings = measure::replaySettings(choices, std::max(length, std::uint32_t{1})),
                           .unknowns = (*dump)->unknowns(),
                           .rows = (*dump)->runs() > 1 ? (*dump)->rowCount() : 0}},
      .source = *std::move(dump),
      .ownFrames = length};
}

/// See `EffectIdentity::convertedLook`.
std::optional<std::uint64_t> convertedLookOf(const Effect& effect, std::span<const image::Texture> textures,
                                             const Loading& loading) {
  std::optional<Effect> converted;
  for (std::size_t i = 0; i < textures.size(); ++i) {
    const Look& look = effect.emitters[i].look;
    const Look other = look.premultiplyTexture ? render::portableLook(look, textures[i])
                                               : render::lookLeftToLoader(look, textures[i]);
    if (other == look) continue;
    if (!converted) converted = effect;
    converted->emitters[i].look = other;
  }
  return converted ? identityOf(*std::move(converted), loading).drawnLook : std::nullopt;
}

OrFindings<ComparedSide> openEffect(const gate::Asset& asset, const ReplayInputs* recorded, Length length) {
  const measure::ReplayChoices& chosen = asset.settings().replay;
  const measure::ReplayChoices choices = chosen.over(choicesIn(recorded));
  ReadOptions reading = choices.readOptions();
  reading.target = targetOf(asset, reading.target);
  ComparedSide side;
  EffectFile& file =
      side.file.emplace(formats::readEffect(asset.parsed, reading, legacy::UnreadKeys::Dropped));
  if (!file.effect) return errorsOf(file.findings);
  side.textures = texturesOf(asset, file, reading, side.textureFindings);
  Loading loading = loadingOf(file, reading, side.textures, side.textureFindings);
  Effect& effect = *file.effect;
  effect.seed = choices.seed.value_or(effect.seed);
  effect.generator = choices.generator.value_or(effect.generator);

  ReplayInputs& inputs = side.known.inputs;
  if (isLegacy(file.format) || file.format == Format::Component3d) inputs.reading = reading;
  side.ownFrames = defaultFrameCount(effect, choices.fps.value_or(measure::kDefaultFps));
  const bool carriesOver = recorded != nullptr && length == Length::Baselines;
  inputs.settings =
      measure::replaySettings(choices, carriesOver ? recorded->settings.frames : side.ownFrames);
  if (length == Length::Recording && !choices.frames)
    inputs.settings.frames = framesToRecord({effect, inputs.settings});
  const std::optional<std::uint64_t> converted = convertedLookOf(effect, side.textures, loading);
  inputs.identity = identityOf(effect, std::move(loading));
  inputs.identity->convertedLook = converted;
  inputs.identity->streams = streamsFingerprint(effect);
  // A length that only the baseline states is a file's word, and may be a stranger's. Only the user's own
  // lifts the limit on work.
  using Bound = measure::EffectSource::Bound;
  side.source = std::make_unique<measure::EffectSource>(asset.file.path, effect, inputs.settings,
                                                        chosen.frames ? Bound::Nothing : Bound::AllRuns);
  return side;
}

}  // namespace

OrFindings<ComparedSide> openSide(const gate::Asset& asset, const ReplayInputs* recorded, Length length) {
  return isDump(asset) ? openDump(asset, recorded) : openEffect(asset, recorded, length);
}

OrFindings<ComparedSide> openSide(const SourceText& baseline) {
  OrFinding<Baseline> known = readBaseline(baseline);
  if (!known) return Findings{known.error()};
  if (!known->isBrief() && measure::hashOf(known->trace) != known->hash) {
    return Findings{gate::damageFinding(baseline.path, "its hash is not that of its frames")};
  }
  const std::uint32_t frames = known->inputs.settings.frames;
  return ComparedSide{.known = *std::move(known), .ownFrames = frames, .path = baseline.path};
}

void replayBaseline(ComparedSide& side) {
  if (side.source || side.isDump()) return;
  EffectIdentity& identity = *side.known.inputs.identity;
  recoverModel(identity);
  if (!identity.model) return;
  auto source = std::make_unique<measure::EffectSource>(side.path, *identity.model, side.settings(),
                                                        measure::EffectSource::Bound::EachRun);
  const OrFinding<measure::Trace> trace =
      measure::recordTrace(*source, side.settings(), measure::TraceDetail::SumsOnly);
  if (trace && measure::hashOf(*trace) == side.known.hash && trace->drawOrder == side.known.trace.drawOrder)
    side.source = std::move(source);
}

std::optional<Finding> lackOfRows(const ComparedSide& side) {
  if (!side.isDump() || side.ownFrames > 0) return std::nullopt;
  return fileFinding(rules::kDumpInvalid, side.source->path(),
                     "the dump has a header and no rows, so it shows nothing",
                     "write it again, for frames that have particles");
}

OrFinding<Baseline> recordBaseline(ComparedSide& side) {
  if (std::optional<Finding> empty = lackOfRows(side)) return *std::move(empty);
  constexpr std::size_t kStoredDots = 40;
  measure::FrameSource& source = *side.source;
  if (auto refusal =
          measure::refusalOfStatistics(source, {1, side.settings().frames}, measure::planBaselineStatistics))
    return *refusal;
  Baseline baseline{.inputs = side.known.inputs};
  OrFinding<measure::Trace> trace = measure::recordTrace(source, side.settings(), measure::TraceDetail::Full);
  if (!trace) return trace.error();
  baseline.trace = *std::move(trace);
  baseline.hash = measure::hashOf(baseline.trace);
  if (side.effect() != nullptr) baseline.steady = steadyHash(*side.effect(), side.settings().frames);

  OrFinding<measure::SeedStatistics> statistics =
      measure::measureStatistics(source, measure::planBaselineStatistics(baseline.trace));
  if (!statistics) return statistics.error();
  baseline.statistics = *std::move(statistics);
  if (!side.isDump()) return baseline;

  OrFinding<measure::DotSample> sample =
      measure::sampleDots(source, measure::busiestFrame(baseline.trace), kStoredDots);
  if (!sample) return sample.error();
  baseline.sample = *std::move(sample);
  return baseline;
}

}  // namespace fx::particles

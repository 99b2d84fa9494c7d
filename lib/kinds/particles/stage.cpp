#include "kinds/particles/stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/rules/reading.h"
#include "base/rules/replay.h"
#include "formats/any_format.h"
#include "formats/creator/particle_component.h"
#include "kinds/particles/components.h"
#include "kinds/particles/placing.h"
#include "measure/effect_source.h"
#include "measure/play.h"
#include "render/sight.h"

namespace fx::particles {
namespace {

/// All that a stage is made of.
struct StagedEffect {
  std::string path;
  Effect effect;
  measure::ReplaySettings settings;
  /// None for a baseline.
  std::vector<image::Texture> textures;
  std::vector<render::EmitterMaterial> materials;
  /// Without its offset, so that the emitter stands at the stage's origin.
  creator::Placement placement;
  project::Allowance allowance;
  std::vector<std::string> reads;
  /// Whether the file has one pool, and no emitters by name.
  bool hasOnePool = false;
};

bool emitsForEver(const Emitter& emitter) {
  if (emitter.hasParent()) return false;
  return emitter.loops() ||
         (emitter.duration == kEndless && (birthRateOf(emitter) > 0 || emitter.rateOverDistance > 0)) ||
         std::ranges::any_of(emitter.bursts, [](const Burst& burst) { return burst.cycles < 0; });
}

bool takesTrigger(const Emitter& emitter) {
  return emitter.burst > 0 && !emitter.hasParent();
}

/// Of a loop, the first round counts.
double lastDeathOf(const Effect& effect, const Emitter& emitter) {
  if (const Emitter* parent = parentOf(effect, emitter))
    return lastDeathOf(effect, *parent) + longestLifeOf(emitter);
  const bool streams = birthRateOf(emitter) > 0 || emitter.rateOverDistance > 0 || emitter.loops();
  double lastBirth = streams ? std::max(0.0F, emitter.duration) : 0;
  for (const Burst& burst : emitter.bursts) {
    if (!emitter.loops())
      lastBirth = std::max(lastBirth, burst.time + std::max(0.0, burst.cycles - 1.0) * burst.interval);
  }
  return emitter.delay + lastBirth + longestLifeOf(emitter);
}

/// Until the emitters that end have no particle left, but at most two minutes.
std::uint32_t framesToTheEnd(const Effect& effect, std::uint32_t fps) {
  double seconds = 0;
  for (const Emitter& emitter : effect.emitters) seconds = std::max(seconds, lastDeathOf(effect, emitter));
  if (effect.timeScale > 0) seconds /= effect.timeScale;
  return static_cast<std::uint32_t>(std::ceil(std::min(seconds, 120.0) * fps));
}

class EffectStage final : public gate::Stage {
 public:
  EffectStage(StagedEffect staged, bool grouped)
      : staged_(std::move(staged)),
        player_(staged_.effect, {.seed = staged_.settings.seed, .worldSpace = !grouped}),
        placer_(staged_.placement) {
    const std::vector<Emitter>& emitters = staged_.effect.emitters;
    facts = {.fps = staged_.settings.fps,
             .frames = staged_.settings.frames,
             .endless = std::ranges::any_of(emitters, emitsForEver),
             .poke = std::ranges::any_of(emitters, takesTrigger) ? "Trigger" : "",
             .movable = true,
             .materials = staged_.materials,
             .reads = staged_.reads};
  }

  void restart() override {
    if (!std::exchange(touched_, false)) return;
    player_.moveTo(place_ = {});
    player_.restart(staged_.settings.seed.value_or(staged_.effect.seed));
  }

  void act(const gate::Gesture& gesture) override {
    const bool isFirst = !std::exchange(touched_, true);
    if (gesture.kind == gate::Gesture::Kind::Poke) {
      player_.trigger();
      return;
    }
    place_ = gesture.place;
    if (const auto own = staged_.placement.frames.axes.sourceOf({place_[0], place_[1], place_[2]})) {
      const auto [x, y, z] = *own;
      player_.moveTo({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
    }
    // It stands there from the start, prewarming included, and so has come no distance.
    if (isFirst) player_.restart(staged_.settings.seed.value_or(staged_.effect.seed));
  }

  std::optional<Finding> advance() override {
    touched_ = true;
    player_.advance(1.0 / facts.fps);
    return excessOf(player_.frame());
  }

  gate::Shot shot(const Vec3& right, const Vec3& up) override {
    gate::Shot shot;
    double particles = 0;
    const Frame frame = placer_.place(player_.frame());
    for (std::uint32_t i = 0; i < frame.size(); ++i) {
      // The player's offset is in the effect's own units, from before the nodes place it.
      const bool follows = player_.offsetOf(player_.emitters()[i]) != Vec3{};
      shot.add(frame[i], facts.materials, i, {.offset = follows ? place_ : Vec3{}, .right = right, .up = up});
      particles += frame[i].onlyDrawn ? 0 : frame[i].count;
    }
    shot.meters = {{"Particles", particles, staged_.allowance.limits.particles}};
    return shot;
  }

  OrFinding<gate::Survey> survey() override {
    const measure::ScreenSize screen = project::screenOf(staged_.allowance.profile);
    measure::CostMeter meter(staged_.effect, staged_.textures, screen);
    measure::EffectSource source(staged_.path, staged_.effect, staged_.settings);
    const render::Sight sight(staged_.materials, render::Background::Dark);
    Placer toPixels(onScreen(staged_.placement, screen));
    render::Framing framing;
    gate::Survey survey;
    for (const Emitter& emitter : staged_.effect.emitters) survey.series.push_back({emitter.id});
    source.restart(0);
    for (std::uint32_t number = 1; number <= facts.frames; ++number) {
      const OrFinding<Frame> alone = source.next();
      if (!alone) return alone.error();
      if (const std::optional<Finding> excess = excessOf(*alone)) return *excess;
      if (hash::digestFrame(*alone).nonFinite) return measure::nonFiniteFinding(staged_.path, number, *alone);
      const Frame frame = placer_.place(*alone);
      meter.add(toPixels.place(*alone));
      framing.add(frame, &sight);
      for (std::size_t i = 0; i < frame.size(); ++i) survey.series[i].values.push_back(frame[i].count);
    }
    for (const Emitter& emitter : staged_.effect.emitters) {
      if (isOnlyDrawn(staged_.effect, emitter))
        std::erase_if(survey.series, [&](const auto& series) { return series.name == emitter.id; });
    }
    framing.include({});
    survey.camera = framing.closeUp(survey.camera.width, survey.camera.height);
    const measure::Cost& cost = meter.cost();
    const project::Budget& limits = staged_.allowance.limits;
    constexpr double kMebibyte = 1 << 20;
    survey.meters = {
        {"Particles", static_cast<double>(cost.peakCount), limits.particles},
        {"Fill", cost.coveredArea / screen.width / screen.height, limits.screens, "screens"},
        {"Draw calls", static_cast<double>(cost.drawCalls), limits.drawCalls},
        {"Textures", static_cast<double>(cost.textureBytes) / kMebibyte,
         limits.textureBytes ? std::optional(static_cast<double>(*limits.textureBytes) / kMebibyte)
                             : std::nullopt,
         "MiB"}};
    survey.suggestions = suggestedCapacities();
    return survey;
  }

 private:
  std::optional<Finding> excessOf(Frame frame) const {
    constexpr std::uint32_t kMostShown = 200'000;
    if (liveCount(frame) <= kMostShown) return std::nullopt;
    return fileFinding(
        rules::kLimitExceeded, staged_.path,
        fmt::format("more than {} particles live, which is all that the editor shows", kMostShown));
  }

  /// A full pool hides how many particles were wanted, so the effect is played with room to spare.
  std::vector<gate::Survey::Suggestion> suggestedCapacities() const {
    constexpr std::uint32_t kRoom = 10'000;
    Effect roomy = staged_.effect;
    for (Emitter& emitter : roomy.emitters) {
      if (emitter.rate) emitter.maxParticles = std::max(emitter.maxParticles, kRoom);
    }
    measure::EffectSource source(staged_.path, roomy, staged_.settings);
    if (source.refusalOfRuns(1, facts.frames) || !measure::playTo(source, 0, facts.frames)) return {};
    std::vector<gate::Survey::Suggestion> suggestions;
    for (std::size_t i = 0; i < (staged_.hasOnePool ? 1 : roomy.emitters.size()); ++i) {
      const Emitter& emitter = staged_.effect.emitters[i];
      const sim::EmitterCounters counters = source.player().counters(i);
      const std::uint32_t capacity = measure::suggestedCapacity(emitter, counters);
      // How far the game will move it, no replay can tell.
      if (emitter.rateOverDistance > 0 && !emitter.hasParent()) continue;
      if (capacity == 0 || capacity == emitter.maxParticles || counters.peakSlots >= kRoom) continue;
      const std::string name = (staged_.hasOnePool ? "" : emitter.id + '.') + "maxParticles";
      suggestions.push_back(
          {emitter.id, std::to_string(capacity), {{Edit::Verb::Set, name, std::to_string(capacity)}}});
    }
    return suggestions;
  }

  StagedEffect staged_;
  sim::Player player_;
  Placer placer_;
  Vec3 place_{};
  /// Spares a new player a second prewarming.
  bool touched_ = false;
};

OrFindings<StagedEffect> stagedFile(const gate::Asset& asset) {
  const ReadOptions reading = asset.settings().replay.readOptions();
  if (Findings refusal = refusalOfTarget(asset); !refusal.empty()) return refusal;
  const EffectFile file = formats::readEffect(asset.parsed, reading);
  if (!file.effect) return errorsOf(file.findings);
  Findings forLint;
  StagedEffect staged{.textures = texturesOf(asset, file, reading, forLint),
                      .placement = creator::placementOf(file).atOrigin(),
                      .hasOnePool = isLegacy(file.format) || file.format == Format::Component3d};
  staged.effect = turned(*file.effect, staged.placement);
  staged.materials = render::materialsOf(staged.effect, staged.textures);
  for (const image::Texture& texture : staged.textures) staged.reads.push_back(texture.path);
  if (const auto& component = asset.parsed->component)
    staged.reads.insert(staged.reads.end(), component->linkedPaths.begin(), component->linkedPaths.end());
  std::erase(staged.reads, "");
  return staged;
}

OrFindings<StagedEffect> stagedBaseline(const gate::Asset& baseline, const gate::Asset* recordedOf) {
  gate::Preview shown = baseline.kind->preview(baseline, recordedOf);
  if (shown.effect) return StagedEffect{.effect = *shown.effect, .materials = std::move(shown.materials)};
  return Findings{fileFinding(rules::kReplayUnsupported, baseline.file.path,
                              "this baseline does not hold an effect that can be played", "record it again")};
}

}  // namespace

OrFindings<std::unique_ptr<gate::Stage>> stageOf(const gate::Asset& asset,
                                                 const gate::StageOptions& options) {
  OrFindings<StagedEffect> staged =
      asset.isBaseline ? stagedBaseline(asset, options.recordedOf) : stagedFile(asset);
  if (!staged) return staged.error();
  const project::Settings& settings = asset.settings();
  Effect& effect = staged->effect;
  effect.generator = settings.replay.generator.value_or(effect.generator);
  staged->path = asset.file.path;
  staged->settings = measure::peakReplayOf(effect, measure::replaySettings(settings.replay, effect)).settings;
  staged->allowance = settings.allowanceFor(asset.file.inProject);
  measure::EffectSource trial(staged->path, effect, staged->settings, measure::EffectSource::Bound::EachRun);
  if (const std::optional<Finding> refusal = trial.refusalOfRuns(1, staged->settings.frames))
    return Findings{*refusal};
  // The gate's replay may end at the peak. An artist wants to see the last particle go.
  const std::uint32_t whole = framesToTheEnd(effect, staged->settings.fps);
  if (!staged->settings.framesChosen && whole > staged->settings.frames && !trial.refusalOfRuns(1, whole))
    staged->settings.frames = whole;
  return std::unique_ptr<gate::Stage>(std::make_unique<EffectStage>(*std::move(staged), options.grouped));
}

}  // namespace fx::particles

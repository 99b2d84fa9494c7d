#include "kinds/particles/kind.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/lint.h"
#include "formats/any_format.h"
#include "formats/assignment.h"
#include "formats/creator/particle_component.h"
#include "formats/edit.h"
#include "gate/overrides.h"
#include "kinds/particles/components.h"
#include "kinds/particles/convert/effect_job.h"
#include "kinds/particles/drawing_change.h"
#include "kinds/particles/edit_reach.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/whole_budget.h"
#include "kinds/particles/panel.h"
#include "kinds/particles/placing.h"
#include "kinds/particles/porting.h"
#include "kinds/particles/stage.h"
#include "kinds/particles/verdict.h"
#include "kinds/particles/whole_prefab.h"
#include "kinds/particles/written_edits.h"
#include "measure/effect_source.h"
#include "render/particle_footage.h"

namespace fx::particles {
namespace {

using gate::Asset;
using gate::Comparison;

constexpr std::array<std::string_view, 6> kParticleExtensions{".plist", ".pex", ".json",
                                                              ".xml",   ".csv", ".tsv"};

constexpr std::array<std::string_view, 3> kCreatorExtensions{".prefab", ".scene", ".fire"};
constexpr std::array<std::string_view, 1> kWholeExtensions{".prefab"};

/// As the run's target reads it.
EffectFile effectOf(const Asset& asset, legacy::UnreadKeys unread = legacy::UnreadKeys::Dropped) {
  return formats::readEffect(asset.parsed, asset.settings().replay.readOptions(), unread);
}

std::vector<image::Texture> texturesOnTarget(const Asset& asset, const EffectFile& file, Findings& findings) {
  return texturesOf(asset, file, asset.settings().replay.readOptions(), findings);
}

measure::Playback playbackOf(const Asset& asset, Effect effect, const creator::Placement& placement = {}) {
  const measure::ReplayChoices& choices = asset.settings().replay;
  effect.generator = choices.generator.value_or(effect.generator);
  return placedPlayback(asset.file.path, effect, placement, measure::replaySettings(choices, effect));
}

/// Without what a fix that keeps the look may change.
Effect playedPart(Effect effect) {
  for (Emitter& emitter : effect.emitters) emitter.look.texture.name.clear();
  return withoutExtras(std::move(effect));
}

/// `openSide` for a result that is taken to be that of the chosen target.
OrFindings<ComparedSide> openOnTarget(const Asset& asset, const ReplayInputs* recorded = nullptr,
                                      Length length = Length::Own) {
  if (Findings refusal = refusalOfTarget(asset); !refusal.empty()) return refusal;
  return openSide(asset, recorded, length);
}

Comparison compareIfOpen(OrFindings<ComparedSide> before, OrFindings<ComparedSide> after,
                         const gate::CompareOptions& options = {}) {
  if (before && after) {
    Comparison comparison = decideVerdict(*before, *after, options);
    traceEdits(*before, *after, comparison);
    return comparison;
  }
  Findings findings = before ? Findings() : before.error();
  if (!after) findings.insert(findings.end(), after.error().begin(), after.error().end());
  return gate::unreadable(std::move(findings));
}

/// Whether a baseline that still holds would now be written differently.
bool isOutdated(const ReplayInputs& stored, const ReplayInputs& now) {
  if (stored.settings != now.settings || stored.reading != now.reading || stored.unknowns != now.unknowns)
    return true;
  if (!stored.identity || !now.identity) return stored.identity.has_value() != now.identity.has_value();
  const EffectIdentity& one = *stored.identity;
  const EffectIdentity& other = *now.identity;
  if (one.effect != other.effect || one.seed != other.seed || one.generator != other.generator) return true;
  return one.loading &&
         (one.loading->engineValues != other.loading->engineValues ||
          one.loading->faults != other.loading->faults || one.loading->seed != other.loading->seed);
}

/// Empty unless `asset` is a sound baseline of particles.
std::optional<ComparedSide> baselineIn(const Asset* asset) {
  if (asset == nullptr || !asset->isBaseline) return std::nullopt;
  OrFindings<ComparedSide> stored = openSide(asset->source());
  return stored ? std::optional(*std::move(stored)) : std::nullopt;
}

gate::Preview previewOf(ComparedSide& side) {
  Baseline& known = side.known;
  if (!side.source) {
    if (known.isBrief()) return {};
    return {.still =
                gate::Still{std::move(known.trace.frames), std::move(known.sample), side.settings().fps}};
  }
  gate::Preview shown;
  if (side.effect() != nullptr) {
    shown.effect = std::make_shared<const Effect>(*side.effect());
    shown.materials = render::materialsOf(*side.effect(), side.textures);
  }
  for (std::size_t i = 0; i < shown.materials.size(); ++i) {
    const std::optional<Loading>& loading = known.inputs.identity->loading;
    const bool named = shown.materials[i].look.texture.kind != TextureName::Kind::None ||
                       (loading && loading->textures[i].fingerprint != 0);
    shown.lacksTexture |= named && !shown.materials[i].texture;
  }
  shown.playback = measure::Playback{std::move(side.source), side.settings()};
  return shown;
}

/// What a new baseline of an effect is blind to, or takes for granted.
Findings warningsOn(const ComparedSide& side, const Baseline& baseline) {
  if (!side.file) return {};
  Findings warnings =
      unseenTextures(*side.effect(), *baseline.inputs.identity->loading, side.textureFindings);
  for (Finding& fault : loadFaultsIn(*side.file, side.textures, side.textureFindings)) {
    fault.severity = Severity::Warning;
    warnings.push_back(std::move(fault));
  }
  if (const auto& component = side.file->parsed().component) {
    for (const Finding& fault : component->faults) warnings.emplace_back(fault).severity = Severity::Warning;
  }
  if (measure::busiestFrame(baseline.trace) == 0) {
    warnings.push_back(fileFinding(
        rules::kNeverVisible, side.source->path(),
        fmt::format("none of the baseline's {} frames has a particle, so it cannot see the simulator change",
                    side.settings().frames),
        side.settings().framesChosen ? "record more frames" : "run fxgate validate to see why"));
    warnings.back().severity = Severity::Warning;
  }
  return warnings;
}

Asset withEachPartAssigned(Asset asset, const Assignment& assignment) {
  gate::Whole whole = *asset.whole;
  for (Asset& part : whole.parts) part = gate::overridden(std::move(part), {&assignment, 1});
  asset.whole = std::make_shared<gate::Whole>(std::move(whole));
  return asset;
}

class ParticleKind final : public gate::Kind {
 public:
  explicit ParticleKind(ShaderBlendReader blendOfShader)
      : Kind({.noun = "effect",
              .extensions = kParticleExtensions,
              .isOneEffect = true,
              .containers = kCreatorExtensions,
              .wholes = kWholeExtensions}),
        blendOfShader_(blendOfShader) {}

  std::vector<std::string> signs() const override { return formats::signsOfEffects(); }

  std::optional<gate::Unpacked> unpack(const gate::Workspace& workspace, const project::InputFile& file,
                                       const std::shared_ptr<SourceText>& source) const override {
    std::optional<gate::Unpacked> unpacked = unpackComponents(workspace, file, source, blendOfShader_);
    if (unpacked && file.asWhole && file.parts.empty()) arrangeWhole(*unpacked);
    return unpacked;
  }

  std::vector<std::string> recognise(const ParsedFile& file) const override {
    return wholeFileIf(file.syntax == Syntax::Table || formats::isEffect(file));
  }

  Findings loadErrors(const Asset& asset) const override {
    if (isDump(asset)) {
      const OrFindings<ComparedSide> dump = openSide(asset);
      if (!dump) return dump.error();
      const std::optional<Finding> empty = lackOfRows(*dump);
      return empty ? Findings{*empty} : Findings();
    }
    const EffectFile file = effectOf(asset);
    return file.effect ? Findings() : errorsOf(file.findings);
  }

  Result<Asset, UnknownName> assign(const Asset& asset, const Assignment& assignment) const override {
    if (!isEffect(asset)) return UnknownName{};
    if (asset.whole) return withEachPartAssigned(asset, assignment);
    Result<ParsedFile, UnknownName> file = formats::assign(*asset.parsed, assignment);
    if (!file) return file.error();
    Asset changed = asset;
    changed.parsed = std::make_shared<ParsedFile>(*std::move(file));
    return changed;
  }

  Result<std::string> edit(const Asset& asset, std::span<const Edit> edits) const override {
    if (!isEffect(asset)) return Error{"it is a record of an effect's frames, and has no values to edit"};
    return formats::editedBytes(*asset.parsed, edits, asset.settings().target());
  }

  std::optional<gate::LintResult> lint(const Asset& asset) const override {
    if (isDump(asset)) return std::nullopt;
    if (asset.whole) return lintWhole(asset);
    const EffectFile file = effectOf(asset);
    gate::LintResult result{file.findings, file.effect.has_value()};
    if (file.effect) {
      const std::vector<image::Texture> textures = texturesOnTarget(asset, file, result.findings);
      project::Settings settings = asset.settings();
      settings.replay.target = targetOf(asset, settings.target());
      LintedEffect subject(asset.file, file, textures, settings, result.findings);
      checkSettings(subject);
      checkColors(subject);
      checkValueRange(subject);
      checkVisibility(subject);
      checkFrameRate(subject);
      checkPools(subject);
      checkQuadCount(subject);
      checkAppearance(subject);
      checkBudget(subject);
    }
    reviewForComponent(asset, result);
    return result;
  }

  bool isSoundFix(const Asset& before, const Asset& after, bool keepsLook) const override {
    const std::optional<Effect> was = effectOf(before).effect;
    const std::optional<Effect> now = effectOf(after).effect;
    return !was || (now && (!keepsLook || playedPart(*was) == playedPart(*now)));
  }

  gate::Panel panel(const Asset& asset, const gate::StageOptions& /*options*/) const override {
    return panelOf(asset);
  }

  OrFindings<std::unique_ptr<gate::Stage>> stage(const Asset& asset,
                                                 const gate::StageOptions& options) const override {
    return isDump(asset) ? Kind::stage(asset, options) : stageOf(asset, options);
  }

  /// Unlike `openSide`, it spares an effect the cost of its fingerprints and textures.
  OrFindings<measure::Playback> open(const Asset& asset) const override {
    if (isDump(asset)) {
      OrFindings<ComparedSide> dump = openSide(asset);
      if (!dump) return dump.error();
      return measure::Playback{std::move(dump->source), dump->settings()};
    }
    if (Findings refusal = refusalOfTarget(asset); !refusal.empty()) return refusal;
    EffectFile file = effectOf(asset);
    if (!file.effect) return errorsOf(file.findings);
    return playbackOf(asset, *std::move(file.effect));
  }

  OrFindings<std::string> record(const Asset& asset, const SourceText* previous,
                                 Findings& warnings) const override {
    const OrFinding<Baseline> earlier = previous != nullptr ? readBaseline(*previous) : Finding();
    OrFindings<ComparedSide> side =
        openOnTarget(asset, earlier ? &earlier->inputs : nullptr, Length::Recording);
    if (!side) return side.error();
    const OrFinding<Baseline> baseline = recordBaseline(*side);
    if (!baseline) return Findings{baseline.error()};
    for (Finding& warning : warningsOn(*side, *baseline)) warnings.push_back(std::move(warning));
    return writeBaseline(*baseline);
  }

  Comparison check(const SourceText& baseline, const Asset& asset) const override {
    OrFindings<ComparedSide> stored = openSide(baseline);
    if (!stored) return gate::unreadable(stored.error());
    OrFindings<ComparedSide> played = openOnTarget(asset, &stored->known.inputs, Length::Baselines);
    if (!played) return gate::unreadable(played.error());
    Comparison comparison = decideVerdict(*stored, *played);
    // Nothing simulates a dump, so only the file can have changed.
    const bool dumpChanged =
        stored->isDump() && played->isDump() && comparison.verdict != gate::Verdict::Identical;
    if (dumpChanged && comparison.cause == gate::Cause::Unknown) comparison.cause = gate::Cause::File;
    comparison.stale = isOutdated(stored->known.inputs, played->known.inputs);
    comparison.oldFormat = !stored->isDump() && stored->known.format < kEffectFormat;
    traceEdits(*stored, *played, comparison);
    return comparison;
  }

  OrFindings<measure::Cost> cost(const Asset& asset, std::uint32_t seeds) const override {
    if (isDump(asset)) return Kind::cost(asset, seeds);
    if (asset.whole) return costOfWhole(asset, seeds);
    const EffectFile file = effectOf(asset);
    if (!file.effect) return errorsOf(file.findings);
    Findings forValidate;
    const std::vector<image::Texture> textures = texturesOnTarget(asset, file, forValidate);
    const measure::ReplaySettings usual = measure::replaySettings(asset.settings().replay, *file.effect);
    const measure::ScreenSize screen = project::screenOf(asset.settings().profile);
    return orFindings(placedCost(asset.file.path, *file.effect, creator::placementOf(file), textures, usual,
                                 screen, seeds));
  }

  OrFindings<render::Footage> draw(const Asset& asset, const render::PictureOptions& options,
                                   Findings& findings) const override {
    if (asset.whole) return drawWhole(asset, options, findings);
    if (isDump(asset)) {
      OrFindings<measure::Playback> playback = open(asset);
      if (!playback) return playback.error();
      return render::particleFootage(*std::move(playback), {}, options);
    }
    const EffectFile file = effectOf(asset);
    if (!file.effect) return file.findings;
    std::vector<render::EmitterMaterial> materials =
        render::materialsOf(*file.effect, texturesOnTarget(asset, file, findings));
    addCaveatsOfPicture(file, findings);
    gate::softenForPictures(findings);
    measure::Playback playback = playbackOf(asset, *file.effect, creator::placementOf(file));
    if (!playback.settings.framesChosen)
      playback.settings.frames = framesToRecord({*file.effect, playback.settings});
    return render::particleFootage(std::move(playback), std::move(materials), options);
  }

  /// Beside a baseline, an asset plays with that baseline's settings, as it did in the comparison. The
  /// baseline borrows its textures.
  gate::Preview preview(const Asset& asset, const Asset* other) const override {
    if (asset.whole) return previewOfWhole(asset);
    std::optional<ComparedSide> stored = baselineIn(asset.isBaseline ? &asset : other);
    if (asset.isBaseline) {
      if (!stored) return {};
      if (stored->known.isBrief()) replayBaseline(*stored);
      if (other != nullptr && isEffect(*other)) {
        if (const auto lender = openSide(*other, &stored->known.inputs))
          stored->textures = drawnEffectOf(*stored, *lender).textures;
      }
      return previewOf(*stored);
    }
    OrFindings<ComparedSide> side = openSide(asset, stored ? &stored->known.inputs : nullptr,
                                             other != nullptr ? Length::Baselines : Length::Recording);
    if (!side) return {};
    gate::Preview shown = previewOf(*side);
    // A comparison is of the component alone.
    if (other == nullptr && asset.parsed->component) {
      shown.playback = placedPlayback(asset.file.path, *side->file->effect, creator::placementOf(*side->file),
                                      side->settings());
    }
    return shown;
  }

  void port(const Asset& before, const Asset& after, const Comparison& comparison,
            gate::Porting& porting) const override {
    const OrFindings<ComparedSide> today = openSide(before);
    const OrFindings<ComparedSide> ported = openSide(after);
    // Our own format plays alike everywhere, but for how its textures load.
    if (!today || !ported || !ported->file || !isLegacy(ported->file->format))
      return Kind::port(before, after, comparison, porting);
    addObstacles(*today, *ported, *ported->file, porting);
  }

  std::unique_ptr<convert::Job> migrate(const Asset& asset, convert::Batch& batch) const override {
    // Creator owns a prefab, so there is nothing to bring up to date in place.
    const bool stays = batch.out.empty() && asset.workspace->unpackerOf(asset.file.path) != nullptr &&
                       (!asset.file.namedDirectly || batch.mode == convert::Mode::Check);
    return isDump(asset) || stays ? nullptr
                                  : migrationOf(asset, effectOf(asset, legacy::UnreadKeys::Kept), batch);
  }

  std::unique_ptr<convert::Job> exportPlist(const Asset& asset, convert::Batch& batch) const override {
    return isDump(asset) ? nullptr : plistExportOf(asset, effectOf(asset, legacy::UnreadKeys::Kept), batch);
  }

 private:
  Comparison compareAssets(const Asset& before, const Asset& after,
                           const gate::CompareOptions& options) const override {
    if (Findings refusal = refusalOfTarget(after); !refusal.empty())
      return gate::unreadable(std::move(refusal));
    return compareIfOpen(openOnTarget(before), openSide(after), options);
  }

  Comparison compareWithBaseline(const Asset& before, const SourceText& after) const override {
    OrFindings<ComparedSide> stored = openSide(after);
    if (!stored) return gate::unreadable(stored.error());
    OrFindings<ComparedSide> played = openOnTarget(before, &stored->known.inputs, Length::Baselines);
    return compareIfOpen(std::move(played), std::move(stored));
  }

  Comparison compareBaselines(const SourceText& before, const SourceText& after) const override {
    return compareIfOpen(openSide(before), openSide(after));
  }

  ShaderBlendReader blendOfShader_;
};

}  // namespace

std::unique_ptr<gate::Kind> makeKind(ShaderBlendReader blendOfShader) {
  return std::make_unique<ParticleKind>(blendOfShader);
}

bool isEffect(const Asset& asset) {
  return dynamic_cast<const ParticleKind*>(asset.kind) != nullptr && !asset.isBaseline && !isDump(asset);
}

}  // namespace fx::particles

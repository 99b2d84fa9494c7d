#include "kinds/scene/kind.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>

#include "base/file_name.h"
#include "base/rules/replay.h"
#include "base/rules/scene.h"
#include "base/utf8.h"
#include "effect/json/printer.h"
#include "formats/any_format.h"
#include "formats/assignment.h"
#include "kinds/particles/drawing_change.h"
#include "kinds/particles/written_edits.h"
#include "kinds/scene/baseline.h"
#include "kinds/scene/cost_fit.h"
#include "kinds/scene/difference.h"
#include "kinds/scene/lint.h"
#include "kinds/scene/panel.h"
#include "kinds/scene/pictures.h"
#include "kinds/scene/stage.h"
#include "kinds/scene/tables.h"
#include "scene/calls.h"
#include "scene/geometry.h"
#include "scene/json/assignment.h"
#include "scene/json/saved_state.h"
#include "sim/hash/dump_writer.h"

namespace fx::scene {
namespace {

using gate::Asset;
using gate::Comparison;

constexpr std::array<std::string_view, 1> kSceneExtensions{".json"};

/// Games have their own files with a "timeline" or a "fire", so those must hold what only a scene does.
bool isScene(const Value& root) {
  if (!root.find("version")) return false;
  const auto playsEffect = [](const Value& entry) {
    const Value* effect = entry.find("effect");
    return effect != nullptr && !paths::extension(effect->text).empty();
  };
  const Value* timeline = root.find("timeline");
  if (timeline && std::any_of(timeline->children.begin(), timeline->children.end(), playsEffect)) return true;
  const Value* played = root.find("played");
  if (played && played->find("device") && played->find("calls")) return true;
  const Value* fire = root.find("fire");
  const Value* effects = fire ? fire->find("effects") : nullptr;
  return effects && effects->find("burning");
}

/// The asset's settings, with a baseline's own for what was not chosen.
project::Settings settingsOver(const Record& baseline, const Asset& asset) {
  project::Settings settings = asset.settings();
  const RecordSettings& recorded = baseline.settings;
  settings.replay = settings.replay.over({.frames = recorded.frames,
                                          .fps = recorded.fps,
                                          .seed = recorded.seed,
                                          .scale = recorded.scale,
                                          .simulation = recorded.simulation,
                                          .target = recorded.target,
                                          .yAxis = recorded.yAxis});
  if (!settings.profile && baseline.presentation) {
    if (const DeviceProfile* known = settings.findProfile(baseline.presentation->profile))
      settings.profile = *known;
  }
  return settings;
}

/// Each distinct texture counts once, at four bytes a pixel.
std::uint64_t textureBytesOf(const Textures& textures) {
  std::map<std::uint64_t, std::uint64_t> sizes;
  for (const std::vector<image::Texture>& ofEffect : textures) {
    for (const image::Texture& texture : ofEffect) {
      if (texture.image) sizes[texture.fingerprint] = texture.image->rgba.size();
    }
  }
  std::uint64_t bytes = 0;
  for (const auto& [fingerprint, size] : sizes) bytes += size;
  return bytes;
}

/// The particles that a scene shows, in world space. Each view is named "OWNER:ROLE/EMITTER".
class SceneSource final : public measure::FrameSource {
 public:
  explicit SceneSource(LoadedScene loaded) : FrameSource(loaded.path), loaded_(std::move(loaded)) {}

  void restart(std::uint32_t run) override {
    runner_ = loaded_.start(run);
    framesBeforeState_ = runner_->frame();
  }

  OrFinding<Frame> next() override {
    if (framesBeforeState_ > 0) {
      --framesBeforeState_;
      return Frame();
    }
    if (!runner_->advance()) {
      if (std::optional<Finding> fault = faultOf(*runner_, path())) return *std::move(fault);
      return Frame();
    }
    const PresentedFrame& shown = runner_->shown();
    views_ = shown.particles;
    names_.resize(views_.size());
    for (std::size_t i = 0; i < views_.size(); ++i) {
      const ViewOrigin& place = shown.emitters[i];
      const std::string owner = place.role == Role::Spawned
                                    ? std::to_string(place.owner - kFirstSpawn)
                                    : nameOf(place.owner, loaded_.scene, runner_->state());
      names_[i] = fmt::format("{}:{}/{}", owner, kRoleNames.of(place.role), views_[i].emitter);
      views_[i].emitter = names_[i];
    }
    return Frame(views_);
  }

  std::uint64_t work() const override { return runner_->work(); }

  bool hasHeightsOrCells() const override {
    return std::ranges::any_of(loaded_.effects, hash::usesHeights) ||
           std::ranges::any_of(loaded_.effects, hash::usesCells);
  }

  std::optional<DrawOrder> drawOrder(std::size_t view) const override {
    const ViewOrigin& place = runner_->shown().emitters[view];
    return loaded_.effects[place.effect].emitters[place.emitter].look.drawOrder;
  }

 private:
  LoadedScene loaded_;
  std::unique_ptr<Runner> runner_;
  /// They are played as empty ones, so that a restored run's frames keep their numbers.
  std::uint32_t framesBeforeState_ = 0;
  std::vector<ParticleView> views_;
  std::vector<std::string> names_;
};

measure::Playback playbackOf(LoadedScene loaded) {
  const RunOptions& options = loaded.options;
  const measure::ReplaySettings settings{
      .frames = options.frames.value_or(framesFor(loaded.scene.duration, options.fps)),
      .framesChosen = options.frames.has_value(),
      .fps = options.fps,
      .scale = options.scale};
  return {std::make_unique<SceneSource>(std::move(loaded)), settings};
}

/// Presentation that the baseline lacks is one.
bool hasOtherSettings(const Record& stored, const Record& now) {
  if (stored.settings != now.settings) return true;
  if (!stored.presentation || !now.presentation) return now.presentation.has_value();
  const PresentationRecord& was = *stored.presentation;
  const PresentationRecord& is = *now.presentation;
  return was.profile != is.profile || was.limits != is.limits || was.frameTimes != is.frameTimes;
}

/// Whether the presentation differs by more than other logic explains.
bool needsFullUpdate(const Record& stored, Record now) {
  if (!stored.presentation || !now.presentation) return false;
  const bool sameLogic = stored.logic.hash == now.logic.hash && stored.logic.ticks == now.logic.ticks;
  now.settings.seed = stored.settings.seed;
  now.settings.frames = stored.settings.frames;
  return isRestaged(stored, now) || hasOtherSettings(stored, now) ||
         (sameLogic && stored.presentation->hash != now.presentation->hash);
}

/// Of the first key that was edited and stands in the file.
Location lineOfEdit(const Record& stored, const Record& now, const SourceText& source) {
  if (!stored.parameters || !now.parameters) return {};
  for (const KeyEdit& edit : keyEditsBetween(stored.parameters->document, now.parameters->document)) {
    if (edit.place.length > 0) return locate(source, edit.place);
  }
  return {};
}

/// For a reviewer, who knows neither ticks nor events.
void describeEdits(Comparison& result) {
  std::ranges::transform(result.parameters, std::back_inserter(result.edits), particles::withoutFingerprints);
  if (result.edits.size() > 1)
    std::erase_if(result.edits, [](const auto& edit) { return edit.name == "ticks"; });
  const auto moved = [&](std::string_view part) { return std::ranges::count(result.moved, part) > 0; };
  const std::string from = result.firstFrame ? fmt::format(" from frame {} on", *result.firstFrame) : "";
  if (moved("logic")) {
    result.seen = "the scene takes another course" + from;
  } else if (moved("presentation")) {
    result.seen = fmt::format("the same things happen, but the effects play differently{}", from);
  }
}

/// The effect is drawn by itself, as when its own two files are compared.
gate::DrawingChange weighLook(const LoadedScene& before, const LoadedScene& after, const std::string& path) {
  const auto sideOf = [&](const LoadedScene& loaded) -> particles::DrawnEffect {
    Findings forValidate;
    for (std::size_t i = 0; i < loaded.inputs.size(); ++i) {
      if (loaded.scene.effects[i].path != path) continue;
      const auto& [place, file] = loaded.inputs[i];
      return {&loaded.effects[i],
              loaded.asset.workspace->textures().resolve(place, file, loaded.reading, forValidate)};
    }
    return {};
  };
  return particles::weighDrawing(sideOf(before), sideOf(after));
}

class SceneKind final : public gate::Kind {
 public:
  explicit SceneKind(KindOptions options)
      : Kind({.noun = "scene", .extensions = kSceneExtensions}), options_(std::move(options)) {}

  std::vector<std::string> signs() const override {
    return {".scene.json", "timeline\"", "burning\"", "played\""};
  }

  std::vector<std::string> recognise(const ParsedFile& file) const override {
    const bool named = formats::isNamed(file, ".scene.json");
    return wholeFileIf(file.syntax == Syntax::Json ? named || isScene(file.document.root)
                                                   : named && file.contentLost);
  }

  Findings loadErrors(const Asset& asset) const override {
    const auto loaded = load(asset);
    return loaded ? Findings() : loaded.error();
  }

  /// A name that is not the scene's own is for its effects, which take it as they are loaded.
  Result<Asset, UnknownName> assign(const Asset& asset, const Assignment& assignment) const override {
    if (asset.isBaseline) return UnknownName{};
    Result<ParsedFile, UnknownName> file = assignInScene(*asset.parsed, assignment);
    if (file) {
      Asset changed = asset;
      changed.parsed = std::make_shared<ParsedFile>(*std::move(file));
      return changed;
    }
    UnknownName unknown = file.error();
    const auto loaded = load(asset);
    if (!loaded) return asset;
    for (const SceneEffect& effect : loaded->inputs) {
      const auto inEffect = formats::assign(effect.file.parsed(), assignment);
      if (inEffect) return asset;
      if (unknown.help.empty()) unknown = inEffect.error();
    }
    return unknown;
  }

  Result<std::string> edit(const Asset& asset, std::span<const Edit> edits) const override {
    return asset.isBaseline ? Kind::edit(asset, edits) : editScene(*asset.parsed, edits);
  }

  gate::Panel panel(const Asset& asset, const gate::StageOptions& options) const override {
    return panelOf(asset, options.trials);
  }

  OrFindings<std::unique_ptr<gate::Stage>> stage(const Asset& asset,
                                                 const gate::StageOptions& options) const override {
    return asset.isBaseline ? Kind::stage(asset, options) : stageOf(asset, options.trials);
  }

  std::optional<gate::LintResult> lint(const Asset& asset) const override {
    return lintScene(asset, options_.play, options_.sweptSeeds);
  }

  OrFindings<measure::Playback> open(const Asset& asset) const override {
    auto loaded = load(asset);
    if (!loaded) return loaded.error();
    return playbackOf(*std::move(loaded));
  }

  OrFindings<std::vector<gate::NamedHash>> hashes(const Asset& asset) const override {
    const auto loaded = load(asset);
    if (!loaded) return loaded.error();
    const auto runner = loaded->start();
    while (runner->advance()) {
    }
    if (std::optional<Finding> fault = faultOf(*runner, asset.file.path)) return Findings{*std::move(fault)};
    if (options_.saveState) options_.saveState(json::print(saveState(loaded->scene, runner->state())));
    std::vector<gate::NamedHash> hashes{{"logic", runner->logicHash()}};
    if (!options_.play.logicOnly) hashes.push_back({"presentation", runner->presentationHash()});
    return hashes;
  }

  OrFindings<std::string> record(const Asset& asset, const SourceText* previous,
                                 Findings& warnings) const override {
    const OrFinding<Record> earlier = previous != nullptr ? readBaseline(*previous) : Finding();
    // --logic-only never takes the presentation out of a baseline, and accepts no change to it but those
    // that the new logic brings.
    const bool keepsPresentation = options_.play.logicOnly && earlier && earlier->presentation;
    const bool logicOnly = options_.play.logicOnly && !keepsPresentation;
    const auto record = earlier ? playLike(*earlier, asset, logicOnly, warnings)
                                : play(asset, asset.settings(), logicOnly, warnings);
    if (!record) return record.error();
    if (keepsPresentation && needsFullUpdate(*earlier, *record)) {
      return Findings{fileFinding(rules::kReplayChanged, asset.file.path,
                                  "its presentation has changed too, which --logic-only cannot accept",
                                  "if that is meant, run replay-hash --update without --logic-only")};
    }
    if (!record->presentation) {
      warnings.push_back(
          fileFinding(rules::kBaselinePartial, asset.file.path,
                      "its baseline holds the logic alone, so no edit of its effects is noticed",
                      "run replay-hash --update without --logic-only to add the presentation"));
      warnings.back().severity = Severity::Warning;
    }
    return writeBaseline(*record);
  }

  Comparison check(const SourceText& baseline, const Asset& asset) const override {
    const auto before = readBaseline(baseline);
    if (!before) return gate::unreadable({before.error()});
    // Format 1 of the logic alone is not called outdated for that, so --update leaves it as it is.
    const bool logicOnly = options_.play.logicOnly ||
                           (!before->presentation && !before->parameters && !asset.settings().profile);
    Findings forUpdate;
    const auto after = playLike(*before, asset, logicOnly, forUpdate);
    if (!after) return gate::unreadable(after.error());
    Comparison result = judge(*before, *after);
    const bool edited = !result.parameters.empty();
    // Under --logic-only, a baseline with presentation waits for a full update.
    result.stale = options_.play.logicOnly ? edited && !before->presentation
                                           : edited || hasOtherSettings(*before, *after);
    result.oldFormat = !before->parameters;
    if (result.cause == gate::Cause::File) result.edited = lineOfEdit(*before, *after, asset.source());
    return result;
  }

  OrFindings<measure::Cost> cost(const Asset& asset, std::uint32_t seeds) const override {
    auto loaded = load(asset);
    if (!loaded) return loaded.error();
    Findings forValidate;
    const OrFinding<Textures> textures = resolveTextures(*loaded, forValidate);
    if (!textures) return Findings{textures.error()};
    const measure::Playback playback = playbackOf(*std::move(loaded));
    auto cost = orFindings(measure::measureCost(*playback.source, playback.settings,
                                                project::screenOf(asset.settings().profile), seeds));
    if (cost) cost->textureBytes = textureBytesOf(*textures);
    return cost;
  }

  OrFindings<measure::Table> perFrame(const Asset& asset, std::uint32_t seeds) const override {
    const auto loaded = load(asset);
    return loaded ? usageTable(*loaded, seeds) : loaded.error();
  }

  OrFindings<measure::Table> table(const Asset& asset, gate::Listing listing) const override {
    const PlayChoices logic{.stateFile = options_.play.stateFile, .logicOnly = true};
    const auto loaded =
        playableScene(asset, asset.settings(), listing == gate::Listing::Events ? logic : options_.play);
    if (!loaded) return loaded.error();
    if (listing == gate::Listing::Events) return eventTable(*loaded);
    return listing == gate::Listing::Effects ? effectTable(*loaded) : fitTable(*loaded);
  }

  OrFindings<render::Footage> draw(const Asset& asset, const render::PictureOptions& options,
                                   Findings& findings) const override {
    auto loaded = load(asset);
    if (!loaded) return loaded.error();
    OrFindings<render::Footage> footage = footageOf(*std::move(loaded), options, findings);
    gate::softenForPictures(findings);
    return footage;
  }

  gate::Preview preview(const Asset& asset, const Asset* /*other*/) const override {
    if (asset.isBaseline) {
      const auto record = readBaseline(asset.source());
      return {record ? illustrateRecord(*record) : std::nullopt};
    }
    auto loaded = load(asset);
    if (!loaded) return {};
    return {illustrateRun(*loaded), playbackOf(*std::move(loaded))};
  }

 private:
  Comparison compareAssets(const Asset& before, const Asset& after,
                           const gate::CompareOptions&) const override {
    Findings forUpdate;
    auto was = play(before, before.settings(), options_.play.logicOnly, forUpdate);
    if (!was) return gate::unreadable(was.error());
    auto now = play(after, after.settings(), options_.play.logicOnly, forUpdate);
    if (!now) return gate::unreadable(now.error());
    const Location edited = lineOfEdit(*was, *now, after.source());
    Comparison result = judge(*std::move(was), *std::move(now), [&](const std::string& path) {
      const auto one = load(before);
      const auto other = load(after);
      return one && other ? weighLook(*one, *other, path) : particles::undrawnChange();
    });
    if (result.cause == gate::Cause::File) result.edited = edited;
    return result;
  }

  Comparison compareBaselines(const SourceText& before, const SourceText& after) const override {
    auto was = readBaseline(before);
    if (!was) return gate::unreadable({was.error()});
    auto now = readBaseline(after);
    if (!now) return gate::unreadable({now.error()});
    const bool twoFormats = was->parameters.has_value() != now->parameters.has_value();
    Comparison result = judge(*std::move(was), *std::move(now));
    if (twoFormats)
      result.notes.emplace_back("the formats differ, so the effects were compared by their frames alone");
    return result;
  }

  Comparison judge(Record before, Record after, const WeighLook& weigh = {}) const {
    if (options_.play.logicOnly) {
      before.presentation.reset();
      after.presentation.reset();
    }
    const bool partial = !before.presentation || !after.presentation;
    Comparison result = compareRecords(std::move(before), std::move(after), weigh);
    describeEdits(result);
    result.partial = partial;
    if (partial) {
      result.notes.push_back(
          fmt::format("presentation was not compared, because {}",
                      options_.play.logicOnly ? "of --logic-only" : "the baseline holds the logic alone"));
    }
    return result;
  }

  OrFindings<LoadedScene> load(const Asset& asset) const {
    return playableScene(asset, asset.settings(), options_.play);
  }

  OrFindings<Record> play(const Asset& asset, const project::Settings& settings, bool logicOnly,
                          Findings& warnings) const {
    PlayChoices choices = options_.play;
    choices.logicOnly = logicOnly;
    const auto loaded = playableScene(asset, settings, choices);
    return loaded ? recordRun(*loaded, settings, warnings) : loaded.error();
  }

  OrFindings<Record> playLike(const Record& baseline, const Asset& asset, bool logicOnly,
                              Findings& warnings) const {
    const project::Settings settings = settingsOver(baseline, asset);
    if (!logicOnly && !settings.profile && baseline.presentation &&
        baseline.presentation->profile != kRecordedProfile) {
      return Findings{fileFinding(rules::kSceneNameUnknown, asset.file.path,
                                  "its baseline was made with the profile " +
                                      inQuotes(baseline.presentation->profile) + ", which is not defined",
                                  "define it in fxgate.toml, or update the baseline with another --profile")};
    }
    OrFindings<Record> record = play(asset, settings, logicOnly, warnings);
    // A baseline of the logic alone still holds while the effects are missing or broken.
    if (record || logicOnly || baseline.presentation || settings.profile) return record;
    return play(asset, settings, true, warnings);
  }

  KindOptions options_;
};

}  // namespace

std::unique_ptr<gate::Kind> makeKind(KindOptions options) {
  return std::make_unique<SceneKind>(std::move(options));
}

}  // namespace fx::scene

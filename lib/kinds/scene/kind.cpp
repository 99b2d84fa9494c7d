#include "kinds/scene/kind.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>

#include "base/file_name.h"
#include "base/rules/scene.h"
#include "base/utf8.h"
#include "effect/json/printer.h"
#include "formats/any_format.h"
#include "formats/assignment.h"
#include "kinds/scene/baseline.h"
#include "kinds/scene/difference.h"
#include "kinds/scene/lint.h"
#include "kinds/scene/pictures.h"
#include "kinds/scene/tables.h"
#include "scene/geometry.h"
#include "scene/json/assignment.h"
#include "scene/json/saved_state.h"

namespace fx::scene {
namespace {

using gate::Asset;
using gate::Comparison;

/// Two scenes are compared by more events than a baseline lists.
constexpr std::size_t kComparedEvents = 500'000;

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
      names_[i] = fmt::format("{}:{}/{}", nameOf(place.owner, loaded_.scene, runner_->state()),
                              kRoleNames.of(place.role), views_[i].emitter);
      views_[i].emitter = names_[i];
    }
    return Frame(views_);
  }

  std::uint64_t work() const override { return runner_->work(); }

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

class SceneKind final : public gate::Kind {
 public:
  explicit SceneKind(KindOptions options)
      : Kind({.noun = "scene", .extensions = kSceneExtensions}), options_(std::move(options)) {}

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
                                 Findings& /*warnings*/) const override {
    std::optional<Record> earlier;
    if (previous != nullptr) {
      if (auto read = readBaseline(*previous)) earlier = *std::move(read);
    }
    const auto record =
        earlier ? playLike(*earlier, asset) : play(asset, asset.settings(), options_.play, kBaselineEvents);
    if (!record) return record.error();
    return writeBaseline(*record);
  }

  Comparison check(const SourceText& baseline, const Asset& asset) const override {
    const auto before = readBaseline(baseline);
    if (!before) return gate::unreadable({before.error()});
    const auto after = playLike(*before, asset);
    if (!after) return gate::unreadable(after.error());
    Comparison result = compareRecords(*before, *after);
    // Checking the logic alone must not make `--update` drop a baseline's presentation.
    result.stale = options_.play.logicOnly ? before->logic != after->logic : *before != *after;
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

  OrFindings<measure::Table> events(const Asset& asset) const override {
    const auto loaded =
        playableScene(asset, asset.settings(), {.stateFile = options_.play.stateFile, .logicOnly = true});
    return loaded ? eventTable(*loaded) : loaded.error();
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
    const auto was = play(before, before.settings(), options_.play, kComparedEvents);
    if (!was) return gate::unreadable(was.error());
    const auto now = play(after, after.settings(), options_.play, kComparedEvents);
    return now ? compareRecords(*was, *now) : gate::unreadable(now.error());
  }

  Comparison compareBaselines(const SourceText& before, const SourceText& after) const override {
    auto was = readBaseline(before);
    if (!was) return gate::unreadable({was.error()});
    if (options_.play.logicOnly) was->presentation.reset();
    const auto now = readBaseline(after);
    return now ? compareRecords(*was, *now) : gate::unreadable({now.error()});
  }

  OrFindings<LoadedScene> load(const Asset& asset) const {
    return playableScene(asset, asset.settings(), options_.play);
  }

  static OrFindings<Record> play(const Asset& asset, const project::Settings& settings,
                                 const PlayChoices& choices, std::size_t mostEvents) {
    const auto loaded = playableScene(asset, settings, choices);
    return loaded ? recordRun(*loaded, settings, mostEvents) : loaded.error();
  }

  /// A baseline of the logic alone stays so until a profile is chosen.
  OrFindings<Record> playLike(const Record& baseline, const Asset& asset) const {
    const project::Settings settings = settingsOver(baseline, asset);
    PlayChoices choices = options_.play;
    choices.logicOnly |= !baseline.presentation && !settings.profile;
    if (!choices.logicOnly && !settings.profile && baseline.presentation) {
      return Findings{fileFinding(rules::kSceneNameUnknown, asset.file.path,
                                  "its baseline was made with the profile " +
                                      inQuotes(baseline.presentation->profile) + ", which is not defined",
                                  "define it in fxgate.toml, or update the baseline with another --profile")};
    }
    return play(asset, settings, choices, kBaselineEvents);
  }

  KindOptions options_;
};

}  // namespace

std::unique_ptr<gate::Kind> makeKind(KindOptions options) {
  return std::make_unique<SceneKind>(std::move(options));
}

}  // namespace fx::scene

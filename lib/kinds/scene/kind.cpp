#include "kinds/scene/kind.h"

#include <map>

#include "base/rules/scene.h"
#include "base/utf8.h"
#include "effect/json/printer.h"
#include "kinds/scene/baseline.h"
#include "kinds/scene/difference.h"
#include "kinds/scene/illustration.h"
#include "kinds/scene/source.h"
#include "kinds/scene/tables.h"
#include "kinds/scene/textures.h"
#include "scene/json/saved_state.h"

namespace fx::scene {
namespace {

using gate::Comparison;
using gate::Subject;

/// Two scenes are compared by more events than a baseline lists.
constexpr std::size_t kComparedEvents = 500'000;

/// The subject's settings, with a baseline's own for what was not chosen.
project::Settings settingsOver(const Record& baseline, const Subject& subject) {
  project::Settings settings = subject.settings;
  const RecordSettings& recorded = baseline.settings;
  measure::ReplayChoices& replay = settings.replay;
  if (!replay.frames) replay.frames = recorded.frames;
  if (!replay.fps) replay.fps = recorded.fps;
  if (!replay.seed) replay.seed = recorded.seed;
  if (!replay.scale) replay.scale = recorded.scale;
  if (!subject.targetChosen) settings.target = recorded.target;
  if (!subject.yAxisChosen) settings.yAxis = recorded.yAxis;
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

class SceneKind final : public gate::Kind {
 public:
  SceneKind(PlayChoices choices, StateSink saveState)
      : choices_(std::move(choices)), saveState_(std::move(saveState)) {}

  OrFindings<measure::Playback> open(const Subject& subject) const override {
    auto production = load(subject);
    if (!production) return production.error();
    return playbackOf(*std::move(production));
  }

  OrFindings<std::vector<gate::NamedHash>> hashes(const Subject& subject) const override {
    const auto production = load(subject);
    if (!production) return production.error();
    const auto runner = production->start();
    while (runner->advance()) {
    }
    if (std::optional<Finding> fault = faultOf(*runner, subject.path())) return Findings{*std::move(fault)};
    if (saveState_) saveState_(json::print(saveState(production->scene, runner->state())));
    std::vector<gate::NamedHash> hashes{{"logic", runner->logicHash()}};
    if (!choices_.logicOnly) hashes.push_back({"presentation", runner->presentationHash()});
    return hashes;
  }

  OrFindings<std::string> record(const Subject& subject, const SourceText* previous) const override {
    std::optional<Record> earlier;
    if (previous != nullptr) {
      if (auto read = readBaseline(*previous)) earlier = *std::move(read);
    }
    const auto record =
        earlier ? playLike(*earlier, subject) : play(subject, subject.settings, choices_, kBaselineEvents);
    if (!record) return record.error();
    return writeBaseline(*record);
  }

  Comparison check(const SourceText& baseline, const Subject& subject) const override {
    const auto before = readBaseline(baseline);
    if (!before) return gate::unreadable({before.error()});
    const auto after = playLike(*before, subject);
    if (!after) return gate::unreadable(after.error());
    Comparison result = compareRecords(*before, *after);
    // Checking the logic alone must not make `--update` drop a baseline's presentation.
    result.stale = choices_.logicOnly ? before->logic != after->logic : *before != *after;
    return result;
  }

  Comparison compare(const Subject& before, const Subject& after,
                     const gate::CompareOptions&) const override {
    const auto was = play(before, before.settings, choices_, kComparedEvents);
    if (!was) return gate::unreadable(was.error());
    const auto now = play(after, after.settings, choices_, kComparedEvents);
    return now ? compareRecords(*was, *now) : gate::unreadable(now.error());
  }

  Comparison compareBaselines(const SourceText& before, const SourceText& after) const override {
    auto was = readBaseline(before);
    if (!was) return gate::unreadable({was.error()});
    if (choices_.logicOnly) was->presentation.reset();
    const auto now = readBaseline(after);
    return now ? compareRecords(*was, *now) : gate::unreadable({now.error()});
  }

  OrFindings<measure::Cost> cost(const Subject& subject, std::uint32_t seeds) const override {
    auto production = load(subject);
    if (!production) return production.error();
    Findings forValidate;
    const Result<Textures, Finding> textures = resolveTextures(*production, subject.textures, forValidate);
    if (!textures) return Findings{textures.error()};
    const measure::Playback playback = playbackOf(*std::move(production));
    auto cost = orFindings(measure::measureCost(*playback.source, playback.settings, seeds));
    if (cost) cost->textureBytes = textureBytesOf(*textures);
    return cost;
  }

  OrFindings<measure::Table> perFrame(const Subject& subject, std::uint32_t seeds) const override {
    const auto production = load(subject);
    return production ? usageTable(*production, seeds) : production.error();
  }

  OrFindings<measure::Table> events(const Subject& subject) const override {
    const auto production = playableProduction(subject.input, subject.settings,
                                               {.stateFile = choices_.stateFile, .logicOnly = true});
    return production ? eventTable(*production) : production.error();
  }

  std::optional<gate::Illustration> illustrate(const Subject& subject) const override {
    if (subject.input.kind == project::InputKind::Baseline) {
      const auto record = readBaseline(subject.input.content.source);
      return record ? illustrateRecord(*record) : std::nullopt;
    }
    auto production = load(subject);
    return production ? illustrateRun(*std::move(production), subject.textures) : std::nullopt;
  }

 private:
  OrFindings<Production> load(const Subject& subject) const {
    return playableProduction(subject.input, subject.settings, choices_);
  }

  static OrFindings<Record> play(const Subject& subject, const project::Settings& settings,
                                 const PlayChoices& choices, std::size_t mostEvents) {
    const auto production = playableProduction(subject.input, settings, choices);
    return production ? recordRun(*production, settings, subject.textures, mostEvents) : production.error();
  }

  /// A baseline of the logic alone stays so until a profile is chosen.
  OrFindings<Record> playLike(const Record& baseline, const Subject& subject) const {
    const project::Settings settings = settingsOver(baseline, subject);
    PlayChoices choices = choices_;
    choices.logicOnly |= !baseline.presentation && !settings.profile;
    if (!choices.logicOnly && !settings.profile && baseline.presentation) {
      return Findings{fileFinding(rules::kSceneNameUnknown, subject.path(),
                                  "its baseline was made with the profile " +
                                      inQuotes(baseline.presentation->profile) + ", which is not defined",
                                  "define it in fxgate.toml, or update the baseline with another --profile")};
    }
    return play(subject, settings, choices, kBaselineEvents);
  }

  PlayChoices choices_;
  StateSink saveState_;
};

}  // namespace

std::unique_ptr<gate::Kind> makeKind(PlayChoices choices, StateSink saveState) {
  return std::make_unique<SceneKind>(std::move(choices), std::move(saveState));
}

}  // namespace fx::scene

#include "kinds/scene/loading.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "base/float_mode.h"
#include "base/number.h"
#include "base/rules/reading.h"
#include "base/rules/scene.h"
#include "base/utf8.h"
#include "effect/json/parser.h"
#include "formats/any_format.h"
#include "gate/overrides.h"
#include "kinds/particles/kind.h"
#include "kinds/scene/foreseen_work.h"
#include "kinds/scene/frame_times.h"
#include "measure/play.h"
#include "os/paths.h"
#include "scene/geometry.h"
#include "scene/json/assignment.h"
#include "scene/json/reader.h"
#include "scene/json/saved_state.h"
#include "scene/logic/logic.h"
#include "textures/folders.h"

namespace fx::scene {
namespace {

/// Finds the files that one scene names.
class NamedFiles {
 public:
  NamedFiles(const gate::Asset& scene, const ReadOptions& reading, Reporter& reporter)
      : workspace_(*scene.workspace),
        scene_(scene.file),
        reading_(reading),
        reporter_(reporter),
        folders_(workspace_.files(), workspace_.settings()),
        assignments_(workspace_.settings().assignments) {
    // So `--set duration=3` is the scene's length, and leaves its emitters' alone.
    std::erase_if(assignments_, [&](const Assignment& assignment) {
      return static_cast<bool>(assignInScene(*scene.parsed, assignment));
    });
  }

  std::optional<project::InputFile> find(const NamedFile& name) {
    using Match = textures::Located::Match;
    const std::string folder = paths::parent(scene_.absolute);
    const textures::Located located = folders_.locate(folder, name.path, scene_.namedFolder());
    if (located.match == Match::Exact) {
      project::InputFile file = workspace_.fileAt(located.path);
      file.path = paths::join(paths::parent(scene_.path), name.path);
      return file;
    }
    if (located.match == Match::OtherCase) {
      refuse(name, "differs in case from the file on the disk",
             "write " + inQuotes(paths::relativeTo(located.path, folder), 200));
    } else if (located.match == Match::Outside) {
      refuse(name, "lies outside the project",
             "move it in, or run fxgate from a folder that holds both files");
    } else {
      refuse(name, "does not exist", "the path is relative to the scene's folder");
    }
    return std::nullopt;
  }

  std::optional<SceneEffect> loadEffect(const NamedFile& name) {
    const std::optional<project::InputFile> file = find(name);
    if (!file) return std::nullopt;
    const std::vector<gate::Asset> assets = workspace_.load(*file);
    if (!assets.empty()) {
      bytes_ += assets[0].source().text.size();
      values_ += assets[0].parsed->document.root.countValues();
    }
    if (exhausted()) {
      reporter_.add(
          rules::kLimitExceeded, name.span, name.key,
          fmt::format("with this one, the scene's effect files pass the limit of {} MiB or {} values in all",
                      limits::kFileBytes >> 20, limits::kDocumentValues));
      return std::nullopt;
    }
    Findings errors;
    if (assets.size() == 1 && particles::isEffect(assets[0]) && assets[0].part.empty()) {
      EffectFile read = formats::readEffect(gate::overridden(assets[0], assignments_).parsed, reading_);
      if (read.effect) return SceneEffect{*file, std::move(read)};
      errors = errorsOf(std::move(read.findings));
    }
    refuse(name, errors.empty() ? "is not a particle effect" : "cannot be played",
           errors.empty() ? "" : headline(errors.front()));
    return std::nullopt;
  }

  /// One file can be named in many spellings, so together they get no more than one file may have.
  bool exhausted() const { return bytes_ > limits::kFileBytes || values_ > limits::kDocumentValues; }

 private:
  void refuse(const NamedFile& name, std::string_view cause, std::string help) {
    reporter_.add(rules::kSceneFileUnusable, name.span, name.key,
                  fmt::format("{} {}", inQuotes(name.path, 200), cause), std::move(help));
  }

  const gate::Workspace& workspace_;
  const project::InputFile& scene_;
  ReadOptions reading_;
  Reporter& reporter_;
  textures::SearchFolders folders_;
  std::vector<Assignment> assignments_;
  std::size_t bytes_ = 0;
  std::size_t values_ = 0;
};

std::optional<SourceText> readText(os::Files& files, const std::string& path, const std::string& shownAs,
                                   Findings& findings) {
  auto bytes = files.read(path);
  if (bytes) return decodeSource(shownAs, *std::move(bytes));
  findings.push_back(
      fileFinding(rules::kSceneFileUnusable, shownAs, "cannot be read: " + bytes.error().message));
  return std::nullopt;
}

bool loadEffects(NamedFiles& named, LoadedScene& loaded) {
  for (const NamedFile& name : loaded.scene.effects) {
    if (named.exhausted()) break;
    std::optional<SceneEffect> input = named.loadEffect(name);
    if (!input || !input->file.effect) continue;
    loaded.effects.push_back(*input->file.effect);
    loaded.inputs.push_back(*std::move(input));
  }
  return loaded.effects.size() == loaded.scene.effects.size();
}

std::vector<float> timesIn(const project::InputFile& file, const LoadedScene& loaded, Findings& findings) {
  const std::optional<SourceText> source =
      readText(loaded.asset.workspace->files(), file.absolute, file.path, findings);
  if (!source) return {};
  Reporter reporter(*source, findings);
  return readFrameTimes(reporter);
}

/// Whether a scene asks the same of both. Their cost models are only guesses at that.
bool hasSameLimits(const DeviceProfile& a, const DeviceProfile& b) {
  const auto limitsOf = [](const DeviceProfile& p) {
    return std::tie(p.particles, p.particlePool, p.particleSize, p.lights, p.voices, p.frameBudgetMs,
                    p.screenEffects);
  };
  return limitsOf(a) == limitsOf(b);
}

bool loadFrameTimes(NamedFiles& named, const PlayChoices& choices, const DeviceProfile& profile,
                    LoadedScene& loaded, Findings& findings) {
  std::optional<project::InputFile> file;
  if (choices.frameTimesFile) file = {.path = *choices.frameTimesFile, .absolute = *choices.frameTimesFile};
  for (const FrameTimesFile& recording : loaded.scene.recordings) {
    if (file || recording.profile != profile.name) continue;
    file = named.find(recording.file);
    if (!file) return false;
  }
  const std::optional<PlayThrough>& played = loaded.scene.played;
  if (!file && played && loaded.options.fps == kTicksPerSecond && hasSameLimits(profile, played->device) &&
      (profile.name == kRecordedProfile || profile.name == played->device.name))
    loaded.options.frameMs = played->frameMs;
  if (!file) return true;
  loaded.options.frameMs = timesIn(*file, loaded, findings);
  return !loaded.options.frameMs.empty();
}

DeviceProfile profileFor(const Scene& scene, const project::Settings& settings) {
  if (settings.profile) return *settings.profile;
  const DeviceProfile* desktop = settings.findProfile("desktop");
  if (!scene.played) return desktop != nullptr ? *desktop : desktopProfile();
  DeviceProfile recorded = scene.played->device;
  recorded.name = kRecordedProfile;
  return recorded;
}

bool loadSavedState(const std::string& path, LoadedScene& loaded, Findings& findings) {
  const std::optional<SourceText> source = readText(loaded.asset.workspace->files(), path, path, findings);
  if (!source) return false;
  Reporter reporter(*source, findings);
  const Document document = json::parse(reporter);
  if (document.complete) loaded.savedState = loadState(loaded.scene, document.root, reporter);
  if (!loaded.savedState) return false;
  loaded.seed = loaded.savedState->seed;
  const RunOptions& options = loaded.options;
  const Tick saved = loaded.savedState->tick;
  const Tick end = options.frames ? ticksAfter(*options.frames, options.fps) : loaded.scene.duration;
  if (saved <= end) return true;
  reporter.add(rules::kSceneFileUnusable, {}, "/tick",
               fmt::format("this state was saved after {} ticks, but the run ends after {}", saved, end),
               fmt::format("--frames counts from the scene's start: give more than {}",
                           framesFor(saved, options.fps)));
  return false;
}

}  // namespace

std::unique_ptr<Runner> LoadedScene::start(std::uint32_t run) const {
  return std::make_unique<Runner>(scene, effects, savedState ? *savedState : startingState(scene, seed + run),
                                  options);
}

std::optional<LoadedScene> loadScene(const gate::Asset& asset, const project::Settings& settings,
                                     const PlayChoices& choices, Findings& findings) {
  if (!asset.parsed->document.complete) return std::nullopt;
  const StandardFloatMode floatMode;
  Reporter reporter(asset.source(), findings);
  std::optional<Scene> scene = readScene(asset.parsed->document.root, reporter);
  if (!scene) return std::nullopt;
  LoadedScene loaded{.asset = asset,
                     .path = asset.file.path,
                     .scene = *std::move(scene),
                     .reading = settings.replay.readOptions()};
  loaded.seed = settings.replay.seed.value_or(loaded.scene.seed);
  loaded.options = {.fps = settings.replay.fps.value_or(measure::kDefaultFps),
                    .frames = settings.replay.frames,
                    .scale = settings.replay.scale.value_or(hash::kDefaultScale)};
  if (choices.stateFile && !loadSavedState(*choices.stateFile, loaded, findings)) return std::nullopt;
  // The logic depends on no effect and no device, so it can be checked even while those are broken.
  if (choices.logicOnly) return loaded;

  const DeviceProfile profile = profileFor(loaded.scene, settings);
  loaded.options.profile = profile;
  NamedFiles named(asset, loaded.reading, reporter);
  // Both are loaded whatever comes of the first, so that one run reports every file that is missing.
  const bool hasEffects = loadEffects(named, loaded);
  if (!loadFrameTimes(named, choices, profile, loaded, findings) || !hasEffects) return std::nullopt;
  if (std::optional<Finding> excess = foreseenExcessOf(loaded)) {
    findings.push_back(*std::move(excess));
    return std::nullopt;
  }
  return loaded;
}

OrFindings<LoadedScene> playableScene(const gate::Asset& asset, const project::Settings& settings,
                                      const PlayChoices& choices) {
  Findings findings = asset.parsed->findings;
  std::optional<LoadedScene> loaded = loadScene(asset, settings, choices, findings);
  if (loaded) return *std::move(loaded);
  return errorsOf(std::move(findings));
}

project::Settings budgetedSettingsOf(const gate::Asset& asset) {
  project::Settings settings = asset.settings();
  settings.profile = settings.allowanceFor(asset.file.inProject).profile;
  return settings;
}

OrFinding<Textures> resolveTextures(const LoadedScene& loaded, Findings& findings) {
  const gate::Workspace& workspace = *loaded.asset.workspace;
  Textures textures;
  std::set<const image::Image*> held;
  std::size_t heldBytes = 0;
  for (const auto& [place, file] : loaded.inputs) {
    for (const image::Texture& texture :
         textures.emplace_back(workspace.textures().resolve(place, file, loaded.reading, findings))) {
      if (texture.image && held.insert(texture.image.get()).second) heldBytes += texture.image->rgba.size();
    }
    if (heldBytes > limits::kInflatedBytes) {
      return fileFinding(rules::kLimitExceeded, loaded.path,
                         fmt::format("the textures of its effects take more than the limit of {}",
                                     roughBytes(limits::kInflatedBytes)),
                         "use smaller images");
    }
  }
  return textures;
}

std::vector<float> recordedTimes(const LoadedScene& loaded, const NamedFile& recording) {
  Findings forItsProfile;
  Reporter reporter(loaded.asset.source(), forItsProfile);
  const std::optional<project::InputFile> file = NamedFiles(loaded.asset, {}, reporter).find(recording);
  return file ? timesIn(*file, loaded, forItsProfile) : std::vector<float>();
}

std::optional<Finding> faultOf(const Runner& runner, const std::string& path) {
  const RunFault fault = runner.fault();
  if (fault == RunFault::None) return std::nullopt;
  if (fault == RunFault::NonFinite)
    return measure::nonFiniteFinding(path, runner.frame(), runner.shown().particles);
  return fileFinding(rules::kLimitExceeded, path,
                     fmt::format("at frame {} {}", runner.frame(), inWords(fault)),
                     fault == RunFault::LogicWork          ? "shorten its duration, or let less burn"
                     : fault == RunFault::PresentationWork ? "shorten its duration, or use smaller effects"
                                                           : "lower maxParticles in its effects");
}

}  // namespace fx::scene

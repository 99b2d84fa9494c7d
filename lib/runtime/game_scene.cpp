#include "runtime/game_scene.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/file_name.h"
#include "base/utf8.h"
#include "effect/json/field.h"
#include "effect/json/key_path.h"
#include "effect/json/parser.h"
#include "effect/json/printer.h"
#include "runtime/c_results.h"
#include "runtime/profiles.h"
#include "scene/calls.h"
#include "scene/geometry.h"
#include "scene/json/reader.h"
#include "scene/json/saved_state.h"

namespace {

using fxgate::CallStatus;
namespace scene = fx::scene;

constexpr std::string_view kEmptyScene = R"({"version": 1, "timeline": []})";

void dropIgnoredKeys(const fx::json::Field& field, fx::Value& value, const std::set<std::string>& ignored) {
  std::vector<fx::Value> kept;
  for (fx::Value& child : value.children) {
    const fx::json::Field member = field.child(&child);
    if (ignored.contains(member.pointer())) continue;
    dropIgnoredKeys(member, child, ignored);
    kept.push_back(std::move(child));
  }
  value.children = std::move(kept);
}

}  // namespace

CallStatus fxgate_scene::readFile(const fxgate_scene_options& options) {
  const fx::SourceText source = fx::runtime::sourceOf(
      name_, options.file != nullptr ? fx::runtime::viewOf(options.file, options.file_size) : kEmptyScene);
  fx::Findings findings;
  fx::Reporter reporter(source, findings);
  fx::Document document = fx::json::parse(reporter);
  std::optional<scene::Scene> read =
      document.complete ? scene::readScene(document.root, reporter) : std::nullopt;
  if (!read) return {FXGATE_BAD_SCENE, fx::runtime::errorLines(findings)};
  if (read->played) {
    return {
        FXGATE_BAD_SCENE,
        fx::printable(name_ + " is a recording, which the fxgate tool plays; give a game the scene itself")};
  }
  scene_ = *std::move(read);
  std::set<std::string> ignored;
  for (const fx::Finding& finding : findings) {
    if (fx::json::isAboutIgnoredKey(finding)) ignored.insert(finding.key);
  }
  fx::json::ReadState reading{reporter};
  dropIgnoredKeys(fx::json::Field(reading, document.root), document.root, ignored);
  document_ = std::move(document.root);
  return {};
}

CallStatus fxgate_scene::takeEffects(const fxgate_scene_options& options) {
  std::vector<scene::NamedFile>& files = scene_.effects;
  std::vector<const fxgate_definition*> definitions(files.size());
  for (const fxgate_scene_effect& given : std::span(options.effects, options.effect_count)) {
    const std::string path = fx::paths::withSlashes(given.path != nullptr ? given.path : "");
    const auto index = static_cast<std::size_t>(
        std::find_if(files.begin(), files.end(), [&](const auto& file) { return file.path == path; }) -
        files.begin());
    if (index == files.size()) {
      files.push_back({path});
      definitions.push_back(nullptr);
    }
    if (path.empty() || given.definition == nullptr || definitions[index] != nullptr) {
      return {FXGATE_BAD_ARGUMENT,
              fmt::format("effects[{}] needs a definition, and a path of its own", effectsOfOptions_.size())};
    }
    if (files.size() > scene::most::kEffects)
      return {FXGATE_BAD_ARGUMENT, fmt::format("a scene has at most {} effects", scene::most::kEffects)};
    definitions[index] = given.definition;
    effectsOfOptions_.push_back(static_cast<scene::EffectIndex>(index));
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (definitions[i] == nullptr) {
      return {FXGATE_BAD_ARGUMENT, fx::printable(fmt::format("{} names {}, which is not among the effects",
                                                             name_, fx::inQuotes(files[i].path, 200)))};
    }
    effects_.push_back(*definitions[i]->state()->effect);
  }
  return {};
}

fx::runtime::CallResult<scene::LogicState> fxgate_scene::startingState(
    const fxgate_scene_options& options) const {
  if (options.state == nullptr)
    return scene::startingState(scene_, options.has_seed ? options.seed : scene_.seed);
  if (options.record)
    return CallStatus{FXGATE_BAD_ARGUMENT, "a recording starts at the scene's start, not at a state"};
  const fx::SourceText source =
      fx::runtime::sourceOf("the state of " + name_, fx::runtime::viewOf(options.state, options.state_size));
  fx::Findings findings;
  fx::Reporter reporter(source, findings);
  const fx::Document document = fx::json::parse(reporter);
  auto state = document.complete ? scene::loadState(scene_, document.root, reporter) : std::nullopt;
  if (!state) return CallStatus{FXGATE_BAD_SCENE, fx::runtime::errorLines(findings)};
  return *std::move(state);
}

CallStatus fxgate_scene::open(const fxgate_scene_options& options) {
  name_ = options.name != nullptr ? options.name : "scene";
  const auto device = fx::runtime::deviceOf(options.profile);
  if (!device) return device.error();
  if (CallStatus status = readFile(options); !status) return status;
  if (CallStatus status = takeEffects(options); !status) return status;
  auto state = startingState(options);
  if (!state) return state.error();

  const fxgate_allocator allocator = options.allocator != nullptr ? *options.allocator : fxgate_allocator{};
  pools_.emplace(fx::sim::Allocator{allocator.allocate, allocator.release, allocator.user});
  runner_.emplace(
      scene_, effects_, *std::move(state),
      scene::RunOptions{
          .profile = *device, .owner = &*pools_, .isEndless = true, .interpolates = options.interpolate});
  for (std::size_t i = 0; i < options.effect_count; ++i) {
    if (runner_->reserve(effectsOfOptions_[i], options.effects[i].pooled)) continue;
    return {FXGATE_BAD_ARGUMENT,
            fmt::format("the pooled effects pass the limit of {} particles", scene::most::kParticleSlots)};
  }
  if (options.record) recorder_.emplace(*device);
  if (options.profiler != nullptr) profiler_ = *options.profiler;
  shown_.finish(*runner_, 0);
  return {};
}

std::optional<scene::EffectIndex> fxgate_scene::effectAt(std::uint32_t index) const {
  return index < effectsOfOptions_.size() ? std::optional(effectsOfOptions_[index]) : std::nullopt;
}

bool fxgate_scene::isAlive(fxgate_instance instance) const {
  if (instance == 0 || instance > spawns_ || removed_.contains(instance)) return false;
  return instance > playedSpawns_ || runner_->plays(instance);
}

CallStatus fxgate_scene::call(scene::Call& call) {
  if (!failure_) return failure_;
  if (const auto fault = scene::faultOfCall(call, scene_)) return {FXGATE_BAD_ARGUMENT, *fault};
  if (call.verb == scene::Verb::Spawn) {
    if (spawns_ == scene::kMostSpawns)
      return {FXGATE_BAD_SCENE, "the scene has run out of numbers for spawns"};
    call.instance = spawns_ + 1;
  }
  call.tick = runner_->state().tick;
  // A call that only one of the two had taken would make the recording a lie.
  failure_ = fx::runtime::noMemory();
  runner_->call(call);
  if (recorder_) recorder_->add(call, scene_);
  if (call.verb == scene::Verb::Remove) removed_.insert(call.instance);
  if (call.verb == scene::Verb::Spawn) ++spawns_;
  failure_ = {};
  return {};
}

void fxgate_scene::setFrameTime(float ms) {
  runner_->setFrameTime(ms);
  if (recorder_) recorder_->setFrameTime(runner_->frame(), ms);
}

/// The host can only time a frame when it is over, so the time is that of the frame played before. Where one
/// update plays several, it stands for all but the last.
CallStatus fxgate_scene::playFrames(std::uint32_t count, float frameMs) {
  longestMs_ = std::max(longestMs_, frameMs);
  for (std::uint32_t i = 0; i < count; ++i) {
    setFrameTime(longestMs_);
    if (!runner_->advance()) {
      return {FXGATE_BAD_SCENE, fx::printable(fmt::format("{}: at frame {} {}", name_, runner_->frame(),
                                                          scene::inWords(runner_->fault())))};
    }
    if (recorder_) recorder_->noteWork(runner_->frame(), runner_->work());
    shown_.addFrame(*runner_);
    playedSpawns_ = spawns_;
    removed_.clear();
  }
  if (count > 0) longestMs_ = 0;
  return {};
}

CallStatus fxgate_scene::update(double seconds, float frameMs) {
  if (!failure_) return failure_;
  if (!std::isfinite(seconds) || !std::isfinite(frameMs)) return fx::runtime::notFinite("a time");
  const fx::runtime::Zone zone(profiler_, "update", name_.c_str());
  const std::uint32_t frames = pacer_.cut({}, std::min(seconds, 1.0)).count;
  shown_.clear();
  // It stays if an exception cuts a frame short.
  failure_ = fx::runtime::noMemory();
  failure_ = playFrames(frames, std::clamp(frameMs, 0.0F, scene::most::kFrameMs));
  if (failure_) shown_.finish(*runner_, recorder_ ? recorder_->framesOf(runner_->frame()) : 0);
  return failure_;
}

std::optional<fxgate_cell> fxgate_scene::cellAt(scene::Cell cell) const {
  if (!scene_.fire || !scene_.fire->contains(cell)) return std::nullopt;
  const scene::FireGrid& grid = *scene_.fire;
  const scene::CellState& tile = runner_->state().tiles[grid.indexOf(cell)];
  const scene::Fire* fire = scene::findFire(runner_->state(), grid.indexOf(cell));
  const scene::WorldPoint centre = scene::centreOf(grid, cell);
  return fxgate_cell{grid.materials[tile.material].name.c_str(),
                     scene::kConditionNames.of(tile.condition).data(),
                     fire != nullptr ? fire->burn : 0,
                     centre.x,
                     centre.y,
                     isScorched(runner_->state(), grid.indexOf(cell))};
}

CallStatus fxgate_scene::draw(const fxgate::View& view, fxgate::Mesh& mesh) {
  mesh.quads = mesh.batch_count = 0;
  if (!failure_) return failure_;
  if (CallStatus status = fx::runtime::checkDrawing(view, mesh); !status) return status;
  const fx::runtime::Zone zone(profiler_, "draw", name_.c_str());
  if (runner_->options().interpolates) runner_->showBetween(pacer_.pendingShare());
  const scene::PresentedFrame& shown = runner_->shown();
  drawer_.begin(view, batches_);
  for (std::size_t i = 0; i < shown.particles.size(); ++i) {
    const scene::ViewOrigin& origin = shown.emitters[i];
    if (i > 0 && !origin.hasInstanceOf(shown.emitters[i - 1])) drawer_.nextEffect();
    const fx::Effect& effect = effects_[origin.effect];
    drawer_.add({shown.particles[i], &effect.emitters[origin.emitter],
                 scene_.effects[origin.effect].path.c_str(), effect.colorSpace});
  }
  drawer_.finish(mesh);
  return {};
}

std::string fxgate_scene::savedState() const {
  return fx::json::print(scene::saveState(scene_, runner_->state()));
}

fxgate::Result<std::string> fxgate_scene::recording() const {
  if (!recorder_) return {{FXGATE_BAD_ARGUMENT, "the scene was created without the option record"}};
  if (frame().recorded_frames == 0) return {{FXGATE_BAD_ARGUMENT, "the scene has recorded no frame yet"}};
  return {{}, fx::json::print(recorder_->sceneFile(document_, scene_, runner_->state().seed, frame().frame))};
}

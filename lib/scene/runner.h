#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/device_profile.h"
#include "scene/governor/governor.h"
#include "scene/hash_key.h"
#include "scene/logic/logic.h"
#include "scene/presentation/presentation.h"
#include "sim/hash/frame_hash.h"

namespace fx::scene {

struct RunOptions {
  /// Empty turns presentation and the governor off.
  std::optional<DeviceProfile> profile;
  std::uint32_t fps = 60;
  /// In place of the scene's duration.
  std::optional<std::uint32_t> frames;
  /// Recorded times of the frames from 1 on. Past their end the cost model counts.
  std::vector<float> frameMs;
  /// The particle hash's quantization steps in one unit.
  float scale = hash::kDefaultScale;
  /// Supplies the particle pools, and has them all back when the runner is gone.
  sim::PoolOwner* owner = nullptr;
  /// For a game: the run has no last frame, and the limits on work hold for each frame alone.
  bool isEndless = false;
  /// Whether `showBetween` has anything to go by. It changes no hash.
  bool interpolates = false;
};

/// Why a run ended early.
enum class RunFault : std::uint8_t { None, LogicWork, PresentationWork, ParticleSlots, NonFinite };

/// What a scene that has ended so has done: "the scene passes the limit of ...".
std::string inWords(RunFault fault);

/// Plays a scene frame by frame. It does no I/O, and gives the same bits on every platform.
class Runner {
 public:
  /// Starts from `state`, a starting or a loaded one. `effects` has one entry for each of `Scene::effects`,
  /// unless presentation is off. Both must outlive the runner.
  Runner(const Scene& scene, std::span<const Effect> effects, LogicState state, RunOptions options);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  /// Plays the next frame. False at the end, and on a fault.
  bool advance();

  /// See `Logic::ignite`.
  void ignite(Cell cell) { logic_.ignite(cell); }

  // For a game. The calls of `Scene::played` take the same way.
  /// Takes a call that has no fault, for the next tick.
  void call(const Call& call);
  /// Gives the frame last played a measured time, in place of the model's.
  void setFrameTime(float ms) { usage_.frameMs = ms; }
  bool plays(std::uint32_t spawn) const { return presentation_ && presentation_->instances().plays(spawn); }
  /// Takes the memory for so many instances now. False past the limit on slots.
  bool reserve(EffectIndex effect, std::uint32_t count);
  /// See `Presentation::showBetween`.
  void showBetween(float share) {
    if (presentation_) presentation_->showBetween(share);
  }

  RunFault fault() const { return fault_; }
  /// The frame last played, and the one that ends the run.
  std::uint32_t frame() const { return frame_; }
  std::uint32_t lastFrame() const { return lastFrame_; }
  const RunOptions& options() const { return options_; }

  const Scene& scene() const { return scene_; }
  const LogicState& state() const { return logic_.state(); }

  /// Of the last frame. With presentation off, all but the events are empty.
  std::span<const Event> events() const { return events_; }
  const PresentedFrame& shown() const { return presentation_ ? presentation_->shown() : nothing_; }
  const FrameUsage& usage() const { return usage_; }
  std::uint64_t frameHash() const { return frameHash_; }

  /// Of all ticks so far, also those before a saved state.
  std::uint64_t logicHash() const { return state().hash; }
  /// Of the frames that this runner has played.
  std::uint64_t presentationHash() const { return presentationHash_.value(); }

  std::uint64_t work() const {
    return forgottenWork_ + logic_.work() + (presentation_ ? presentation_->pool().work() : 0);
  }

 private:
  void takePlayedCalls();
  RunFault present(Presentation& presentation);

  const Scene& scene_;
  RunOptions options_;
  Logic logic_;
  std::optional<Presentation> presentation_;
  Governor governor_;
  std::uint32_t frame_;
  std::uint32_t lastFrame_;
  Tick lastTick_;
  std::vector<Event> events_;
  /// Those that presentation has not seen yet.
  std::vector<Call> calls_;
  std::size_t nextPlayedCall_ = 0;
  std::uint64_t forgottenWork_ = 0;
  bool hasPresented_ = false;
  PresentedFrame nothing_;
  FrameUsage usage_;
  std::uint64_t frameHash_ = 0;
  HashKey presentationHash_;
  RunFault fault_ = RunFault::None;
};

}  // namespace fx::scene

#include "scene/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/float_mode.h"
#include "scene/geometry.h"

namespace fx::scene {
namespace {

/// A sum, so that the order of the items does not count.
template <typename Item, typename KeyOf>
std::uint64_t sumOf(const std::vector<Item>& items, const KeyOf& keyOf) {
  std::uint64_t sum = 0;
  for (const Item& item : items) sum += keyOf(HashKey().with(item.position.x, item.position.y), item).value();
  return sum;
}

std::uint64_t hashOfShown(const PresentedFrame& shown, const hash::FrameSums& particles, DetailStage stage) {
  const auto ofSprite = [](HashKey key, const Sprite& sprite) { return key.with(sprite.brightness); };
  const auto ofLight = [](HashKey key, const Light& light) {
    return key.with(light.brightness, light.radius, light.whiteness);
  };
  const auto ofCue = [](HashKey key, const SoundCue& cue) {
    return key.with(cue.kind, cue.volume, cue.pitch);
  };
  return HashKey(hash::frameHash(particles))
      .with(stage, shown.view.centre.x, shown.view.centre.y)
      .with(sumOf(shown.sprites, ofSprite), sumOf(shown.lights, ofLight), sumOf(shown.glows, ofLight))
      .with(sumOf(shown.cues, ofCue), shown.screen.vignette, shown.screen.shake.x, shown.screen.shake.y)
      .value();
}

}  // namespace

std::string inWords(RunFault fault) {
  const auto past = [](std::uint64_t limit, std::string_view what) {
    return fmt::format("the scene passes the limit of {} {}", limit, what);
  };
  if (fault == RunFault::LogicWork) return past(most::kWork, "steps of fire logic");
  if (fault == RunFault::PresentationWork) return past(most::kWork, "steps of presentation");
  if (fault == RunFault::ParticleSlots)
    return past(most::kParticleSlots, "particles in the pools of its instances");
  return fault == RunFault::NonFinite ? "a particle of the scene has a value that is not finite"
                                      : "the scene ends";
}

Runner::Runner(const Scene& scene, std::span<const Effect> effects, LogicState state, RunOptions options)
    : scene_(scene),
      options_(std::move(options)),
      logic_(scene, std::move(state)),
      governor_(options_.profile ? options_.profile->frameBudgetMs : 0),
      // A saved tick may lie within a frame, which is then still to be played.
      frame_(logic_.state().tick == 0 ? 0 : framesFor(logic_.state().tick + 1, options_.fps) - 1),
      lastFrame_(options_.frames.value_or(framesFor(scene.duration, options_.fps))),
      lastTick_(options_.frames ? ticksAfter(lastFrame_, options_.fps) : scene.duration) {
  if (options_.isEndless) lastFrame_ = lastTick_ = kNever - 1;
  if (!options_.profile) return;
  const StandardFloatMode floatMode;
  presentation_.emplace(scene, effects, logic_.state(), *options_.profile, options_.fps, options_.owner,
                        options_.interpolates);
}

bool Runner::reserve(EffectIndex effect, std::uint32_t count) {
  // Each demand has a player too.
  if (presentation_ && count > 0)
    presentation_->pool().reserve(effect, std::uint64_t{count} + kSeedsPerEffect);
  return !presentation_ || !presentation_->pool().outOfSlots();
}

void Runner::call(const Call& call) {
  if (call.verb != Verb::Ignite) {
    if (presentation_) calls_.push_back(call);
  } else if (call.tick == state().tick) {
    // An earlier one is in the saved state that this run goes on from.
    logic_.ignite(call.cell());
  }
}

void Runner::takePlayedCalls() {
  if (!scene_.played) return;
  const std::vector<Call>& calls = scene_.played->calls;
  for (; nextPlayedCall_ < calls.size() && calls[nextPlayedCall_].tick <= state().tick; ++nextPlayedCall_)
    call(calls[nextPlayedCall_]);
}

bool Runner::advance() {
  if (frame_ >= lastFrame_ || fault_ != RunFault::None) return false;
  const StandardFloatMode floatMode;
  ++frame_;
  events_.clear();
  if (options_.isEndless) {
    forgottenWork_ = work();
    logic_.forgetWork();
    if (presentation_) presentation_->pool().forgetWork();
    if (presentation_ && state().tick >= most::kTicks) presentation_->instances().leaveFilesBehind();
  }
  // A frame plays the ticks that it completes, which may be none, so logic never sees the frame rate.
  const Tick end = std::min(ticksAfter(frame_, options_.fps), lastTick_);
  while (state().tick < end && !logic_.exhausted()) {
    takePlayedCalls();
    logic_.step();
    events_.insert(events_.end(), logic_.events().begin(), logic_.events().end());
  }
  if (logic_.exhausted()) {
    fault_ = RunFault::LogicWork;
  } else if (presentation_) {
    fault_ = present(*presentation_);
  }
  return fault_ == RunFault::None;
}

RunFault Runner::present(Presentation& presentation) {
  // Not before now, since a game learns a frame's time only when it has drawn it.
  if (std::exchange(hasPresented_, true)) governor_.observe(usage_.frameMs, usage_.richerMs);
  usage_ = presentation.present(frame_, events_, calls_, governor_.stage());
  calls_.clear();
  if (presentation.pool().outOfSlots()) return RunFault::ParticleSlots;
  if (presentation.pool().exhausted()) return RunFault::PresentationWork;
  // A recorded time replaces the model's. What more detail would add can only come from the model.
  if (frame_ <= options_.frameMs.size()) usage_.frameMs = options_.frameMs[frame_ - 1];

  const hash::FrameDigest digest = hash::digestFrame(presentation.shown().particles, options_.scale);
  frameHash_ = hashOfShown(presentation.shown(), digest.sums, usage_.stage);
  presentationHash_.add(frameHash_);
  return digest.nonFinite ? RunFault::NonFinite : RunFault::None;
}

}  // namespace fx::scene

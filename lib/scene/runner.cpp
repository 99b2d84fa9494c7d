#include "scene/runner.h"

#include <algorithm>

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

Runner::Runner(const Scene& scene, std::span<const Effect> effects, LogicState state, RunOptions options)
    : scene_(scene),
      options_(std::move(options)),
      logic_(scene, std::move(state)),
      governor_(options_.profile ? options_.profile->frameBudgetMs : 0),
      // A saved tick may lie within a frame, which is then still to be played.
      frame_(logic_.state().tick == 0 ? 0 : framesFor(logic_.state().tick + 1, options_.fps) - 1),
      lastFrame_(options_.frames.value_or(framesFor(scene.duration, options_.fps))),
      lastTick_(options_.frames ? ticksAfter(lastFrame_, options_.fps) : scene.duration) {
  if (!options_.profile) return;
  const StandardFloatMode floatMode;
  presentation_.emplace(scene, effects, logic_.state(), *options_.profile, options_.fps, options_.owner);
}

bool Runner::advance() {
  if (frame_ >= lastFrame_ || fault_ != RunFault::None) return false;
  const StandardFloatMode floatMode;
  ++frame_;
  events_.clear();
  // A frame plays the ticks that it completes, which may be none, so logic never sees the frame rate.
  const Tick end = std::min(ticksAfter(frame_, options_.fps), lastTick_);
  while (state().tick < end && !logic_.exhausted()) {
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
  usage_ = presentation.present(frame_, events_, governor_.stage());
  if (presentation.pool().outOfSlots()) return RunFault::ParticleSlots;
  if (presentation.pool().exhausted()) return RunFault::PresentationWork;
  // A recorded time replaces the model's. What more detail would add can only come from the model.
  if (frame_ <= options_.frameMs.size()) usage_.frameMs = options_.frameMs[frame_ - 1];
  governor_.observe(usage_.frameMs, usage_.richerMs);

  const hash::FrameDigest digest = hash::digestFrame(presentation.shown().particles, options_.scale);
  frameHash_ = hashOfShown(presentation.shown(), digest.sums, usage_.stage);
  presentationHash_.add(frameHash_);
  return digest.nonFinite ? RunFault::NonFinite : RunFault::None;
}

}  // namespace fx::scene

#include "replay/effect_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/reading.h"

namespace fx::replay {

ReplaySettings replaySettings(const project::ReplayChoices& choices, std::uint32_t ownFrames) {
  return {.frames = choices.frames.value_or(ownFrames),
          .framesChosen = choices.frames.has_value(),
          .fps = choices.fps.value_or(kDefaultFps),
          .seed = choices.seed,
          .scale = choices.scale.value_or(hash::kDefaultScale)};
}

ReplaySettings replaySettings(const project::ReplayChoices& choices, const Effect& effect) {
  return replaySettings(choices, defaultFrameCount(effect, choices.fps.value_or(kDefaultFps)));
}

namespace {

sim::Simulation simulationWithSeed(const Effect& effect, std::uint32_t seed) {
  if (seed == effect.seed) return sim::Simulation(effect);
  Effect reseeded = effect;
  reseeded.seed = seed;
  return sim::Simulation(reseeded);
}

}  // namespace

EffectSource::EffectSource(std::string path, const Effect& effect, const ReplaySettings& settings)
    : FrameSource(std::move(path)),
      simulation_(simulationWithSeed(effect, settings.seed.value_or(effect.seed))),
      settings_(settings),
      firstSeed_(settings.seed.value_or(effect.seed)),
      seed_(firstSeed_) {
  for (const Emitter& emitter : effect.emitters) {
    drawOrders_.push_back(emitter.look.drawOrder);
    prewarmSteps_ = std::max(prewarmSteps_, static_cast<std::uint32_t>(emitter.prewarm * kDefaultFps));
  }
}

void EffectSource::restart(std::uint32_t run) {
  if (frame_ != 0 || seed_ != firstSeed_ + run) simulation_.restart(firstSeed_ + run);
  seed_ = firstSeed_ + run;
  frame_ = 0;
  steps_ = 0;
  for (const ParticleView& view : simulation_.frame()) steps_ += std::uint64_t{view.count} * prewarmSteps_;
}

Played<Frame> EffectSource::next() {
  if (!settings_.framesChosen && frame_ % 16 == 15 && work() > kMostDefaultWork) {
    return fileFinding(rules::kLimitExceeded, path(),
                       fmt::format("a default replay ends at {} particle steps, which this effect passes by "
                                   "frame {} of {}",
                                   kMostDefaultWork, frame_, settings_.frames),
                       "choose the length with --frames");
  }
  simulation_.advance(1.0 / settings_.fps);
  ++frame_;
  const Frame frame = simulation_.frame();
  for (const ParticleView& view : frame) steps_ += view.count + kWorkOfAView;
  return frame;
}

std::uint64_t EffectSource::work() const {
  constexpr std::uint64_t kWorkOfABirth = 4;
  std::uint64_t total = steps_;
  for (std::size_t i = 0; i < drawOrders_.size(); ++i) total += kWorkOfABirth * simulation_.counters(i).born;
  return total;
}

}  // namespace fx::replay

#include "measure/effect_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/rules/reading.h"

namespace fx::measure {

ReplaySettings replaySettings(const ReplayChoices& choices, std::uint32_t ownFrames) {
  return {.frames = choices.frames.value_or(ownFrames),
          .framesChosen = choices.frames.has_value(),
          .fps = choices.fps.value_or(kDefaultFps),
          .seed = choices.seed,
          .scale = choices.scale.value_or(hash::kDefaultScale),
          .simulation = choices.simulation.value_or(sim::kLatestVersion)};
}

ReplaySettings replaySettings(const ReplayChoices& choices, const Effect& effect) {
  return replaySettings(choices, defaultFrameCount(effect, choices.fps.value_or(kDefaultFps)));
}

namespace {

/// A few seconds. Baselines and comparisons play several runs.
constexpr std::uint64_t kMostRunEffort = 1'500'000'000;
constexpr std::uint64_t kMostTotalEffort = 5'000'000'000;

}  // namespace

EffectSource::EffectSource(std::string path, const Effect& effect, const ReplaySettings& settings)
    : EffectSource(std::move(path), effect, settings,
                   settings.framesChosen ? Bound::Nothing : Bound::EachRun) {}

EffectSource::EffectSource(std::string path, const Effect& effect, const ReplaySettings& settings,
                           Bound bound)
    : FrameSource(std::move(path)),
      bound_(bound),
      meter_(effect, settings.fps),
      startEffort_(static_cast<std::uint64_t>(meter_.foreseen(0))),
      player_(bound != Bound::Nothing && startEffort_ > kMostRunEffort
                  ? sim::Player(Effect())
                  : sim::Player(effect, {.seed = settings.seed})),
      settings_(settings),
      firstSeed_(settings.seed.value_or(effect.seed)),
      seed_(firstSeed_) {
  for (const Emitter& emitter : effect.emitters) {
    drawOrders_.push_back(emitter.look.drawOrder);
    prewarmSteps_ = std::max(prewarmSteps_, static_cast<std::uint32_t>(emitter.prewarm * kDefaultFps));
  }
}

void EffectSource::restart(std::uint32_t run) {
  // A player that stands at the start of this run already is spared a second prewarming.
  if (frame_ != 0 || seed_ != firstSeed_ + run) {
    earlierRunsEffort_ += effort();
    player_.restart(firstSeed_ + run);
  }
  seed_ = firstSeed_ + run;
  frame_ = 0;
  steps_ = frameEffort_ = lifeEffort_ = 0;
  for (const ParticleView& view : player_.frame()) steps_ += std::uint64_t{view.count} * prewarmSteps_;
}

std::uint64_t EffectSource::effort() const {
  return startEffort_ + frameEffort_;
}

std::optional<Finding> EffectSource::excess() const {
  const auto refusal = [&](std::string_view what, std::uint64_t limit) {
    return fileFinding(
        rules::kLimitExceeded, path(),
        fmt::format("{} more than the limit of {} particle steps", what, limit),
        fmt::format("pass --frames {} or another length, which lifts this limit", settings_.frames));
  };
  if (bound_ == Bound::Nothing) return std::nullopt;
  if (startEffort_ > kMostRunEffort) return refusal("its prewarming alone takes", kMostRunEffort);
  // Counting the lives ahead refuses a replay when it is certain to pass the limit, not when it has.
  if (startEffort_ + std::max(frameEffort_, lifeEffort_) > kMostRunEffort)
    return refusal(fmt::format("a replay of {} frames takes", settings_.frames), kMostRunEffort);
  if (bound_ == Bound::AllRuns && earlierRunsEffort_ + effort() > kMostTotalEffort)
    return refusal("replaying it with several seeds takes", kMostTotalEffort);
  return std::nullopt;
}

OrFinding<Frame> EffectSource::next() {
  if (std::optional<Finding> finding = excess()) return *std::move(finding);
  player_.advance(1.0 / settings_.fps);
  ++frame_;
  const Frame frame = player_.frame();
  frameEffort_ += meter_.ofFrame(player_);
  lifeEffort_ += meter_.ofLives(player_, settings_.frames - std::min(frame_, settings_.frames));
  for (const ParticleView& view : frame) steps_ += view.count + kWorkOfAView;
  return frame;
}

std::uint64_t EffectSource::work() const {
  // The number of runs is part of a baseline, so only an effect of rare weight gets fewer for its effort.
  constexpr std::uint64_t kRareWeight = 8;
  return std::max(steps_ + sim::EffortMeter::ofBirths(player_), effort() / kRareWeight);
}

}  // namespace fx::measure

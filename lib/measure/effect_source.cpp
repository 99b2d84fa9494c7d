#include "measure/effect_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/rules/reading.h"
#include "sim/hash/dump_writer.h"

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
  steps_ = frameEffort_ = 0;
  for (const ParticleView& view : player_.frame()) steps_ += std::uint64_t{view.count} * prewarmSteps_;
}

bool EffectSource::hasHeightsOrCells() const {
  return hash::usesHeights(*player_.definition()) || hash::usesCells(*player_.definition());
}

std::uint64_t EffectSource::effort() const {
  return startEffort_ + frameEffort_;
}

std::optional<Finding> EffectSource::excess(double ofRun, double ofAll) const {
  const auto refusal = [&](std::string_view what, std::uint64_t limit) {
    return fileFinding(
        rules::kLimitExceeded, path(),
        fmt::format("{} more than the limit of {} particle steps", what, limit),
        fmt::format("pass --frames {} or another length, which lifts this limit", settings_.frames));
  };
  if (bound_ == Bound::Nothing) return std::nullopt;
  if (startEffort_ > kMostRunEffort) return refusal("its prewarming alone takes", kMostRunEffort);
  if (ofRun > kMostRunEffort)
    return refusal(fmt::format("a replay of {} frames takes", settings_.frames), kMostRunEffort);
  if (bound_ == Bound::AllRuns && ofAll > kMostTotalEffort)
    return refusal("replaying it with several seeds takes", kMostTotalEffort);
  return std::nullopt;
}

const Forecast& EffectSource::forecast(std::uint32_t frames) {
  if (frames > forecastFrames_ || forecast_.effort.empty()) {
    forecastFrames_ = std::max(frames, settings_.frames);
    forecast_ =
        forecastOf(*player_.definition(), settings_.fps, forecastFrames_, kForecastSlack * kMostRunEffort);
  }
  return forecast_;
}

std::optional<Finding> EffectSource::refusalOf(std::span<const Runs> planned) {
  if (std::optional<Finding> finding = excess(0, 0)) return finding;
  const auto excessBy = [&](const auto& effortOf) {
    double ofRun = 0;
    auto ofAll = static_cast<double>(earlierRunsEffort_ + (frame_ == 0 ? 0 : effort()));
    for (const Runs& runs : planned) {
      ofRun = std::max(ofRun, effortOf(runs.frames));
      ofAll += runs.count * effortOf(runs.frames);
    }
    return excess(ofRun / kForecastSlack, ofAll / kForecastSlack);
  };
  // Nearly every effect fits even with pools that are always full, and needs no forecast.
  if (!excessBy([&](std::uint32_t frames) { return meter_.foreseen(frames); })) return std::nullopt;
  return excessBy([&](std::uint32_t frames) { return forecast(frames).effortOf(frames); });
}

const Trace* EffectSource::sketch(std::uint32_t frames) {
  // No command plays more runs than this of an effect that is too heavy for many seeds.
  constexpr double kMostHeavyRuns = 10;
  const bool matters =
      bound_ == Bound::AllRuns && kMostHeavyRuns * meter_.foreseen(frames) > kMostTotalEffort;
  return matters && !excess(0, 0) ? &forecast(frames).trace : nullptr;
}

OrFinding<Frame> EffectSource::ahead(std::uint32_t frames) {
  // The forecast decides. This only ends what it has badly underrated, or was never asked about.
  constexpr double kBackstop = 1.1;
  const double seconds = 1.0 / settings_.fps;
  for (; frames > 0; --frames) {
    if (effort() > kMostRunEffort || earlierRunsEffort_ + effort() > kMostTotalEffort) {
      const auto spent = static_cast<double>(effort());
      if (auto finding =
              excess(spent / kBackstop, (static_cast<double>(earlierRunsEffort_) + spent) / kBackstop))
        return *std::move(finding);
    }
    player_.advance(seconds);
    ++frame_;
    frameEffort_ += meter_.ofFrame(player_);
    for (const ParticleView& view : player_.frame()) steps_ += view.count + kWorkOfAView;
  }
  return player_.frame();
}

std::uint64_t EffectSource::work() const {
  // The number of runs is part of a baseline, so only an effect of rare weight gets fewer for its effort.
  constexpr std::uint64_t kRareWeight = 8;
  return std::max(steps_ + sim::EffortMeter::ofBirths(player_), effort() / kRareWeight);
}

}  // namespace fx::measure

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "effect/effect.h"
#include "measure/forecast.h"
#include "measure/source.h"
#include "sim/effort.h"
#include "sim/player.h"

namespace fx::measure {

/// `choices`, completed by the defaults. `ownFrames` is the input's own length.
ReplaySettings replaySettings(const ReplayChoices& choices, std::uint32_t ownFrames);
ReplaySettings replaySettings(const ReplayChoices& choices, const Effect& effect);

/// Simulates an effect. Run r has the seed of run 0, plus r. It keeps no reference to the effect.
class EffectSource final : public FrameSource {
 public:
  /// What ends with `limit-exceeded` when it takes too much effort. `AllRuns` also holds each single one.
  enum class Bound : std::uint8_t { Nothing, EachRun, AllRuns };

  /// Each run is bounded, unless its length was chosen.
  EffectSource(std::string path, const Effect& effect, const ReplaySettings& settings);
  EffectSource(std::string path, const Effect& effect, const ReplaySettings& settings, Bound bound);

  void restart(std::uint32_t run) override;
  OrFinding<Frame> next() override { return ahead(1); }
  OrFinding<Frame> ahead(std::uint32_t frames) override;
  std::uint64_t work() const override;
  std::optional<Finding> refusalOf(std::span<const Runs> planned) override;
  const Trace* sketch(std::uint32_t frames) override;
  std::optional<DrawOrder> drawOrder(std::size_t view) const override { return drawOrders_[view]; }
  bool hasHeightsOrCells() const override;

  const sim::Player& player() const { return player_; }

 private:
  std::uint64_t effort() const;
  const Forecast& forecast(std::uint32_t frames);
  /// The finding for a run of the effort `ofRun` among runs of `ofAll`, if that is too much.
  std::optional<Finding> excess(double ofRun, double ofAll) const;

  Bound bound_;
  sim::EffortMeter meter_;
  std::uint64_t startEffort_;
  /// Empty if the start alone is past the bound.
  sim::Player player_;
  std::vector<DrawOrder> drawOrders_;
  ReplaySettings settings_;
  std::uint32_t firstSeed_;
  std::uint32_t seed_;
  std::uint32_t prewarmSteps_ = 0;
  std::uint32_t frame_ = 0;
  std::uint64_t steps_ = 0;
  /// Of this run so far.
  std::uint64_t frameEffort_ = 0;
  std::uint64_t earlierRunsEffort_ = 0;
  Forecast forecast_;
  std::uint32_t forecastFrames_ = 0;
};

}  // namespace fx::measure

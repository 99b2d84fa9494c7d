#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/effect.h"
#include "project/settings.h"
#include "replay/source.h"
#include "sim/simulation.h"

namespace fx::replay {

/// `choices`, completed by the defaults. `ownFrames` is the input's own length.
ReplaySettings replaySettings(const project::ReplayChoices& choices, std::uint32_t ownFrames);
ReplaySettings replaySettings(const project::ReplayChoices& choices, const Effect& effect);

/// Simulates an effect. Run r has the seed of run 0, plus r. It keeps no reference to the effect.
class EffectSource final : public FrameSource {
 public:
  /// A run whose length nobody chose ends with `limit-exceeded` past this many particle steps.
  static constexpr std::uint64_t kMostDefaultWork = 1'500'000'000;

  EffectSource(std::string path, const Effect& effect, const ReplaySettings& settings);

  void restart(std::uint32_t run) override;
  Played<Frame> next() override;
  std::uint64_t work() const override;
  std::optional<DrawOrder> drawOrder(std::size_t view) const override { return drawOrders_[view]; }

  const sim::Simulation& simulation() const { return simulation_; }

 private:
  sim::Simulation simulation_;
  std::vector<DrawOrder> drawOrders_;
  ReplaySettings settings_;
  std::uint32_t firstSeed_;
  std::uint32_t seed_;
  std::uint32_t prewarmSteps_ = 0;
  std::uint32_t frame_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace fx::replay

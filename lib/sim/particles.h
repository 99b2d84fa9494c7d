#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "effect/frame.h"
#include "sim/plan.h"
#include "sim/pool.h"

namespace fx::sim {

/// A pool whose rows are the channels that a plan stores. Every other channel reads as its shared value.
class Particles {
 public:
  /// Makes a pool, unless it is given one whose rows are the same channels.
  Particles(const Plan& plan, PoolOwner* owner, std::shared_ptr<Pool> pool = nullptr);

  Pool& pool() { return *pool_; }
  const Pool& pool() const { return *pool_; }
  const std::shared_ptr<Pool>& sharedPool() const { return pool_; }

  /// Null for a channel that is not stored.
  float* row(Channel channel) { return rows_[indexOf(channel)]; }
  const Column& column(Channel channel) const { return columns_[indexOf(channel)]; }

  ParticleView view(std::string_view emitter) const;

 private:
  alignas(PoolOwner::kAlignment) std::array<std::array<float, kLanes>, kChannelCount> shared_{};
  std::shared_ptr<Pool> pool_;
  std::array<float*, kChannelCount> rows_{};
  std::array<Column, kChannelCount> columns_;
};

}  // namespace fx::sim

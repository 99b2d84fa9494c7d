#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

#include "effect/frame.h"
#include "sim/particle_system.h"
#include "sim/plan.h"
#include "sim/pool.h"
#include "sim/streams.h"

/// The behaviour that an effect file describes. `emit` and `update` are its two vector stages, in
/// emit_kernels.cpp and update_kernels.cpp. Neither allocates, and neither reads anything but its arguments.
namespace fx::sim {

/// A pool whose rows are the channels that a plan stores. Every other channel reads as its shared value.
class ChannelPool {
 public:
  /// `plan` must outlive it. Makes a pool, unless it is given one whose rows are the same channels.
  ChannelPool(const Plan& plan, PoolOwner* owner, std::shared_ptr<Pool> pool = nullptr);

  Pool& pool() { return *pool_; }
  const Pool& pool() const { return *pool_; }
  const std::shared_ptr<Pool>& sharedPool() const { return pool_; }

  /// Null for a channel that is not stored.
  float* row(Channel channel) { return rows_[indexOf(channel)]; }
  Column column(Channel channel) const {
    const float* own = rows_[indexOf(channel)];
    return own != nullptr ? Column::varying(own) : Column::uniform(plan_.shared[indexOf(channel)].data());
  }

  /// What the particles' streams go by. Only vectors and `keyAt` may read it, since it can be a row of
  /// floats.
  const std::uint32_t* keys() const {
    const float* own = rows_[indexOf(Channel::Key)];
    return own != nullptr ? reinterpret_cast<const std::uint32_t*>(own) : pool_->ids();
  }

  std::uint32_t keyAt(std::uint32_t slot) const {
    const Column own = column(Channel::Key);
    return own.varies() ? bitCast<std::uint32_t>(own[slot]) : pool_->ids()[slot];
  }

  ParticleView view() const;

 private:
  const Plan& plan_;
  std::shared_ptr<Pool> pool_;
  std::array<float*, kChannelCount> rows_{};
};

/// The emitter: appends newborns, for which the pool must have room.
void emit(ChannelPool& particles, const Plan& plan, const Births& births);

/// The updater: moves every live particle by one step, and advances its size, rotation and colour.
void update(ChannelPool& particles, const Plan& plan, const Step& step);

/// Takes `seconds` off each life, in a pool that stores `RemainingTail`. With `livesAtZero`, a particle that
/// has exactly nothing left is not yet removed.
void ageInDoubles(ChannelPool& particles, double seconds, bool livesAtZero);

/// To restore a snapshot, pass the `layout` that it names: particles that were born before an edit may need
/// more rows than the file does.
std::shared_ptr<const Plan> planFor(const Effect& effect, const Emitter& emitter, bool worldSpace,
                                    std::uint64_t layout = 0);

/// The motion, size, rotation and colour that an effect file describes. `worldSpace` is as for the plan.
std::unique_ptr<Behaviour> builtInBehaviour(std::shared_ptr<const Plan> plan, PoolOwner* owner,
                                            bool worldSpace);

}  // namespace fx::sim

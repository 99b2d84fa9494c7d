#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "effect/effect.h"
#include "scene/bounds.h"
#include "scene/scene.h"
#include "scene/shown.h"
#include "sim/effort.h"
#include "sim/player.h"
#include "sim/pool.h"

namespace fx::scene {

inline constexpr std::uint32_t kNoAge = UINT32_MAX;

/// All that decides how an instance plays at full detail. Ages count its frames from 0.
struct Script {
  EffectIndex effect = 0;
  std::uint32_t seed = 0;
  std::uint32_t stopAge = kNoAge;
  /// In rising order.
  std::vector<std::uint32_t> triggerAges;
};

/// Lends out simulations, reuses those that come back, and counts the work that they do.
class SimulationPool {
 public:
  struct GiveBack {
    SimulationPool* pool;
    EffectIndex effect;
    void operator()(sim::Player* simulation) const { pool->idle_[effect].emplace_back(simulation); }
  };
  /// It must not outlive the pool.
  using Loan = std::unique_ptr<sim::Player, GiveBack>;

  /// The effects and the owner must outlive it.
  SimulationPool(std::span<const Effect> effects, std::uint32_t fps, sim::PoolOwner* owner);
  SimulationPool(const SimulationPool&) = delete;
  SimulationPool& operator=(const SimulationPool&) = delete;

  /// A simulation before its first frame, at full detail. Null once the pool is exhausted.
  Loan borrow(const Script& script, Point position);

  /// Plays the frame of that age.
  void play(sim::Player& simulation, const Script& script, std::uint32_t age);

  void addWork(std::uint64_t work) { work_ += work; }
  std::uint64_t work() const { return work_; }
  bool outOfSlots() const { return slots_ > most::kParticleSlots; }
  bool exhausted() const { return outOfSlots() || work_ > most::kWork; }

 private:
  std::span<const Effect> effects_;
  std::vector<sim::EffortMeter> meters_;
  std::uint32_t fps_;
  sim::PoolOwner* owner_;
  std::vector<std::vector<std::unique_ptr<sim::Player>>> idle_;
  std::uint64_t slots_ = 0;
  std::uint64_t work_ = 0;
};

struct Ask {
  std::uint32_t particles = 0;
  /// It holds every particle so far, so that an instance does not come and go at the picture's edge.
  Reach reach;
};

/// What a script asks for at each age, measured by playing it unseen at full detail. Instances
/// with one script share one.
class Demand {
 public:
  Demand(SimulationPool& pool, Script script)
      : pool_(pool), script_(std::move(script)), simulation_(pool.borrow(script_, {})) {}

  const Script& script() const { return script_; }

  Ask at(std::uint32_t age);

  /// Whether nothing lives from `age` on. Call `at(age)` first.
  bool over(std::uint32_t age) const { return !simulation_ && age >= asks_.size(); }

 private:
  SimulationPool& pool_;
  Script script_;
  SimulationPool::Loan simulation_;
  std::vector<Ask> asks_;
};

}  // namespace fx::scene

#include "scene/simulation_pool.h"

#include <algorithm>

namespace fx::scene {
namespace {

/// What an emitter takes besides its pool, as particles.
constexpr std::uint64_t kSlotsPerEmitter = 64;

Reach widened(Reach reach, Frame frame) {
  for (const ParticleView& view : frame) {
    for (std::uint32_t slot = 0; slot < view.count; ++slot) {
      const Point at{view[Attribute::X][slot], view[Attribute::Y][slot]};
      const float half = view[Attribute::Size][slot] / 2;
      reach = {{std::min(reach.min.x, at.x - half), std::min(reach.min.y, at.y - half)},
               {std::max(reach.max.x, at.x + half), std::max(reach.max.y, at.y + half)}};
    }
  }
  return reach;
}

}  // namespace

SimulationPool::SimulationPool(std::span<const Effect> effects, std::uint32_t fps, sim::PoolOwner* owner)
    : effects_(effects), fps_(fps), owner_(owner), idle_(effects.size()) {
  meters_.reserve(effects.size());
  for (const Effect& effect : effects) meters_.emplace_back(effect, fps);
}

SimulationPool::Loan SimulationPool::borrow(const Script& script, Point position) {
  const Effect& effect = effects_[script.effect];
  auto& idle = idle_[script.effect];
  if (idle.empty()) slots_ += capacityOf(effect) + kSlotsPerEmitter * effect.emitters.size();
  work_ += static_cast<std::uint64_t>(meters_[script.effect].foreseen(0));
  if (exhausted()) return {};
  if (idle.empty()) {
    idle.push_back(
        std::make_unique<sim::Player>(effect, sim::PlayerOptions{.owner = owner_, .worldSpace = true}));
  }
  Loan loan(idle.back().release(), {this, script.effect});
  idle.pop_back();
  loan->moveTo({position.x, position.y, 0});
  loan->scaleEmission(1);
  loan->limitParticles(UINT32_MAX);
  loan->restart(script.seed);
  return loan;
}

void SimulationPool::play(sim::Player& simulation, const Script& script, std::uint32_t age) {
  const auto [first, last] = std::equal_range(script.triggerAges.begin(), script.triggerAges.end(), age);
  std::for_each(first, last, [&](std::uint32_t) { simulation.trigger(); });
  if (age >= script.stopAge) simulation.stop();
  simulation.advance(1.0 / fps_);
  work_ += meters_[script.effect].ofFrame(simulation);
}

Ask Demand::at(std::uint32_t age) {
  while (simulation_ && asks_.size() <= age && !pool_.exhausted()) {
    const auto next = static_cast<std::uint32_t>(asks_.size());
    pool_.play(*simulation_, script_, next);
    asks_.push_back({liveCount(simulation_->frame()),
                     widened(next == 0 ? Reach{} : asks_.back().reach, simulation_->frame())});
    pool_.addWork(asks_.back().particles);
    const bool triggerToCome = !script_.triggerAges.empty() && script_.triggerAges.back() > next;
    if (simulation_->finished() && !triggerToCome) simulation_.reset();
  }
  return age < asks_.size() ? asks_[age] : Ask{};
}

}  // namespace fx::scene

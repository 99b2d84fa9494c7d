#include "sim/simulation.h"

#include <algorithm>

#include "base/float_mode.h"
#include "sim/particle_system.h"

namespace fx::sim {

Simulation::Simulation(const Effect& effect, const SimulationOptions& options)
    : timing_(effect.timing), worldSpace_(options.worldSpace) {
  const StandardFloatMode floatMode;
  for (std::uint32_t index = 0; index < effect.emitters.size(); ++index) {
    systems_.push_back(std::make_unique<ParticleSystem>(effect, index, options));
    views_.push_back(systems_.back()->view());
  }
  moveTo(options.origin);
  restart(effect.seed);
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::restart(std::uint32_t seed) {
  const StandardFloatMode floatMode;
  pacer_ = {};
  for (const auto& system : systems_) system->restart(seed, controls_);
  refreshCounts();
}

void Simulation::advance(double seconds) {
  const StandardFloatMode floatMode;
  const Steps steps = pacer_.cut(timing_, seconds);
  for (const auto& system : systems_) {
    for (std::uint32_t i = 0; i < steps.count; ++i) system->step(steps.seconds, controls_);
  }
  refreshCounts();
}

void Simulation::trigger() {
  for (const auto& system : systems_) ++system->clock().triggers;
}

void Simulation::stop() {
  for (const auto& system : systems_) system->clock().stopped = true;
}

void Simulation::moveTo(const Vec3& origin) {
  if (worldSpace_) controls_.origin = origin;
}

void Simulation::scaleEmission(float scale) {
  controls_.emissionScale = scale > 0 ? std::min(scale, 1.0F) : 0;
}

void Simulation::limitParticles(std::uint32_t most) {
  std::uint64_t total = 0;
  for (const auto& system : systems_) total += system->capacity();
  if (total == 0) return;
  // Rounding the running sum hands out every particle, and none twice.
  std::uint64_t before = 0;
  for (const auto& system : systems_) {
    const std::uint64_t after = before + system->capacity();
    system->limit(static_cast<std::uint32_t>(after * most / total - before * most / total));
    before = after;
  }
  refreshCounts();
}

EmitterCounters Simulation::counters(std::size_t emitter) const {
  return systems_[emitter]->counters();
}

bool Simulation::finished() const {
  return std::all_of(systems_.begin(), systems_.end(), [](const auto& system) { return system->finished(); });
}

void Simulation::refreshCounts() {
  for (std::size_t i = 0; i < systems_.size(); ++i) views_[i].count = systems_[i]->count();
}

}  // namespace fx::sim

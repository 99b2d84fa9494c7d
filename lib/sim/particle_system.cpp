#include "sim/particle_system.h"

#include <algorithm>

#include "sim/stages.h"

namespace fx::sim {

ParticleSystem::ParticleSystem(const Effect& effect, std::uint32_t index, const SimulationOptions& options)
    : plan_(effect, effect.emitters[index], options.worldSpace),
      particles_(plan_, options.owner),
      index_(index),
      limit_(capacity()) {}

void ParticleSystem::restart(std::uint32_t seed, const Controls& controls) {
  streams_ = streamsOf(plan_.generator, seed, plan_.emitter.id, index_);
  particles_.pool().setCount(0);
  clock_ = {};
  counters_ = {};
  const auto halfTicks = static_cast<std::int32_t>(plan_.emitter.prewarm * (2 * kTicksPerSecond));
  for (std::int32_t tick = 0; tick < (halfTicks + 1) / 2; ++tick) step(1.0 / kTicksPerSecond, controls);
}

void ParticleSystem::step(double seconds, const Controls& controls) {
  const Emitter& emitter = plan_.emitter;
  const std::uint32_t room = limit_ - count();
  const Demand demand = clock_.advance(emitter, plan_.timing, seconds, room, controls.emissionScale);
  const auto births =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(demand.steady + demand.bursts, room));
  if (births > 0) {
    const Vec3 center{controls.origin[0] + emitter.position[0], controls.origin[1] + emitter.position[1],
                      controls.origin[2] + emitter.position[2]};
    emit(particles_, plan_, {streams_, static_cast<std::uint32_t>(counters_.born), births, center});
  }
  counters_.born += births;
  counters_.dropped += demand.steady + demand.bursts - births;
  counters_.peakSlots = std::max(counters_.peakSlots, count());
  if (count() == 0) return;

  const auto dt = static_cast<float>(seconds);
  ageAndRemove(particles_.pool(), plan_.timing == Timing::Fixed ? 1 : dt,
               plan_.timing == Timing::Cocos2dx ? Sweep::Cocos2dx : Sweep::Exact);
  update(particles_, plan_, dt);
}

void ParticleSystem::limit(std::uint32_t most) {
  limit_ = std::min(most, capacity());
  particles_.pool().setCount(std::min(count(), limit_));
}

}  // namespace fx::sim

#include "sim/particle_system.h"

#include <algorithm>

namespace fx::sim {

ParticleSystem::ParticleSystem(const Effect& effect, std::uint32_t index,
                               std::unique_ptr<Behaviour> behaviour)
    : behaviour_(std::move(behaviour)),
      emitter_(behaviour_->emitter()),
      pool_(behaviour_->pool()),
      timing_(effect.timing),
      generator_(effect.generator),
      index_(index),
      limit_(capacity()) {}

void ParticleSystem::restart(std::uint32_t seed, const Controls& controls) {
  pool_.setCount(0);
  resume(seed, {}, {});
  prewarm(emitter_.prewarm, controls);
}

void ParticleSystem::resume(std::uint32_t seed, const EmissionClock& clock, const EmitterCounters& counters) {
  streams_ = streamsOf(generator_, seed, emitter_.id, index_);
  clock_ = clock;
  counters_ = counters;
}

void ParticleSystem::prewarm(float seconds, const Controls& controls) {
  const auto halfTicks = static_cast<std::int32_t>(seconds * (2 * kTicksPerSecond));
  for (std::int32_t tick = 0; tick < (halfTicks + 1) / 2; ++tick) step(1.0 / kTicksPerSecond, controls);
}

void ParticleSystem::step(double seconds, const Controls& controls) {
  const std::uint32_t room = limit_ - count();
  const BirthsDue due = clock_.advance(emitter_, timing_, seconds, room, controls.emissionScale);
  const auto births = static_cast<std::uint32_t>(std::min<std::uint64_t>(due.steady + due.bursts, room));
  if (births > 0) {
    const Vec3 own = emitter_.center();
    const Vec3 center{controls.origin[0] + own[0], controls.origin[1] + own[1], controls.origin[2] + own[2]};
    // A particle's id is its number among the births, and with the streams it decides all its draws.
    behaviour_->initialise({streams_, static_cast<std::uint32_t>(counters_.born), births, center});
  }
  counters_.born += births;
  counters_.dropped += due.steady + due.bursts - births;
  counters_.peakSlots = std::max(counters_.peakSlots, count());
  if (count() == 0) return;

  const TimingTraits& traits = traitsOf(timing_);
  // Under fixed timing a life counts in ticks, so that subtracting a step is exact.
  const float aged = timing_ == Timing::Fixed ? 1 : static_cast<float>(seconds);
  ageAndRemove(pool_, traits.keepsDoubles && behaviour_->ages(seconds) ? 0 : aged,
               traits.hasCocos2dxDefects ? Sweep::Cocos2dx : Sweep::Exact);
  behaviour_->simulate({streams_, seconds, clock_.now});
}

void ParticleSystem::limit(std::uint32_t most) {
  limit_ = std::min(most, capacity());
  pool_.setCount(std::min(count(), limit_));
}

}  // namespace fx::sim

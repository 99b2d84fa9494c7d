#include "measure/forecast.h"

#include <cmath>

#include "sim/effort.h"

namespace fx::measure {
namespace {

/// Each particle of the copy stands for `factor`. Counts are rounded down, so that it errs on the low side.
Effect miniatureOf(Effect effect, double factor) {
  const auto fewer = [&](std::uint32_t count) { return static_cast<std::uint32_t>(count / factor); };
  for (Emitter& emitter : effect.emitters) {
    emitter.maxParticles = fewer(emitter.maxParticles);
    emitter.burst = fewer(emitter.burst);
    if (emitter.rate) *emitter.rate /= factor;
    for (Burst& burst : emitter.bursts) {
      if (fewer(burst.count) > 0 || burst.count == 0 || burst.cycles == 1) {
        burst.count = fewer(burst.count);
        continue;
      }
      // Many small firings become a few single particles.
      const double rarer = factor / burst.count;
      burst.count = 1;
      burst.interval *= static_cast<float>(rarer);
      burst.time += burst.interval;
      if (burst.cycles > 0) burst.cycles = static_cast<std::int32_t>(burst.cycles / rarer);
    }
  }
  return effect;
}

}  // namespace

Forecast forecastOf(const Effect& effect, std::uint32_t fps, std::uint32_t frames, double enough) {
  // Some hundredths of a second.
  constexpr double kOwnEffort = 2e7;
  const sim::EffortMeter meter(effect, fps);
  Forecast forecast{.effort = {meter.foreseen(0)}};
  if (forecast.effort.back() > enough) return forecast;
  const double factor = std::max(1.0, meter.foreseen(frames) / kOwnEffort);
  sim::Player player(miniatureOf(effect, factor));
  const auto idle = static_cast<double>(meter.ofIdleFrame());
  for (std::uint32_t number = 1; number <= frames && forecast.effort.back() <= enough; ++number) {
    player.advance(1.0 / fps);
    const double ofParticles = static_cast<double>(meter.ofFrame(player)) - idle;
    forecast.effort.push_back(forecast.effort.back() + idle + factor * ofParticles);
    std::uint32_t& total = forecast.trace.frames.emplace_back().sums.count;
    for (const ParticleView& view : player.frame()) {
      const auto count = static_cast<std::uint32_t>(view.count * factor);
      total += count;
      if (count > 0) forecast.trace.emitters[std::string(view.emitter)].include({number, number, count});
    }
    if (player.finished()) break;
  }
  forecast.trace.work = static_cast<std::uint64_t>(forecast.effort.back());
  return forecast;
}

}  // namespace fx::measure

#include "measure/forecast.h"

#include <cmath>

#include "base/limits.h"
#include "sim/effort.h"

namespace fx::measure {
namespace {

/// Leaves one birth in `ratio`. Counts are rounded down, so that it errs on the low side.
void thinBirths(Emitter& emitter, double ratio) {
  const auto fewer = [&](std::uint32_t count) { return static_cast<std::uint32_t>(count / ratio + 1e-9); };
  emitter.burst = fewer(emitter.burst);
  if (emitter.rate) *emitter.rate /= ratio;
  emitter.rateOverDistance /= static_cast<float>(ratio);
  for (Burst& burst : emitter.bursts) {
    if (fewer(burst.count) > 0 || burst.count == 0 || burst.cycles == 1) {
      burst.count = fewer(burst.count);
      continue;
    }
    // Many small firings become a few single particles.
    const double rarer = ratio / burst.count;
    burst.count = 1;
    burst.interval *= static_cast<float>(rarer);
    burst.time += burst.interval;
    if (burst.cycles > 0) burst.cycles = static_cast<std::int32_t>(burst.cycles / rarer);
  }
}

/// How many particles one of the copy stands for: `factor`, unless that would break a family. A sub-emitter
/// is thinned with its parent already, and a parent that is thinned away would take all its children along.
double weightOf(const Effect& effect, const Emitter& emitter, double factor) {
  constexpr double kFewestParents = 16;
  const Emitter* parent = parentOf(effect, emitter);
  const bool isParent = std::any_of(
      effect.emitters.begin(), effect.emitters.end(),
      [&](const Emitter& other) { return other.hasParent() && other.descent.parent == emitter.id; });
  if (parent == nullptr) {
    double atOnce = emitter.burst + (emitter.rate ? *emitter.rate * longestLifeOf(emitter) : HUGE_VAL);
    for (const Burst& burst : emitter.bursts) atOnce = std::max<double>(atOnce, burst.count);
    atOnce = std::min<double>(atOnce, emitter.maxParticles);
    return isParent ? std::clamp(atOnce / kFewestParents, 1.0, factor) : factor;
  }
  const double inherited = weightOf(effect, *parent, factor);
  const double wanted = std::max(1.0, factor / inherited);
  // Each parent bears one at its birth, however low the rate.
  if (emitter.descent.bornOn == BornOn::Path) {
    const double ofAPath = emitter.rate.value_or(0) * longestLifeOf(*parent);
    return inherited * (ofAPath > 0 ? std::clamp(ofAPath / kFewestParents, 1.0, wanted) : wanted);
  }
  const double burst = std::max(emitter.burst, std::uint32_t{1});
  return inherited * burst / std::ceil(burst / wanted);
}

/// A copy of an effect with far fewer particles.
struct Miniature {
  Miniature(const Effect& whole, double factor) : effect(whole) {
    for (std::size_t i = 0; i < whole.emitters.size(); ++i) {
      const Emitter* parent = parentOf(whole, whole.emitters[i]);
      const double weight = weights.emplace_back(weightOf(whole, whole.emitters[i], factor));
      Emitter& emitter = effect.emitters[i];
      // The automatic rate along a path is each parent's, and goes by the whole pool.
      if (parent != nullptr) emitter.rate = std::min(birthRateOf(emitter), limits::kBirthsPerSecond);
      emitter.maxParticles = static_cast<std::uint32_t>(emitter.maxParticles / weight);
      thinBirths(emitter, weight / (parent != nullptr ? weightOf(whole, *parent, factor) : 1));
    }
  }

  Effect effect;
  /// `weightOf` each emitter.
  std::vector<double> weights;
};

}  // namespace

Forecast forecastOf(const Effect& effect, std::uint32_t fps, std::uint32_t frames, double enough) {
  // Some hundredths of a second.
  constexpr double kOwnEffort = 2e7;
  const sim::EffortMeter meter(effect, fps);
  Forecast forecast{.effort = {meter.foreseen(0)}};
  if (forecast.effort.back() > enough) return forecast;
  const double factor = std::max(1.0, meter.foreseen(frames) / kOwnEffort);
  const Miniature miniature(effect, factor);
  sim::Player player(miniature.effect);
  const auto idle = static_cast<double>(meter.ofIdleFrame());
  for (std::uint32_t number = 1; number <= frames && forecast.effort.back() <= enough; ++number) {
    player.advance(1.0 / fps);
    forecast.effort.push_back(forecast.effort.back() + idle);
    std::uint32_t& total = forecast.trace.frames.emplace_back().sums.count;
    for (std::size_t i = 0; i < player.frame().size(); ++i) {
      const ParticleView& view = player.frame()[i];
      forecast.effort.back() += miniature.weights[i] * static_cast<double>(meter.ofParticles(player, i));
      const auto count = view.onlyDrawn ? 0 : static_cast<std::uint32_t>(view.count * miniature.weights[i]);
      total += count;
      if (count > 0) forecast.trace.emitters[std::string(view.emitter)].include({number, number, count});
    }
    if (player.finished()) break;
  }
  forecast.trace.work = static_cast<std::uint64_t>(forecast.effort.back());
  return forecast;
}

}  // namespace fx::measure

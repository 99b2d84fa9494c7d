#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/rules/lint.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/estimates.h"
#include "measure/cost.h"

namespace fx::particles {
namespace {

/// Above this many particles an estimate is as good as a replay, and much cheaper.
constexpr double kMostToReplay = 20'000;

bool isTooSmall(const Emitter& emitter, double peak) {
  // Where the capacity sets the rate it always fits. A few dropped births do not show.
  return emitter.rate && emitter.maxParticles > 0 && peak > 1.05 * emitter.maxParticles + 1;
}

bool isTooLarge(const Emitter& emitter, double peak) {
  constexpr double kLeastWaste = 250;
  return peak > 0 && emitter.maxParticles > std::max(4 * peak, peak + kLeastWaste);
}

/// The most slots that each emitter would use if its pool had no limit: estimated, and where that leaves
/// doubt, replayed.
std::vector<double> peakDemands(LintedEffect& subject) {
  measure::ReplaySettings settings = subject.wholeReplay();
  const double step = stepSecondsOf(subject.effect(), settings.fps);
  const double played = static_cast<double>(settings.frames) / settings.fps;
  std::vector<double> peaks;
  std::vector<std::pair<std::size_t, double>> toReplay;
  double replayed = 0;
  double seconds = 0;
  for (const Emitter& emitter : subject.effect().emitters) {
    const double most = demandOf(emitter, emitter.life.max(), step);
    const double emission = emissionSecondsOf(emitter);
    peaks.push_back(demandOf(emitter, emitter.life.mean(), step));
    if (!isTooSmall(emitter, most) && !isTooLarge(emitter, peaks.back() / 2)) continue;
    // A replay that ends before the pool has filled would understate the peak.
    const double filled = emitter.delay + std::min<double>(emission, emitter.life.max());
    const auto isLate = [&](const Burst& burst) { return emitter.delay + burst.time > played; };
    if (replayed + most > kMostToReplay || filled > played ||
        std::any_of(emitter.bursts.begin(), emitter.bursts.end(), isLate))
      continue;
    replayed += most;
    toReplay.emplace_back(peaks.size() - 1, most);
    seconds = std::max(seconds, emitter.bursts.empty() ? emitter.delay + emission : played);
  }
  if (toReplay.empty()) return peaks;

  Effect roomy = subject.effect();
  for (Emitter& emitter : roomy.emitters) {
    emitter.rate = std::min(birthRateOf(emitter), limits::kBirthsPerSecond);
    emitter.maxParticles = 1;
  }
  for (const auto& [index, most] : toReplay)
    roomy.emitters[index].maxParticles = static_cast<std::uint32_t>(most) + 2;
  settings.frames = static_cast<std::uint32_t>(std::min<double>(settings.frames, seconds * settings.fps + 2));
  subject.play(roomy, settings, [&](std::uint32_t, const sim::Simulation& simulation) {
    for (const auto& [index, most] : toReplay) peaks[index] = simulation.counters(index).peakSlots;
    return true;
  });
  return peaks;
}

void reportPool(LintedEffect& subject, const Rule& rule, std::size_t index, double peak,
                std::string message) {
  const Emitter& emitter = subject.effect().emitters[index];
  const EmitterField place{index, "maxParticles"};
  Finding& finding = subject.report(rule, place, std::move(message));
  if (!emitter.rate) {
    finding.help = "maxParticles also sets the rate here, so lower it only together with a longer duration";
    return;
  }
  // An engine's births wait for room, and a rate that outruns the pool is how its editors make a puff.
  if (subject.effect().timing != Timing::Fixed) finding.severity = Severity::Note;
  if (peak * 1.3 > limits::kParticles) {
    finding.help = "lower the rate or the life";
    return;
  }
  const std::uint32_t capacity =
      measure::suggestedCapacity(emitter, {.peakSlots = static_cast<std::uint32_t>(peak)});
  finding.help = fmt::format("write {}, which is the peak times 1.3", capacity);
  if (const Value* value = subject.valueAt(place)) finding.fix = Fix{value->span, std::to_string(capacity)};
}

}  // namespace

void checkPools(LintedEffect& subject) {
  const std::vector<double> peaks = peakDemands(subject);
  for (std::size_t i = 0; i < peaks.size(); ++i) {
    const Emitter& emitter = subject.effect().emitters[i];
    const double peak = std::floor(peaks[i]);
    if (isTooSmall(emitter, peak)) {
      reportPool(
          subject, rules::kPoolTooSmall, i, peak,
          fmt::format("maxParticles is {}, but the emitter asks for {:.0f} at once, so the stream has gaps",
                      emitter.maxParticles, peak));
    } else if (isTooLarge(emitter, peak)) {
      reportPool(subject, rules::kPoolTooLarge, i, peak,
                 fmt::format("maxParticles is {}, but no more than {:.0f} are in use at once",
                             emitter.maxParticles, peak));
    }
  }
}

}  // namespace fx::particles

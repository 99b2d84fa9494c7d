// The checks on how many particles there are: against the pool, and at another frame rate.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/rules/lint.h"
#include "base/text.h"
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

  // The rates are fixed first, because an automatic one would grow with its pool. Emitters that need no
  // replay keep one slot.
  Effect roomy = subject.effect();
  for (Emitter& emitter : roomy.emitters) {
    emitter.rate = std::min(birthRateOf(emitter), limits::kBirthsPerSecond);
    emitter.maxParticles = 1;
  }
  for (const auto& [index, most] : toReplay)
    roomy.emitters[index].maxParticles = static_cast<std::uint32_t>(most) + 2;
  settings.frames = static_cast<std::uint32_t>(std::min<double>(settings.frames, seconds * settings.fps + 2));
  subject.play(roomy, settings, [&](std::uint32_t, const sim::Player& player) {
    for (const auto& [index, most] : toReplay) peaks[index] = player.counters(index).peakSlots;
    return true;
  });
  return peaks;
}

void reportPool(LintedEffect& subject, const Rule& rule, std::size_t index, double peak,
                std::string message) {
  const Emitter& emitter = subject.effect().emitters[index];
  const EmitterField place{index, ParameterId::MaxParticles};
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

/// An emission or a life of more slow frames than this is not changed much by one frame more or less.
constexpr double kFewFrames = 3;

/// What an emitter shows in its first frames.
struct Opening {
  std::uint64_t born = 0;
  std::uint64_t peak = 0;
};

/// Empty if the replay fails. Its length is bounded, because no emitter waits.
std::vector<Opening> openingsAt(LintedEffect& subject, std::uint32_t fps, double seconds) {
  measure::ReplaySettings settings = subject.wholeReplay();
  settings.fps = fps;
  settings.frames = static_cast<std::uint32_t>(std::ceil(seconds * fps));
  Effect fromStart = subject.effect();
  for (Emitter& emitter : fromStart.emitters) emitter.prewarm = emitter.delay = 0;
  std::vector<Opening> openings(fromStart.emitters.size());
  const bool played = subject.play(fromStart, settings, [&](std::uint32_t, const sim::Player& player) {
    for (std::size_t i = 0; i < openings.size(); ++i) {
      openings[i] = {player.counters(i).born,
                     std::max<std::uint64_t>(openings[i].peak, player.frame()[i].count)};
    }
    return true;
  });
  return played ? openings : std::vector<Opening>();
}

bool isBrief(const Emitter& emitter, double brief) {
  // A negative duration is either endless or a slip that `duration-odd` reports.
  if (emitter.duration < 0) return emitter.life.mean() > 0 && emitter.life.max() < brief;
  // A life of 0 with a spread fills the pool at once at any frame rate.
  return std::isfinite(birthRateOf(emitter)) &&
         std::min<double>(emissionSecondsOf(emitter), emitter.life.max()) < brief;
}

bool countsDiffer(std::uint64_t a, std::uint64_t b, bool withinFrame) {
  const auto [fewer, more] = std::minmax(a, b);
  const double ratio = static_cast<double>(more) / static_cast<double>(std::max<std::uint64_t>(1, fewer));
  if (fewer == 0) return more > 0;
  // Over several frames, one particle more or less can be mere rounding.
  return withinFrame ? ratio > 1.25 : ratio > 1.5 && more - fewer > 1;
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

// An engine takes one step a frame, so what lasts only a few frames is replayed at half the rate and
// compared.
void checkFrameRate(LintedEffect& subject) {
  if (subject.effect().timing == Timing::Fixed || subject.writesZeroLife()) return;
  const std::vector<Emitter>& emitters = subject.effect().emitters;
  const std::uint32_t fps = subject.wholeReplay().fps;
  const std::uint32_t slowFps = std::max(1U, fps / 2);
  const double brief = kFewFrames / slowFps;
  const auto isCandidate = [&](const Emitter& emitter) { return isBrief(emitter, brief); };
  if (std::none_of(emitters.begin(), emitters.end(), isCandidate)) return;

  const std::vector<Opening> usual = openingsAt(subject, fps, 2 * brief);
  const std::vector<Opening> slow = openingsAt(subject, slowFps, 2 * brief);
  for (std::size_t i = 0; i < slow.size(); ++i) {
    if (!isCandidate(emitters[i]) || usual[i].peak + slow[i].peak == 0) continue;
    const bool withinFrame = emitters[i].duration >= 0 && emitters[i].duration * static_cast<double>(fps) < 1;
    if (emitters[i].life.max() < brief && slow[i].peak < usual[i].peak &&
        countsDiffer(usual[i].peak, slow[i].peak, false)) {
      subject.report(rules::kFrameRateDependent, {i, ParameterId::Life},
                     fmt::format("the life is so short that players see {} at {} fps, but {} at {} fps",
                                 counted(usual[i].peak, "particle"), fps, slow[i].peak, slowFps),
                     fmt::format("let particles live for {:.2g} s or more", brief));
    } else if (emitters[i].duration >= 0 && emitters[i].duration < brief &&
               countsDiffer(usual[i].born, slow[i].born, withinFrame)) {
      subject.report(rules::kFrameRateDependent, {i, ParameterId::Duration},
                     fmt::format("the emission is so short that it gives {} at {} fps, but {} at {} fps",
                                 counted(usual[i].born, "particle"), fps, slow[i].born, slowFps),
                     fmt::format("emit for {:.2g} s or more, at a lower rate", brief));
    }
  }
}

}  // namespace fx::particles

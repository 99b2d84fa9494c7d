#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/rules/lint.h"
#include "base/text.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/estimates.h"

namespace fx::particles {
namespace {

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
  const bool played =
      subject.play(fromStart, settings, [&](std::uint32_t, const sim::Simulation& simulation) {
        for (std::size_t i = 0; i < openings.size(); ++i) {
          openings[i] = {simulation.counters(i).born,
                         std::max<std::uint64_t>(openings[i].peak, simulation.frame()[i].count)};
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
      subject.report(rules::kFrameRateDependent, {i, "life"},
                     fmt::format("the life is so short that players see {} at {} fps, but {} at {} fps",
                                 counted(usual[i].peak, "particle"), fps, slow[i].peak, slowFps),
                     fmt::format("let particles live for {:.2g} s or more", brief));
    } else if (emitters[i].duration >= 0 && emitters[i].duration < brief &&
               countsDiffer(usual[i].born, slow[i].born, withinFrame)) {
      subject.report(rules::kFrameRateDependent, {i, "duration"},
                     fmt::format("the emission is so short that it gives {} at {} fps, but {} at {} fps",
                                 counted(usual[i].born, "particle"), fps, slow[i].born, slowFps),
                     fmt::format("emit for {:.2g} s or more, at a lower rate", brief));
    }
  }
}

}  // namespace fx::particles

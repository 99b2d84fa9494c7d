#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/rules/lint.h"
#include "lint/checks/checks.h"
#include "lint/estimates.h"

namespace fx::lint {
namespace {

/// An emission or a life of more slow frames than this is not changed much by one frame more or less.
constexpr double kFewFrames = 3;

/// Each emitter's highest count within the first `seconds`.
std::vector<std::uint32_t> peaksAt(Subject& subject, std::uint32_t fps, double seconds) {
  replay::ReplaySettings settings = subject.wholeReplay();
  settings.fps = fps;
  settings.frames = static_cast<std::uint32_t>(std::min<double>(settings.frames, std::ceil(seconds * fps)));
  Effect fromStart = subject.effect();
  for (Emitter& emitter : fromStart.emitters) emitter.prewarm = 0;
  std::vector<std::uint32_t> peaks(subject.effect().emitters.size());
  const bool played =
      subject.play(fromStart, settings, [&](std::uint32_t, const sim::Simulation& simulation) {
        for (std::size_t i = 0; i < peaks.size(); ++i)
          peaks[i] = std::max(peaks[i], simulation.frame()[i].count);
        return true;
      });
  return played ? peaks : std::vector<std::uint32_t>();
}

}  // namespace

void checkFrameRate(Subject& subject) {
  if (subject.effect().timing == Timing::Fixed) return;
  const std::vector<Emitter>& emitters = subject.effect().emitters;
  const std::uint32_t fps = subject.wholeReplay().fps;
  const std::uint32_t slowFps = std::max(1U, fps / 2);
  const double brief = kFewFrames / slowFps;
  // A life of 0 with a spread fills the pool at once at any frame rate.
  // A negative duration is either endless or a slip that `duration-odd` reports.
  const auto isBrief = [&](const Emitter& emitter) {
    if (emitter.duration < 0) return emitter.life.mean() > 0 && emitter.life.max() < brief;
    return std::isfinite(birthRateOf(emitter)) &&
           std::min<double>(emissionSecondsOf(emitter), emitter.life.max()) < brief;
  };
  double seconds = 0;
  for (const Emitter& emitter : emitters) {
    if (isBrief(emitter)) seconds = std::max(seconds, emitter.delay + 2 * brief);
  }
  if (seconds == 0) return;

  const std::vector<std::uint32_t> usual = peaksAt(subject, fps, seconds);
  const std::vector<std::uint32_t> slow = peaksAt(subject, slowFps, seconds);
  for (std::size_t i = 0; i < slow.size(); ++i) {
    const auto [fewer, more] = std::minmax(usual[i], slow[i]);
    const bool withinFrame = emissionSecondsOf(emitters[i]) * fps < 1;
    // One particle more or less can be mere rounding.
    const bool differs = more > 1.5 * fewer && (more - fewer > 1 || fewer == 0 || withinFrame);
    if (!isBrief(emitters[i]) || usual[i] == 0 || !differs) continue;
    const bool byLife = slow[i] < usual[i] && emitters[i].life.max() < brief;
    subject.report(rules::kFrameRateDependent, {i, byLife ? "life" : "duration"},
                   fmt::format("the {} is so short that players see {} particles at {} fps, but {} at {} fps",
                               byLife ? "life" : "emission", usual[i], fps, slow[i], slowFps),
                   byLife ? fmt::format("let particles live for {:.2g} s or more", brief)
                          : fmt::format("emit for {:.2g} s or more, at a lower rate", brief));
  }
}

}  // namespace fx::lint

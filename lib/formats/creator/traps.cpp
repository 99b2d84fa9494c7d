#include "formats/creator/traps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/rules/component.h"
#include "effect/effect.h"
#include "formats/creator/particles_3d.h"
#include "formats/creator/ranges.h"

namespace fx::creator {
namespace {

/// A burst that fires in no loop at all is `never-visible`'s to tell, if nothing else is born.
void checkBurstRepeats(const SavedField& field, const Burst& burst, const Emitter& emitter) {
  if (!emitter.loops() || burst.count == 0 || burst.cycles < 2) return;
  const double duration = durationOf(emitter);
  const double time = decimalOf(burst.time);
  const double interval = decimalOf(burst.interval);
  if (time >= duration || time + (burst.cycles - 1) * interval < duration) return;
  const double fitting = std::clamp<double>(std::ceil((duration - time) / interval), 1, burst.cycles - 1);
  const SavedField count = field["_repeatCount"];
  count.report(
      rules::kBurstStalls,
      fmt::format("this burst fires in the first loop only: it then waits for ever for its repeat at "
                  "{:g} s, since the loop lasts {:g} s",
                  time + fitting * interval, duration),
      fmt::format("lower {} to {}, or shorten the interval", count.path(), fitting));
}

/// A repeat counts only in the frame in which it is due, and a frame fires one.
void checkBurstInterval(const SavedField& field, const Burst& burst) {
  const SavedField interval = field["repeatInterval"];
  if (burst.count == 0 || field["_repeatCount"].number(1) <= 1 || interval.number(1) * 60 > 0.999) return;
  interval.report(rules::kBurstStalls,
                  fmt::format("this burst repeats after {:g} s, which is less than a frame, so Creator "
                              "misses a repeat and waits for it",
                              interval.number()),
                  "lengthen the interval, or raise the count of one burst");
}

/// `rounds` if Creator rounds the value up to whole particles.
void checkNotRandom(const CurveRange& range, std::string_view what, bool rounds = false) {
  if (!range.isRandom()) return;
  if (rounds && !range.hasCurves() && std::ceil(range.low()) == std::ceil(range.high())) return;
  const std::string message =
      range.hasCurves() ? fmt::format("{} lies between two curves, but Creator always takes the second", what)
                        : fmt::format("{} lies between {:g} and {:g}, but Creator always takes {:g}", what,
                                      range.low(), range.high(), range.high());
  range.field().report(rules::kRangeNotRandom, message,
                       "write the one value that is meant; a script can vary it from play to play");
}

/// The most alpha that `curve` has between two times.
double mostAlphaIn(const Curve& curve, double from, double to) {
  constexpr int kSamples = 16;
  double most = 0;
  for (int i = 0; i <= kSamples; ++i) {
    for (const double draw : {0.0, 1.0})
      most = std::max(most, valueAt(curve, from + (to - from) * i / kSamples, draw, 3));
  }
  return most;
}

/// Under an additive blend black is clear, and to fade in or out is mostly welcome. So only particles that
/// turn dark get a warning.
void checkOpenEnds(const SavedField& field, const Emitter& emitter, bool overLife) {
  // Less than this, in time or in strength, is not seen.
  constexpr double kSlight = 0.05;
  const GradientRange gradient = readGradientRange(field, ReadAt::Random);
  const OpenEnd* worst = nullptr;
  bool darkens = false;
  for (const OpenEnd& end : gradient.openEnds) {
    const double time = std::clamp(end.time.number(), 0.0, 1.0);
    const double from = end.atStart ? 0 : time;
    const double to = end.atStart ? time : 1;
    if (to - from < kSlight || end.level * mostAlphaIn(gradient.curve, from, to) < kSlight) continue;
    const double outer =
        mostAlphaIn(gradient.curve, end.atStart ? from : (from + to) / 2, end.atStart ? (from + to) / 2 : to);
    const bool isDark = !end.ofAlpha && emitter.look.blend.destination != gl::kOne && outer >= 0.25;
    if (worst == nullptr || (isDark && !darkens)) worst = &end;
    darkens = darkens || isDark;
  }
  if (worst == nullptr) return;
  const double share = std::clamp(worst->time.number(), 0.0, 1.0);
  Finding& finding = worst->time.report(
      rules::kGradientOpenEnd,
      fmt::format("the {} {} key of {} is at {:.0f}% of the {}, and {} it the particles fade {} {} instead "
                  "of holding the key",
                  worst->atStart ? "first" : "last", worst->ofAlpha ? "alpha" : "colour", field.path(),
                  share * 100, overLife ? "life" : "loop", worst->atStart ? "before" : "after",
                  worst->atStart ? "in from" : "to", worst->ofAlpha ? "clear" : "black"),
      fmt::format("add a key at {}%", worst->atStart ? 0 : 100));
  if (!darkens) finding.severity = Severity::Note;
}

void checkCompounding(const SavedField& component, const Emitter& emitter) {
  const Steering& steering = emitter.steering;
  const bool adds = steering.velocity != Steering().velocity;
  if (!steering.limits() || (!adds && !emitter.speedCurve)) return;
  moduleOf(component, "_limitVelocityOvertimeModule")["_enable"].report(
      rules::kLimitCompounds,
      fmt::format(
          "with the speed limit on, Creator {} again in every frame, so it builds up, and faster at a "
          "higher frame rate",
          adds ? "adds the velocity of _velocityOvertimeModule" : "multiplies the speed by speedModifier"),
      adds ? "switch one of the two modules off, or use _forceOvertimeModule for a steady push"
           : "switch one of the two modules off");
}

}  // namespace

void checkTraps(const SavedField& component, const Emitter& emitter) {
  const auto rangeIn = [&](const SavedField& field) { return CurveRange(field, 0, hasOldClass(component)); };
  checkNotRandom(rangeIn(component["rateOverTime"]), "rateOverTime");
  checkNotRandom(rangeIn(component["rateOverDistance"]), "rateOverDistance");
  if (emitter.prewarm == 0) checkNotRandom(rangeIn(component["startDelay"]), "startDelay");
  const std::vector<SavedField> bursts = component["bursts"].elements(limits::kBursts);
  for (std::size_t i = 0; i < bursts.size(); ++i) {
    checkBurstRepeats(bursts[i], emitter.bursts[i], emitter);
    checkBurstInterval(bursts[i], emitter.bursts[i]);
    if (emitter.bursts[i].count > 0) checkNotRandom(rangeIn(bursts[i]["count"]), "this burst's count", true);
  }
  checkNotRandom(rangeIn(moduleOf(component, "_trailModule")["lifeTime"]), "the trails' lifeTime");
  checkNotRandom(rangeIn(moduleOf(component, "_trailModule")["widthRatio"]), "the trails' widthRatio");
  // Bursts alone may never read the start colour outside its keys.
  if (emitter.rate != 0.0) checkOpenEnds(component["startColor"], emitter, false);
  checkOpenEnds(moduleOf(component, "_colorOverLifetimeModule")["color"], emitter, true);
  checkCompounding(component, emitter);
}

}  // namespace fx::creator

#include "sim/creator_3d.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.h"

namespace fx::sim {
namespace {

/// Stands in for a duration that never ends.
constexpr double kAgeOfTheEarth = 1e17;

double withinPeriod(double time, double period) {
  return time - std::floor(time / period) * period;
}

/// The whole births of a counter, once it is above 1.
std::uint64_t takeWholeBirths(double& counter, double added) {
  constexpr double kMostAtOnce = 1e15;
  counter = std::clamp(counter + added, -kMostAtOnce, kMostAtOnce);
  if (!(counter > 1)) return 0;
  const double whole = std::floor(counter);
  counter -= whole;
  return static_cast<std::uint64_t>(whole);
}

}  // namespace

Creator3dClock::Creator3dClock(const Emitter& emitter)
    : emitter_(emitter),
      delay_(decimalOf(emitter.delay)),
      duration_(emitter.duration == kEndless ? kAgeOfTheEarth : std::max(0.0, durationOf(emitter))) {
  if (emitter.burst > 0) bursts_.push_back({{.count = emitter.burst}, 0, 0});
  for (const Burst& burst : emitter.bursts)
    bursts_.push_back({burst, decimalOf(burst.time), decimalOf(burst.interval)});
  progress_.resize(bursts_.size());
  // For the triggers, the rate and the distance too.
  batches_.reserve(bursts_.size() + 3);
}

std::span<const Creator3dClock::Batch> Creator3dClock::advance(EmissionClock& clock, double seconds,
                                                               double distance, EmissionScale emission) {
  const float scale = emission.factor;
  clock.pass(Timing::Creator3d, seconds);
  clock.elapsed += seconds;
  const double triggered = static_cast<double>(std::exchange(clock.triggers, 0)) * emitter_.burst;
  batches_.assign(1, {emission.ofBurst(triggered), seconds});
  if (clock.elapsed > duration_ + delay_ && !emitter_.loop) clock.expired = true;
  if (clock.stopped || clock.expired || clock.elapsed <= delay_) return batches_;

  double rate = std::min(birthRateOf(emitter_, Timing::Creator3d), limits::kBirthsPerSecond);
  // The curve's time goes on past the first loop.
  if (emitter_.rateCurve && emitter_.duration > 0)
    rate *= valueAt(*emitter_.rateCurve, clock.elapsed / duration_);
  batches_.push_back({takeWholeBirths(clock.sinceLastBirth, rate * seconds * scale), seconds});
  batches_.push_back(
      {takeWholeBirths(clock.owedByDistance, distance * emitter_.rateOverDistance * scale), seconds});
  for (std::size_t i = 0; i < bursts_.size() && duration_ > 0; ++i)
    fire(bursts_[i], progress_[i], withinPeriod(clock.elapsed - delay_, duration_), seconds, emission);
  return batches_;
}

void Creator3dClock::fire(const TimedBurst& timed, BurstProgress& progress, double now, double seconds,
                          EmissionScale emission) {
  if (progress.left == 0) progress = {timed.time, timed.burst.cycles};
  if (progress.due < std::max(0.0, now - seconds) || progress.due >= now) return;
  const double count = countOf(timed.burst, progress.due / duration_);
  batches_.push_back({emission.ofBurst(count), seconds - (now - progress.due)});
  progress.due += timed.interval;
  if (progress.left > 0) --progress.left;
}

double Creator3dClock::loopShare(const EmissionClock& clock) const {
  return duration_ > 0 ? std::fmod(clock.elapsed, duration_) / duration_ : 0;
}

void Creator3dClock::runArc(EmissionClock& clock) const {
  const ShapeDetail& detail = emitter_.shapeDetail;
  // The curve's time is in seconds.
  const double speed =
      detail.arcSpeed * (detail.arcSpeedCurve ? valueAt(*detail.arcSpeedCurve, clock.elapsed) : 1);
  clock.arcPlace += speed * (clock.elapsed - std::exchange(clock.arcTime, clock.elapsed));
}

// Each module's number is (9301 (seed + offset) + 49297) mod 233280, over 233280. So all are one uniform
// draw, shifted. The velocity's axes take the seed's bits apart instead, which leaves them as good as
// independent.
void drawAsCreator(Varying& varying) {
  constexpr std::uint64_t kModulus = 233'280;
  constexpr std::array<std::pair<Draw, std::uint64_t>, 10> kOffsets{{{Draw::GravityScale, 0},
                                                                     {Draw::SpeedLimit, 23'541},
                                                                     {Draw::SizeCurve, 39'825},
                                                                     {Draw::Cell, 90'794},
                                                                     {Draw::ColorCurve, 91'041},
                                                                     {Draw::Spin, 125'292},
                                                                     {Draw::SpeedCurve, 197'866},
                                                                     {Draw::Force, 212'165},
                                                                     {Draw::Force + 1, 212'165},
                                                                     {Draw::Force + 2, 212'165}}};
  varying.inBytes = varying.components == 4;
  // A random key of a gradient is a draw of its own.
  if (varying.readAt != ReadAt::Time && varying.draw == Draw::Start) varying.draw = Draw::ColorCurve;
  if (varying.readAt != ReadAt::Time) return;
  for (const auto& [draw, offset] : kOffsets) {
    if (draw != varying.draw) continue;
    varying.draw = Draw::ModuleSeed;
    varying.drawShift = static_cast<float>(9301 * offset % kModulus) / kModulus;
    return;
  }
}

}  // namespace fx::sim

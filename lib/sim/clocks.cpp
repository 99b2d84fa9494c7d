#include "sim/clocks.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.h"

namespace fx::sim {
namespace {

constexpr std::int64_t kFlicksPerTick = Pacer::kFlicksPerSecond / kTicksPerSecond;
/// A frame time that was rounded down must not put a step off to the next frame.
constexpr std::int64_t kFlicksEarly = kFlicksPerTick / 1024;

/// In seconds. It bounds the steps of one call, whatever time the host passes.
constexpr double kLongestFrame = 3600;
/// Creator caps a step at two frames of its default 60 a second.
constexpr double kLongestCreatorStep = 2.0 / 60;

/// Rates count in millionths, which holds the decimals that people write exactly.
constexpr double kRateUnits = 1e6;

/// For values from 0 to 2^52.
std::int64_t roundedHalfUp(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return whole + (value - static_cast<double>(whole) >= 0.5 ? 1 : 0);
}

std::int64_t toUnits(double seconds) {
  constexpr double kThirtyYears = 1e9;
  return seconds > 0 ? roundedHalfUp(std::min(seconds, kThirtyYears) * EmissionClock::kUnitsPerSecond) : 0;
}

std::int64_t unitsOfStep(Timing timing, double seconds) {
  return timing == Timing::Fixed ? EmissionClock::kUnitsPerSecond / kTicksPerSecond : toUnits(seconds);
}

/// To a millionth, which gives the double of a decimal that people write, and is quick.
double nearestDecimal(float value) {
  return static_cast<double>(roundedHalfUp(value * kRateUnits)) / kRateUnits;
}

/// How often a burst has fired before `time`, which counts from the end of the delay.
std::int64_t firingsBefore(const Burst& burst, std::int64_t time) {
  const std::int64_t since = time - toUnits(burst.time);
  if (since <= 0) return 0;
  const std::int64_t firings = (since - 1) / std::max<std::int64_t>(1, toUnits(burst.interval)) + 1;
  return burst.cycles < 0 ? firings : std::min<std::int64_t>(firings, burst.cycles);
}

/// How much of the duration has passed at `time`.
double loopShareAt(const Emitter& emitter, std::int64_t time) {
  const std::int64_t period = toUnits(emitter.duration);
  if (period == 0 || time <= 0) return 0;
  return static_cast<double>(emitter.loops() ? time % period : std::min(time, period)) /
         static_cast<double>(period);
}

/// The same as `firingsBefore`, through all loops.
std::int64_t allFiringsBefore(const Emitter& emitter, const Burst& burst, std::int64_t time) {
  if (!emitter.loops() || time <= 0) return firingsBefore(burst, time);
  const std::int64_t period = std::max<std::int64_t>(1, toUnits(emitter.duration));
  return time / period * firingsBefore(burst, period) + firingsBefore(burst, time % period);
}

/// For a burst that has fired before `time`, when it last did.
std::int64_t lastFiringBefore(const Emitter& emitter, const Burst& burst, std::int64_t time) {
  const std::int64_t period = std::max<std::int64_t>(1, toUnits(emitter.duration));
  std::int64_t loopStart = emitter.loops() ? time / period * period : 0;
  if (firingsBefore(burst, time - loopStart) == 0) time = std::exchange(loopStart, loopStart - period);
  return loopStart + toUnits(burst.time) +
         (firingsBefore(burst, time - loopStart) - 1) * std::max<std::int64_t>(1, toUnits(burst.interval));
}

/// Adds the births of `burst`, which fires at time 0, and of the timed bursts from `from` up to but not at
/// `to`.
void addBursts(const Emitter& emitter, std::int64_t from, std::int64_t to, BirthsDue& due) {
  std::int64_t latest = from;
  const auto add = [&](const Burst& burst) {
    // More could not fit any pool, and would overflow the sum.
    const auto firings = std::min<std::int64_t>(
        allFiringsBefore(emitter, burst, to) - allFiringsBefore(emitter, burst, from), 1 << 20);
    if (firings == 0 || burst.count == 0) return;
    const std::int64_t time = lastFiringBefore(emitter, burst, to);
    due.bursts += static_cast<std::uint64_t>(firings) * countOf(burst, loopShareAt(emitter, time));
    latest = std::max(latest, time);
  };
  if (emitter.loops()) {
    add({.count = emitter.burst});
  } else if (from <= 0 && to > 0) {
    due.bursts += emitter.burst;
  }
  for (const Burst& burst : emitter.bursts) add(burst);
  if (latest > from) due.burstShare = loopShareAt(emitter, latest);
}

/// Fixed timing. The fraction of a birth that is left over is carried in integers, so no birth is ever lost
/// to rounding. A full pool does not hold the clock up: what does not fit is dropped.
void emitExactly(EmissionClock& clock, const Emitter& emitter, std::int64_t from, std::int64_t to,
                 double factor, float scale, BirthsDue& due) {
  const auto step = static_cast<double>(to - from);
  if (emitter.duration != kEndless && !emitter.loops()) {
    const std::int64_t end = toUnits(emitter.duration);
    clock.expired = to >= end;
    to = std::min(to, end);
  }
  const std::int64_t start = std::max<std::int64_t>(from, 0);
  const auto units = static_cast<std::uint64_t>(std::max<std::int64_t>(0, to - start));
  const auto capped = [](double rate) { return std::min(rate, limits::kBirthsPerSecond); };
  const double rate = capped(capped(capped(birthRateOf(emitter)) * factor) * scale);
  constexpr auto kOneBirth = static_cast<std::uint64_t>(kRateUnits) * EmissionClock::kUnitsPerSecond;
  const auto perUnit = static_cast<std::uint64_t>(roundedHalfUp(rate * kRateUnits));
  if (emitter.smoothBirths && perUnit > 0) {
    due.spacing = static_cast<double>(kOneBirth) / static_cast<double>(perUnit) / step;
    due.firstMoment = static_cast<double>(start - from) / step +
                      due.spacing * (1 - static_cast<double>(clock.owed) / static_cast<double>(kOneBirth));
  }
  clock.owed += perUnit * units;
  due.steady = std::exchange(clock.owed, clock.owed % kOneBirth) / kOneBirth;
}

float floatRateOf(const Emitter& emitter) {
  return emitter.rate ? static_cast<float>(*emitter.rate)
                      : static_cast<float>(emitter.maxParticles) / std::max(0.0F, emitter.life.mean());
}

/// Under this rule and the next, a full pool freezes the accumulator, and the step that passes the duration
/// still emits.
std::uint64_t emitByQuotient(EmissionClock& clock, float rate, float dt, std::uint32_t room, float scale) {
  std::uint32_t births = 0;
  if (room > 0 && scale > 0) {
    const float interval = 1 / rate;
    const float waited = std::max(0.0F, static_cast<float>(clock.sinceLastBirth) + dt * scale);
    const float due = waited / interval;
    births = due < static_cast<float>(room) ? static_cast<std::uint32_t>(due) : room;
    clock.sinceLastBirth = births == 0 ? waited : waited - interval * static_cast<float>(births);
  }
  clock.elapsed = static_cast<float>(clock.elapsed) + dt;
  return births;
}

template <typename Real>
std::uint64_t emitByCountdown(EmissionClock& clock, Real rate, Real dt, std::uint32_t room, float scale) {
  const Real interval = 1 / rate;
  auto waited = static_cast<Real>(clock.sinceLastBirth);
  if (room > 0) waited += dt * scale;
  std::uint32_t births = 0;
  for (; births < room && scale > 0 && waited > interval; ++births) waited -= interval;
  clock.sinceLastBirth = waited;
  clock.elapsed = static_cast<Real>(clock.elapsed) + dt;
  return births;
}

bool outlasts(double elapsed, const Emitter& emitter, Timing timing) {
  return emitter.duration != kEndless && !emitter.loops() &&
         elapsed > (traitsOf(timing).keepsDoubles ? durationOf(emitter) : emitter.duration);
}

bool hasRate(const Emitter& emitter) {
  return emitter.rateOverDistance > 0 || (emitter.rate ? *emitter.rate > 0 : emitter.maxParticles > 0);
}

}  // namespace

FrameSteps Pacer::cut(const Effect& effect, double seconds) {
  const Timing timing = effect.timing;
  if (effect.timeScale != 1) seconds *= nearestDecimal(effect.timeScale);
  if (!(seconds > 0)) return {};
  seconds = std::min(seconds, traitsOf(timing).capsStep ? kLongestCreatorStep : kLongestFrame);
  if (timing != Timing::Fixed) return {1, seconds, seconds};
  // Doubling and halving rounds to the nearest flick.
  pendingFlicks += (static_cast<std::int64_t>(seconds * (2 * kFlicksPerSecond)) + 1) / 2;
  const std::int64_t ticks = (pendingFlicks + kFlicksEarly) / kFlicksPerTick;
  if (ticks == 0) return {};
  const std::int64_t passed = std::max<std::int64_t>(1, pendingFlicks - flicksAfterStep);
  flicksAfterStep = pendingFlicks -= ticks * kFlicksPerTick;
  return {static_cast<std::uint32_t>(ticks), 1.0 / kTicksPerSecond,
          static_cast<double>(passed) / static_cast<double>(ticks * kFlicksPerSecond)};
}

float Pacer::pendingShare() const {
  return std::max(static_cast<float>(pendingFlicks) / kFlicksPerTick, 0.0F);
}

std::uint32_t countOf(const Burst& burst, double loopShare) {
  if (!burst.countCurve) return burst.count;
  // A curve's floats must not lift 3 to 4.
  constexpr double kSlack = 1 - 1e-6;
  const double count = std::ceil(burst.count * valueAt(*burst.countCurve, loopShare) * kSlack);
  return count > 0 ? static_cast<std::uint32_t>(std::min<double>(count, UINT32_MAX)) : 0;
}

std::uint64_t EmissionScale::ofBurst(double count) const {
  constexpr double kMostAtOnce = 1e18;
  const double scaled = count * factor;
  return static_cast<std::uint64_t>(std::clamp(scaled, keepsOne && scaled > 0 ? 1.0 : 0.0, kMostAtOnce));
}

BirthsDue EmissionClock::advance(const Emitter& emitter, Timing timing, double seconds, std::uint32_t room,
                                 EmissionScale emission) {
  float scale = emission.factor;
  const std::int64_t from = now - toUnits(emitter.delay);
  const std::int64_t to = from + unitsOfStep(timing, seconds);
  now += to - from;
  BirthsDue due{.bursts = std::uint64_t{std::exchange(triggers, 0)} * emitter.burst};
  if (emitter.duration > 0) due.burstShare = due.loopShare = loopShareAt(emitter, from);
  if (!stopped) addBursts(emitter, from, to, due);
  // Triggered bursts fire even after a stop, and are scaled like the rest.
  if (scale != 1) due.bursts = emission.ofBurst(static_cast<double>(due.bursts));
  if (stopped || expired || to <= 0 || !hasRate(emitter)) return due;

  due.isEmitting = true;
  constexpr double kLargestFactor = 1e9;
  const double factor = emitter.rateCurve && emitter.duration > 0
                            ? std::clamp(valueAt(*emitter.rateCurve, loopShareAt(emitter, (from + to) / 2)),
                                         0.0, kLargestFactor)
                            : 1;
  const auto dt = static_cast<float>(seconds);
  if (traitsOf(timing).births != BirthRule::Exact) scale *= static_cast<float>(factor);
  switch (traitsOf(timing).births) {
    case BirthRule::Exact:
      emitExactly(*this, emitter, from, to, factor, scale, due);
      return due;
    case BirthRule::Quotient:
      due.steady = emitByQuotient(*this, floatRateOf(emitter), dt, room, scale);
      break;
    case BirthRule::FloatCountdown:
      due.steady = emitByCountdown(*this, floatRateOf(emitter), dt, room, scale);
      break;
    case BirthRule::DoubleCountdown:
      due.steady = emitByCountdown(*this, birthRateOf(emitter, timing), seconds, room, scale);
      break;
  }
  if (emitter.smoothBirths && due.steady > 0)
    due.firstMoment = due.spacing = 1 / static_cast<double>(due.steady);
  expired = outlasts(elapsed, emitter, timing);
  return due;
}

void EmissionClock::pass(Timing timing, double seconds) {
  now += unitsOfStep(timing, seconds);
}

double EmissionClock::loopShare(const Emitter& emitter) const {
  return loopShareAt(emitter, now - toUnits(emitter.delay));
}

void EmissionClock::retime(const Emitter& emitter, Timing timing) {
  const bool past = timing == Timing::Fixed ? now - toUnits(emitter.delay) >= toUnits(emitter.duration)
                                            : outlasts(elapsed, emitter, timing);
  expired = expired && emitter.duration != kEndless && !emitter.loops() && past;
}

bool EmissionClock::finished(const Emitter& emitter, Timing timing) const {
  if (emitter.hasParent()) return true;
  if (triggers > 0 && emitter.burst > 0) return false;
  if (stopped) return true;
  if (traitsOf(timing).hasCreator3dHabits) return expired;
  // Each loop has all its bursts before it.
  const std::int64_t time = emitter.loops() ? 0 : now - toUnits(emitter.delay);
  const auto isDue = [&](const Burst& burst) {
    return burst.count > 0 && (burst.cycles < 0 || firingsBefore(burst, time) < burst.cycles);
  };
  return (expired || !hasRate(emitter)) && (emitter.burst == 0 || time > 0) &&
         std::none_of(emitter.bursts.begin(), emitter.bursts.end(), isDue);
}

}  // namespace fx::sim

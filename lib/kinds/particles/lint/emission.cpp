// The checks on how many particles there are: against the pool, and at another frame rate.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/lint.h"
#include "base/text.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/estimates.h"
#include "kinds/particles/lint/remedies.h"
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
  // Where the capacity sets the rate, every short burst needs far more of it than it uses.
  const double leastWaste = emitter.rate ? 250 : 2000;
  return peak > 0 && emitter.maxParticles > std::max(4 * peak, peak + leastWaste);
}

/// With room for all, it would be another effect than the one that its author has seen.
bool isFarTooSmall(const Emitter& emitter, double peak) {
  return peak > 4.0 * emitter.maxParticles;
}

/// The most slots that an emitter would use if its pool had no limit.
struct PeakDemand {
  double slots = 0;
  bool replayed = false;
  /// A replay has filled a pool of `slots`, and a larger one was too much work.
  bool isMore = false;
};

/// Whether `demandOf` comes near the emitter's peak. Otherwise only a replay tells.
bool isForeseeable(const Effect& effect, const Emitter& emitter) {
  const auto hasCurve = [](const Burst& burst) { return burst.countCurve.has_value(); };
  return effect.timeScale == 1 && !traitsOf(effect.timing).hasCreator3dHabits && !emitter.hasParent() &&
         !emitter.loops() && !emitter.rateCurve && emitter.rateOverDistance == 0 && !emitter.overLoop.life &&
         !hasKillingPlane(emitter) && std::ranges::none_of(emitter.bursts, hasCurve);
}

/// With the rates fixed, because an automatic one would grow with its pool.
Effect withPoolsOf(Effect effect, std::uint32_t capacity) {
  for (Emitter& emitter : effect.emitters) {
    emitter.rate = std::min(birthRateOf(emitter), limits::kBirthsPerSecond);
    emitter.maxParticles = capacity;
  }
  return effect;
}

/// Replays emitters of which none descends from another, in pools that grow until they no longer fill. Their
/// ancestors keep their own pools.
void replayDemands(LintedEffect& subject, std::vector<std::size_t> open, std::vector<PeakDemand>& peaks) {
  constexpr std::uint32_t kGrowth = 8;
  constexpr std::uint32_t kLargestFirstPool = 4096;
  const Effect& effect = subject.effect();
  measure::ReplaySettings settings = subject.wholeReplay();
  const auto framesOf = [&](std::size_t i) {
    return secondsToSettle(effect, effect.emitters[i]) / effect.timeScale * settings.fps + 2;
  };
  std::erase_if(open, [&](std::size_t i) { return !(framesOf(i) <= limits::kFrames); });
  while (!open.empty()) {
    Effect roomy = withPoolsOf(effect, 0);
    settings.frames = 0;
    for (const std::size_t i : open) {
      const std::uint32_t first = std::min(2 * effect.emitters[i].maxParticles + 16, kLargestFirstPool);
      roomy.emitters[i].maxParticles =
          peaks[i].isMore ? kGrowth * static_cast<std::uint32_t>(peaks[i].slots) : first;
      for (const Emitter* up = parentOf(effect, effect.emitters[i]); up != nullptr;
           up = parentOf(effect, *up))
        roomy.emitters[up - effect.emitters.data()].maxParticles = up->maxParticles;
      settings.frames = std::max(settings.frames, static_cast<std::uint32_t>(framesOf(i)));
    }
    const auto watch = [&](std::uint32_t, const sim::Player& player) {
      bool hasRoom = false;
      for (const std::size_t i : open) {
        const std::uint32_t slots = player.counters(i).peakSlots;
        const bool isFull = slots == roomy.emitters[i].maxParticles;
        peaks[i] = {static_cast<double>(slots), !isFull, isFull};
        hasRoom = hasRoom || !isFull;
      }
      return hasRoom;
    };
    if (capacityOf(roomy) > limits::kParticles || !subject.tryOut(roomy, settings, watch)) return;
    std::erase_if(open, [&](std::size_t i) { return !peaks[i].isMore; });
  }
}

/// One generation at a time. Creator sizes the buffers of its trails itself.
void replayUnforeseeable(LintedEffect& subject, std::vector<PeakDemand>& peaks) {
  const Effect& effect = subject.effect();
  std::map<std::size_t, std::vector<std::size_t>> generations;
  for (std::size_t i = 0; i < peaks.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    if (isForeseeable(effect, emitter) || isOnlyDrawn(effect, emitter)) continue;
    std::size_t ancestors = 0;
    for (const Emitter* up = parentOf(effect, emitter); up != nullptr; up = parentOf(effect, *up))
      ++ancestors;
    generations[ancestors].push_back(i);
  }
  for (const auto& [ancestors, emitters] : generations) replayDemands(subject, emitters, peaks);
}

/// Of one emitter, played until its pool has filled and its bursts have overlapped, however long that takes.
/// Empty if that is too much work.
std::optional<double> replayedDemand(LintedEffect& subject, std::size_t index) {
  Effect roomy = withPoolsOf(subject.effect(), 0);
  Emitter& emitter = roomy.emitters[index];
  measure::ReplaySettings settings = subject.wholeReplay();
  const double life = std::max(0.0F, emitter.life.max());
  const double most = demandOf(emitter, life, stepSecondsOf(roomy, settings.fps)) + 2;
  const double frames = secondsToSettle(roomy, emitter) * settings.fps + 2;
  if (most > limits::kParticles || frames > limits::kFrames) return std::nullopt;
  emitter.maxParticles = static_cast<std::uint32_t>(most);
  settings.frames = static_cast<std::uint32_t>(frames);
  double peak = 0;
  const bool played = subject.tryOut(roomy, settings, [&](std::uint32_t, const sim::Player& player) {
    peak = player.counters(index).peakSlots;
    return true;
  });
  return played ? std::optional(peak) : std::nullopt;
}

/// Estimated, and where that leaves doubt and a replay is cheap, replayed. 0 for what is not foreseeable.
std::vector<PeakDemand> peakDemands(LintedEffect& subject) {
  measure::ReplaySettings settings = subject.wholeReplay();
  const double step = stepSecondsOf(subject.effect(), settings.fps);
  const double played = static_cast<double>(settings.frames) / settings.fps;
  std::vector<PeakDemand> peaks;
  std::vector<std::pair<std::size_t, double>> toReplay;
  double replayed = 0;
  double seconds = 0;
  for (const Emitter& emitter : subject.effect().emitters) {
    if (!isForeseeable(subject.effect(), emitter)) {
      peaks.emplace_back();
      continue;
    }
    const double most = demandOf(emitter, emitter.life.max(), step);
    const double emission = emissionSecondsOf(emitter);
    peaks.push_back({demandOf(emitter, emitter.life.mean(), step)});
    if (!isTooSmall(emitter, most) && !isTooLarge(emitter, peaks.back().slots / 2)) continue;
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

  // Emitters that need no replay keep one slot.
  Effect roomy = withPoolsOf(subject.effect(), 1);
  for (const auto& [index, most] : toReplay)
    roomy.emitters[index].maxParticles = static_cast<std::uint32_t>(most) + 2;
  settings.frames = static_cast<std::uint32_t>(std::min<double>(settings.frames, seconds * settings.fps + 2));
  subject.play(roomy, settings, [&](std::uint32_t, const sim::Player& player) {
    for (const auto& [index, most] : toReplay)
      peaks[index] = {static_cast<double>(player.counters(index).peakSlots), true};
    return true;
  });
  return peaks;
}

void reportPool(LintedEffect& subject, const Rule& rule, std::size_t index, const PeakDemand& peak,
                std::string message) {
  const Emitter& emitter = subject.effect().emitters[index];
  const EmitterField place{index, ParameterId::MaxParticles};
  Finding& finding = subject.report(rule, place, std::move(message));
  if (!emitter.rate) {
    finding.help = "maxParticles also sets the rate here, so lower it only together with a longer duration";
    return;
  }
  // An engine's births wait for room, and its editor has shown the author the result.
  if (subject.effect().timing != Timing::Fixed) finding.severity = Severity::Note;
  if (peak.slots * 1.3 > limits::kParticles) {
    finding.help = "lower the rate or the life";
    return;
  }
  if (!peak.replayed) {
    finding.help = peak.isMore ? "emit fewer particles, or allow far more"
                               : "allow somewhat more than that number, which is only an estimate";
    return;
  }
  const std::uint32_t capacity =
      measure::suggestedCapacity(emitter, {.peakSlots = static_cast<std::uint32_t>(peak.slots)});
  finding.help =
      isFarTooSmall(emitter, peak.slots)
          ? fmt::format("lower the rate or the bursts to fit; only if so many particles are meant, write {}",
                        capacity)
          : fmt::format("write {}, which leaves some room to spare", capacity);
  if (const Value* value = subject.valueAt(place)) finding.fix = Fix{value->span, std::to_string(capacity)};
  finding.remedy = {poolEdit(subject, index, capacity)};
}

std::string_view harmOfFullPool(const Emitter& emitter) {
  if (emitter.look.facing == Facing::Trail) return "the trail tears";
  return emitter.hasParent() ? "some of its parent's particles get none" : "the stream has gaps";
}

/// An emission or a life of more slow frames than this is not changed much by one frame more or less.
constexpr double kFewFrames = 3;

/// What an emitter shows in its first frames.
struct Opening {
  std::uint64_t born = 0;
  std::uint64_t peak = 0;
  double step = 0;
};

/// Empty if the replay fails. Its length is bounded, because no emitter waits. `seconds` are the effect's.
std::vector<Opening> openingsAt(LintedEffect& subject, Effect fromStart, std::uint32_t fps, double seconds) {
  measure::ReplaySettings settings = subject.wholeReplay();
  settings.fps = fps;
  settings.frames = static_cast<std::uint32_t>(std::ceil(seconds / fromStart.timeScale * fps));
  for (Emitter& emitter : fromStart.emitters) emitter.prewarm = emitter.delay = 0;
  std::vector<Opening> openings(fromStart.emitters.size());
  const bool played = subject.play(fromStart, settings, [&](std::uint32_t, const sim::Player& player) {
    for (std::size_t i = 0; i < openings.size(); ++i) {
      openings[i] = {player.counters(i).born,
                     std::max<std::uint64_t>(openings[i].peak, player.frame()[i].count),
                     stepSecondsOf(fromStart, fps)};
    }
    return true;
  });
  return played ? openings : std::vector<Opening>();
}

bool isBrief(const Emitter& emitter, double brief) {
  // A negative duration is either endless or a slip that `duration-odd` reports.
  if (emitter.duration < 0) return emitter.life.mean() > 0 && longestLifeOf(emitter) < brief;
  // A life of 0 with a spread fills the pool at once at any frame rate.
  return std::isfinite(birthRateOf(emitter)) &&
         std::min(emissionSecondsOf(emitter), longestLifeOf(emitter)) < brief;
}

bool countsDiffer(std::uint64_t a, std::uint64_t b, bool withinFrame) {
  const auto [fewer, more] = std::minmax(a, b);
  const double ratio = static_cast<double>(more) / static_cast<double>(std::max<std::uint64_t>(1, fewer));
  if (fewer == 0) return more > 0;
  // Over several frames, one particle more or less can be mere rounding.
  return withinFrame ? ratio > 1.25 : ratio > 1.5 && more - fewer > 1;
}

/// What is so short that the emitter shows otherwise at half the frame rate, if anything.
ParameterId tooShortIn(const Emitter& emitter, const Opening& usual, const Opening& slow, double brief) {
  if (!isBrief(emitter, brief) || usual.peak + slow.peak == 0) return ParameterId::None;
  if (longestLifeOf(emitter) < brief && slow.peak < usual.peak && countsDiffer(usual.peak, slow.peak, false))
    return ParameterId::Life;
  const bool byDuration = emitter.duration >= 0 && emissionSecondsOf(emitter) < brief &&
                          countsDiffer(usual.born, slow.born, emitter.duration < usual.step);
  return byDuration ? ParameterId::Duration : ParameterId::None;
}

/// Lengthens what is too short. If a replay shows that the other of life and emission is then to blame, it
/// names both: with both that long the emitter is not brief at all.
std::string adviceOnBrevity(LintedEffect& subject, std::size_t index, ParameterId tooShort, std::uint32_t fps,
                            double brief) {
  // In hundredths, and still long enough when it is read as a float.
  double hundredths = std::floor(brief * 100);
  while (static_cast<float>(hundredths / 100) < brief) ++hundredths;
  const double seconds = hundredths / 100;
  Effect advised = subject.effect();
  Emitter& emitter = advised.emitters[index];
  if (tooShort == ParameterId::Life) emitter.life = Random::constant(static_cast<float>(seconds));
  if (tooShort == ParameterId::Duration) emitter.duration = static_cast<float>(seconds);
  const std::vector<Opening> usual = openingsAt(subject, advised, fps, 2 * brief);
  const std::vector<Opening> slow = openingsAt(subject, advised, std::max(1U, fps / 2), 2 * brief);
  if (slow.empty() || tooShortIn(emitter, usual[index], slow[index], brief) != ParameterId::None)
    return fmt::format("make both the life and the emission {} s or more", seconds);
  return tooShort == ParameterId::Life ? fmt::format("let particles live for {} s or more", seconds)
                                       : fmt::format("emit for {} s or more, at a lower rate", seconds);
}

}  // namespace

void checkPools(LintedEffect& subject) {
  const Effect& effect = subject.effect();
  std::vector<PeakDemand> peaks = peakDemands(subject);
  replayUnforeseeable(subject, peaks);
  for (std::size_t i = 0; i < peaks.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    const double estimate = std::floor(peaks[i].slots);
    // Advice names a number only from a replay, which may also clear the emitter.
    if (!peaks[i].replayed && emitter.rate && isForeseeable(effect, emitter) &&
        (isTooSmall(emitter, estimate) || isTooLarge(emitter, estimate))) {
      if (const std::optional<double> slots = replayedDemand(subject, i)) peaks[i] = {*slots, true};
    }
    const double peak = std::floor(peaks[i].slots);
    const std::string name = subject.nameOf({i, ParameterId::MaxParticles});
    // No replay knows how fast the game will move the emitter.
    const bool isWholePeak = !peaks[i].isMore && !followsMovement(effect, emitter);
    if (isTooSmall(emitter, peak)) {
      // In an engine's editor, a rate far past the pool is how one makes a puff or a fixed number of
      // particles.
      if (effect.timing != Timing::Fixed && isFarTooSmall(emitter, peak)) continue;
      reportPool(
          subject, rules::kPoolTooSmall, i, peaks[i],
          fmt::format("{} is {}, but the emitter asks for {} at once, so {}", name, emitter.maxParticles,
                      peaks[i].isMore ? "at least " + roughNumber(peak, 7) : aboutNumber(peak),
                      harmOfFullPool(emitter)));
    } else if (isWholePeak && isTooLarge(emitter, peak)) {
      reportPool(subject, rules::kPoolTooLarge, i, peaks[i],
                 fmt::format("{} is {}, but the emitter uses only {} at once, so the rest wastes memory",
                             name, emitter.maxParticles, aboutNumber(peak)));
    }
  }
}

// An engine takes one step a frame, so what lasts only a few frames is replayed at half the rate and
// compared.
void checkFrameRate(LintedEffect& subject) {
  const double timeScale = subject.effect().timeScale;
  if (subject.effect().timing == Timing::Fixed || timeScale == 0 || subject.writesZeroLife()) return;
  const std::vector<Emitter>& emitters = subject.effect().emitters;
  const std::uint32_t fps = subject.wholeReplay().fps;
  const std::uint32_t slowFps = std::max(1U, fps / 2);
  const double brief = kFewFrames / slowFps * timeScale;
  const auto isCandidate = [&](const Emitter& emitter) { return isBrief(emitter, brief); };
  if (std::none_of(emitters.begin(), emitters.end(), isCandidate)) return;

  const std::vector<Opening> usual = openingsAt(subject, subject.effect(), fps, 2 * brief);
  const std::vector<Opening> slow = openingsAt(subject, subject.effect(), slowFps, 2 * brief);
  for (std::size_t i = 0; i < slow.size(); ++i) {
    const ParameterId tooShort = tooShortIn(emitters[i], usual[i], slow[i], brief);
    if (tooShort == ParameterId::None || isOnlyDrawn(subject.effect(), emitters[i])) continue;
    // That nothing shows at the usual rate is for `never-visible` to say.
    if (usual[i].born == 0 && !emitters[i].loops()) continue;
    std::string help = adviceOnBrevity(subject, i, tooShort, fps, brief);
    if (tooShort == ParameterId::Life) {
      subject.report(rules::kFrameRateDependent, {i, ParameterId::Life},
                     fmt::format("the life is so short that players see {} at {} fps, but {} at {} fps",
                                 counted(usual[i].peak, "particle"), fps, slow[i].peak, slowFps),
                     std::move(help));
    } else {
      subject.report(rules::kFrameRateDependent, {i, ParameterId::Duration},
                     fmt::format("the emission is so short that it gives {} at {} fps, but {} at {} fps",
                                 counted(usual[i].born, "particle"), fps, slow[i].born, slowFps),
                     std::move(help));
    }
  }
}

}  // namespace fx::particles

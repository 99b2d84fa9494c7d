#include "kinds/scene/difference.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/utf8.h"
#include "scene/geometry.h"

namespace fx::scene {
namespace {

using gate::Cause;
using gate::Comparison;

/// The first place where the lists differ, or at which one ends.
template <typename T>
std::size_t firstMismatch(const std::vector<T>& a, const std::vector<T>& b) {
  return static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
}

void markChanged(Comparison& result, std::string part, std::optional<std::uint32_t> frame,
                 double visibility) {
  result.verdict = gate::Verdict::Changed;
  result.moved.push_back(std::move(part));
  if (frame) result.firstFrame = std::min(result.firstFrame.value_or(*frame), *frame);
  result.visibility = std::max(result.visibility, visibility);
}

/// The first cause that is found stands.
void blame(Comparison& result, Cause cause) {
  if (result.cause == Cause::Unknown) result.cause = cause;
}

void blame(Comparison& result, Cause cause, std::string note) {
  blame(result, cause);
  result.notes.push_back(std::move(note));
}

template <typename T>
void compareSetting(Comparison& result, Cause cause, std::string name, const T& before, const T& after) {
  if (before == after) return;
  blame(result, cause);
  result.parameters.push_back({"", std::move(name), fmt::format("{}", before), fmt::format("{}", after)});
}

/// Tells the first event that differs, and returns its tick. Past the listed events it knows only the second.
Tick explainEvents(const LogicRecord& before, const LogicRecord& after, Comparison& result) {
  const std::size_t at = firstMismatch(before.events, after.events);
  const auto knows = [&](const LogicRecord& side) {
    return at < side.events.size() || at == side.eventCount;
  };
  const auto tickOf = [&](const LogicRecord& side) {
    return at < side.events.size() ? side.events[at].tick : kNever;
  };
  const auto inWords = [&](const LogicRecord& side) {
    return at < side.events.size() ? fmt::format("\"{}\" at tick {}", side.events[at].text, tickOf(side))
                                   : "no more events";
  };
  const Tick tick = std::min(tickOf(before), tickOf(after));
  if (knows(before) && knows(after) && tick != kNever) {
    result.notes.push_back(fmt::format("first event that differs (number {}): {} -> {}", at + 1,
                                       inWords(before), inWords(after)));
    return tick;
  }
  const auto second = static_cast<Tick>(firstMismatch(before.seconds, after.seconds));
  result.notes.push_back(
      fmt::format("{} {} events agree; the state of the logic first differs between {} s and {} s",
                  knows(before) && knows(after) ? "all" : "the first", at, second, second + 1));
  return second * kTicksPerSecond;
}

/// Any change of logic has the visibility 1, since it changes what happens in the game.
void compareLogic(const LogicRecord& before, const LogicRecord& after, std::uint32_t fps,
                  Comparison& result) {
  if (before.hash == after.hash && before.ticks == after.ticks) return;
  markChanged(result, "logic", framesFor(explainEvents(before, after, result) + 1, fps), 1);
}

/// The largest change in a frame's particles, where 40% of the peak is 1.
double countDeviation(const std::vector<RecordedFrame>& before, const std::vector<RecordedFrame>& after) {
  std::uint32_t peak = 1;
  std::uint32_t largest = 0;
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    const auto [fewer, more] = std::minmax(before[i].counts[1], after[i].counts[1]);
    peak = std::max(peak, more);
    largest = std::max(largest, more - fewer);
  }
  return largest / (0.4 * peak);
}

std::string frameInWords(const RecordedFrame& before, const RecordedFrame& after) {
  std::string words;
  for (std::size_t i = 0; i < kFrameCounts.size(); ++i) {
    if (before.counts[i] == after.counts[i]) continue;
    words += fmt::format("{}{} {} -> {}", words.empty() ? "" : ", ", kFrameCounts[i], before.counts[i],
                         after.counts[i]);
  }
  return words.empty()
             ? "the same counts, but other values in particles, lights, sounds, camera or screen effects"
             : words;
}

void compareFrames(const PresentationRecord& before, const PresentationRecord& after, bool sameRate,
                   Comparison& result) {
  if (before.hash == after.hash && before.frames == after.frames) return;
  if (!sameRate) {
    markChanged(result, "presentation", std::nullopt, 0);
    result.notes.emplace_back("presentation follows the frame rate; --logic-only compares the logic alone");
    return;
  }
  const std::size_t at = firstMismatch(before.frames, after.frames);
  const auto frame = static_cast<std::uint32_t>(at + 1);
  markChanged(result, "presentation", frame, countDeviation(before.frames, after.frames));
  if (at >= std::min(before.frames.size(), after.frames.size())) return;
  result.notes.push_back(fmt::format("presentation first differs at frame {}: {}", frame,
                                     frameInWords(before.frames[at], after.frames[at])));
}

/// What no frame's hash sees.
void compareEffectLooks(const PresentationRecord& before, const PresentationRecord& after,
                        Comparison& result) {
  bool differs = false;
  for (const auto& [path, effect] : after.effects) {
    const auto earlier = before.effects.find(path);
    if (earlier == before.effects.end() || earlier->second.look == effect.look) continue;
    differs = true;
    result.notes.push_back(fmt::format("{} has another texture or blend", inQuotes(path, 200)));
  }
  if (!differs && before.staging != after.staging && before.hash == after.hash) {
    // An effect was swapped for one that moves alike.
    const auto sameLook = [&](const auto& entry) {
      return std::any_of(before.effects.begin(), before.effects.end(),
                         [&](const auto& earlier) { return earlier.second.look == entry.second.look; });
    };
    differs = !std::all_of(after.effects.begin(), after.effects.end(), sameLook);
  }
  if (differs) markChanged(result, "look", std::nullopt, measure::kNegligibleDeviation);
}

void explainPresentation(const Record& before, const PresentationRecord& was, const Record& after,
                         const PresentationRecord& now, Comparison& result) {
  compareSetting(result, Cause::Settings, "profile", was.profile, now.profile);
  compareSetting(result, Cause::Settings, "fps", before.settings.fps, after.settings.fps);
  compareSetting(result, Cause::Settings, "scale", before.settings.scale, after.settings.scale);
  compareSetting(result, Cause::Settings, "target", kTargetNames.of(before.settings.target),
                 kTargetNames.of(after.settings.target));
  if (was.profile == now.profile && was.limits != now.limits) {
    blame(result, Cause::Settings, "the profile's limits or cost model differ");
  }
  if (was.frameTimes != now.frameTimes) blame(result, Cause::Settings, "the recorded frame times differ");
  if (was.staging != now.staging)
    blame(result, Cause::File, "the scene's camera, places, priorities or effects differ");
  for (const auto& [path, effect] : now.effects) {
    const auto earlier = was.effects.find(path);
    if (earlier == was.effects.end() || earlier->second.parameters == effect.parameters) continue;
    blame(result, Cause::File, fmt::format("the parameters of {} differ", inQuotes(path, 200)));
  }
}

}  // namespace

/// First what differs, from the hashes alone, and only then why. Causes are tried from the logic's inputs to
/// presentation's. If no input differs, what is left is a texture or the simulator itself.
Comparison compareRecords(const Record& before, const Record& after) {
  Comparison result;
  compareLogic(before.logic, after.logic, after.settings.fps, result);
  const bool sameLogic = result.moved.empty();
  if (before.presentation && after.presentation) {
    compareFrames(*before.presentation, *after.presentation, before.settings.fps == after.settings.fps,
                  result);
    compareEffectLooks(*before.presentation, *after.presentation, result);
  }
  if (result.moved.empty()) return result;
  if (sameLogic) result.notes.insert(result.notes.begin(), "the logic is the same");

  if (before.logic.fingerprint != after.logic.fingerprint) {
    blame(result, Cause::File, "the scene's grid, materials, rules, actors or timeline differ");
  }
  const bool ownSeeds = !before.settings.seed && !after.settings.seed;
  const bool ownLengths = !before.settings.frames && !after.settings.frames;
  compareSetting(result, ownSeeds ? Cause::File : Cause::Seed, "seed", before.logic.seed, after.logic.seed);
  compareSetting(result, ownLengths ? Cause::File : Cause::Settings, "ticks", before.logic.ticks,
                 after.logic.ticks);
  // Nothing that presentation reads can explain other logic.
  if (!sameLogic) blame(result, Cause::Simulator);
  if (before.presentation && after.presentation) {
    explainPresentation(before, *before.presentation, after, *after.presentation, result);
  }
  blame(result, result.moved.front() == "look" ? Cause::Texture : Cause::Simulator);
  return result;
}

}  // namespace fx::scene

#include "kinds/scene/difference.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/utf8.h"
#include "kinds/particles/drawing_change.h"
#include "scene/fingerprint.h"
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
  // Where the edits are known, they say it better.
  (cause == Cause::File && !result.parameters.empty() ? result.figures : result.notes)
      .push_back(std::move(note));
}

template <typename T>
void compareSetting(Comparison& result, Cause cause, std::string name, const T& before, const T& after) {
  if (before == after) return;
  blame(result, cause);
  const auto isNamed = [&](const gate::ParameterChange& change) { return change.name == name; };
  if (std::any_of(result.parameters.begin(), result.parameters.end(), isNamed)) return;
  result.parameters.push_back({"", std::move(name), fmt::format("{}", before), fmt::format("{}", after)});
}

Tick tickOfEvent(const LogicRecord& side, std::size_t at) {
  return at < side.events.size() ? side.events[at].tick : kNever;
}

std::string eventInWords(const LogicRecord& side, std::size_t at) {
  return at < side.events.size()
             ? fmt::format("\"{}\" at tick {}", side.events[at].text, side.events[at].tick)
             : "no more events";
}

/// Tells the first event that differs, and returns its tick. Past the listed events it knows only the second.
Tick explainEvents(const LogicRecord& before, const LogicRecord& after, Comparison& result) {
  const std::size_t at = firstMismatch(before.events, after.events);
  const auto knows = [&](const LogicRecord& side) {
    return at < side.events.size() || at == side.eventCount;
  };
  const Tick tick = std::min(tickOfEvent(before, at), tickOfEvent(after, at));
  if (knows(before) && knows(after) && tick != kNever) {
    result.figures.push_back(fmt::format("first event that differs (number {}): {} -> {}", at + 1,
                                         eventInWords(before, at), eventInWords(after, at)));
    return tick;
  }
  const auto second = static_cast<Tick>(firstMismatch(before.seconds, after.seconds));
  const bool all = knows(before) && knows(after);
  const std::string agreed =
      all || at > 0 ? fmt::format("{} {} events agree; ", all ? "all" : "the first", at) : "";
  result.figures.push_back(fmt::format("{}the state of the logic first differs between {} s and {} s", agreed,
                                       second, second + 1));
  return second * kTicksPerSecond;
}

/// Any change of logic has the visibility 1, since it changes what happens in the game.
void compareLogic(Record& before, Record& after, Comparison& result) {
  if (before.logic.hash == after.logic.hash && before.logic.ticks == after.logic.ticks) return;
  replayEvents(before);
  replayEvents(after);
  const Tick tick = explainEvents(before.logic, after.logic, result);
  markChanged(result, "logic", framesFor(tick + 1, after.settings.fps), 1);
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
  result.figures.push_back(fmt::format("presentation first differs at frame {}: {}", frame,
                                       frameInWords(before.frames[at], after.frames[at])));
}

/// By the fingerprints that both have. Baselines of two formats share none.
bool parametersDiffer(const RecordedEffect& one, const RecordedEffect& other) {
  if (one.prints && other.prints) return one.prints->parameters != other.prints->parameters;
  return one.format1 && other.format1 && one.format1->parameters != other.format1->parameters;
}

bool looksDiffer(const RecordedEffect& one, const RecordedEffect& other) {
  if (one.prints && other.prints) return one.prints->look != other.prints->look;
  return one.format1 && other.format1 && one.format1->look != other.format1->look &&
         one.format1->look != other.format1LookOnRunsTarget &&
         other.format1->look != one.format1LookOnRunsTarget;
}

/// Calls `visit(path, before, after)` for each effect that both sides name.
template <typename Visit>
void forSharedEffects(const PresentationRecord& before, const PresentationRecord& after, const Visit& visit) {
  for (const auto& [path, effect] : after.effects) {
    if (const auto earlier = before.effects.find(path); earlier != before.effects.end())
      visit(path, earlier->second, effect);
  }
}

/// What no frame's hash sees.
void compareEffectLooks(const PresentationRecord& before, const PresentationRecord& after,
                        const WeighLook& weigh, Comparison& result) {
  std::optional<gate::DrawingChange> largest;
  forSharedEffects(before, after, [&](const std::string& path, const auto& was, const auto& now) {
    if (!looksDiffer(was, now)) return;
    result.notes.push_back(fmt::format("{} has another texture or blend", inQuotes(path, 200)));
    if (largest && largest->deviation >= 1) return;
    gate::DrawingChange change = weigh ? weigh(path) : particles::undrawnChange();
    if (!largest || change.deviation > largest->deviation) largest = std::move(change);
  });
  if (!largest && before.staging != after.staging && before.hash == after.hash) {
    // An effect was swapped for one that moves alike.
    const auto sameLook = [&](const auto& entry) {
      return std::any_of(before.effects.begin(), before.effects.end(),
                         [&](const auto& earlier) { return !looksDiffer(earlier.second, entry.second); });
    };
    if (!std::all_of(after.effects.begin(), after.effects.end(), sameLook))
      largest = particles::undrawnChange();
  }
  if (!largest) return;
  if (largest->deviation >= result.visibility) result.drawing = largest;
  markChanged(result, "look", std::nullopt, largest->deviation);
}

void listEffectEdits(const std::string& path, const RecordedEffect& was, const RecordedEffect& now,
                     Comparison& result) {
  for (gate::ParameterChange& change : particles::changesBetweenWords(was.words, now.words)) {
    // Its words are of all pixels, also those that the target never draws.
    if (change.name == "texture" && !looksDiffer(was, now)) continue;
    change.emitter = gate::Asset::withPart(path, change.emitter);
    result.parameters.push_back(std::move(change));
  }
}

/// Lists the edits of effects that can show nowhere, and takes them out of the comparison.
void excuseHarmlessEdits(const PresentationRecord& before, PresentationRecord& after, std::uint32_t fps,
                         Comparison& result) {
  for (auto& [path, now] : after.effects) {
    const auto was = before.effects.find(path);
    if (was == before.effects.end() || !parametersDiffer(was->second, now) ||
        !comeToSame(was->second, now, fps))
      continue;
    listEffectEdits(path, was->second, now, result);
    now = was->second;
  }
}

/// Also a seed or a duration that the run's options hid.
bool hasOtherLogic(const Record& before, const Record& after) {
  if (before.logic.fingerprint != after.logic.fingerprint) return true;
  if (!before.parameters || !after.parameters) return false;
  const Scene& was = before.parameters->scene;
  const Scene& now = after.parameters->scene;
  return was.seed != now.seed || was.duration != now.duration;
}

/// Effects count by what they are, so one that was moved or converted changes nothing.
std::uint64_t stagingInFull(const Scene& scene, const PresentationRecord& shown) {
  std::vector<std::uint64_t> effects;
  for (const NamedFile& file : scene.effects) {
    const auto found = shown.effects.find(file.path);
    const EffectPrints prints =
        found != shown.effects.end() ? found->second.prints.value_or(EffectPrints()) : EffectPrints();
    effects.push_back(HashKey().with(prints.parameters, prints.look).value());
  }
  return presentationFingerprint(scene, effects);
}

void explainEffect(const std::string& path, const RecordedEffect& was, const RecordedEffect& now,
                   Comparison& result) {
  const bool edited = parametersDiffer(was, now);
  if (edited) blame(result, Cause::File, fmt::format("the parameters of {} differ", inQuotes(path, 200)));
  if (edited || looksDiffer(was, now)) listEffectEdits(path, was, now, result);
}

void explainPresentation(const Record& before, const PresentationRecord& was, const Record& after,
                         const PresentationRecord& now, Comparison& result) {
  compareSetting(result, Cause::Settings, "profile", was.profile, now.profile);
  compareSetting(result, Cause::Settings, "fps", before.settings.fps, after.settings.fps);
  compareSetting(result, Cause::Settings, "scale", before.settings.scale, after.settings.scale);
  compareSetting(result, Cause::Settings, "target", kTargetNames.of(before.settings.target),
                 kTargetNames.of(after.settings.target));
  compareSetting(result, Cause::Settings, "y-axis", kYAxisNames.of(before.settings.yAxis),
                 kYAxisNames.of(after.settings.yAxis));
  if (was.profile == now.profile && was.limits != now.limits) {
    blame(result, Cause::Settings, "the profile's limits or cost model differ");
  }
  if (was.frameTimes != now.frameTimes ||
      (before.parameters && after.parameters && was.recordings != now.recordings))
    blame(result, Cause::Settings, "the recorded frame times differ");
  if (was.staging != now.staging)
    blame(result, Cause::File, "the scene's camera, places, priorities or effects differ");
  forSharedEffects(was, now, [&](const std::string& path, const auto& one, const auto& other) {
    explainEffect(path, one, other, result);
  });
}

/// Names the first event after the run in which the logic differs. Empty if none is found.
std::string laterEventInWords(const Record& before, const Record& after) {
  if (!before.parameters || !after.parameters) return {};
  const LogicRecord was = logicPlayedOn(before);
  const LogicRecord now = logicPlayedOn(after);
  const std::size_t at = firstMismatch(was.events, now.events);
  const Tick tick = std::min(tickOfEvent(was, at), tickOfEvent(now, at));
  if (tick >= std::min(was.ticks, now.ticks)) return {};
  return fmt::format("the run ends before the edit shows, which is at frame {}: {} -> {}",
                     framesFor(tick + 1, after.settings.fps), eventInWords(was, at), eventInWords(now, at));
}

/// For an edit that the run did not show.
void markUnseen(const Record& before, const Record& after, bool edited, Comparison& result) {
  const bool logic = hasOtherLogic(before, after);
  // Against a baseline of the logic alone, nothing can show that another edit is harmless.
  const bool staging = before.presentation && after.presentation
                           ? isRestaged(before, after)
                           : edited && (before.presentation || after.presentation);
  if (!logic && !staging) return;
  markChanged(result, logic ? "logic" : "presentation", std::nullopt, measure::kNegligibleDeviation);
  const std::string later = logic ? laterEventInWords(before, after) : "";
  result.notes.push_back(!later.empty() ? later
                                        : "the frames that were compared are the same, but the edit may show "
                                          "later, on another device or with "
                                          "another seed");
}

}  // namespace

bool isRestaged(const Record& before, const Record& after) {
  if (!before.presentation || !after.presentation) return false;
  const PresentationRecord& was = *before.presentation;
  const PresentationRecord& now = *after.presentation;
  if (before.parameters && after.parameters) {
    return was.recordings != now.recordings ||
           stagingInFull(before.parameters->scene, was) != stagingInFull(after.parameters->scene, now);
  }
  bool differs = was.staging != now.staging;
  forSharedEffects(was, now, [&](const std::string& /*path*/, const auto& one, const auto& other) {
    differs = differs || parametersDiffer(one, other) || looksDiffer(one, other);
  });
  return differs;
}

/// First what differs, and only then why. Causes are tried from the logic's inputs to presentation's. If no
/// input differs, what is left is a texture or the simulator itself.
Comparison compareRecords(Record before, Record after, const WeighLook& weigh) {
  Comparison result;
  if (before.parameters && after.parameters) {
    for (KeyEdit& edit : keyEditsBetween(before.parameters->document, after.parameters->document))
      result.parameters.push_back(std::move(edit.change));
  }
  const bool edited = !result.parameters.empty();
  compareLogic(before, after, result);
  const bool sameEvents = result.moved.empty();
  if (before.presentation && after.presentation) {
    compareFrames(*before.presentation, *after.presentation, before.settings.fps == after.settings.fps,
                  result);
    compareEffectLooks(*before.presentation, *after.presentation, weigh, result);
    if (before.presentation->hash == after.presentation->hash)
      excuseHarmlessEdits(*before.presentation, *after.presentation, after.settings.fps, result);
  }
  if (result.moved.empty()) markUnseen(before, after, edited, result);
  if (result.moved.empty()) {
    if (!result.parameters.empty()) result.cause = Cause::File;
    return result;
  }
  if (sameEvents && !hasOtherLogic(before, after))
    result.notes.insert(result.notes.begin(), "the logic is the same");

  if (before.logic.fingerprint != after.logic.fingerprint) {
    blame(result, Cause::File, "the scene's grid, materials, rules, actors or timeline differ");
  }
  const bool ownSeeds = !before.settings.seed && !after.settings.seed;
  const bool ownLengths = !before.settings.frames && !after.settings.frames;
  compareSetting(result, ownSeeds ? Cause::File : Cause::Seed, "seed", before.logic.seed, after.logic.seed);
  compareSetting(result, ownLengths ? Cause::File : Cause::Settings, "ticks", before.logic.ticks,
                 after.logic.ticks);
  // Nothing that presentation reads can explain other logic.
  if (!sameEvents) blame(result, Cause::Simulator);
  if (edited) blame(result, Cause::File);
  if (before.presentation && after.presentation) {
    explainPresentation(before, *before.presentation, after, *after.presentation, result);
  }
  blame(result, result.moved.front() == "look" ? Cause::Texture : Cause::Simulator);
  return result;
}

}  // namespace fx::scene

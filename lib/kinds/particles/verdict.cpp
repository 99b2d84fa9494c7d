#include "kinds/particles/verdict.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "kinds/particles/alignment.h"
#include "kinds/particles/drawing_change.h"
#include "kinds/particles/edit_reach.h"
#include "kinds/particles/inputs_diff.h"
#include "kinds/particles/shipped_seed.h"
#include "measure/particle_diff.h"
#include "measure/play.h"

namespace fx::particles {
namespace {

/// Whether a comparison gains by replaying a baseline. Against the very same inputs its hash says it all,
/// which keeps the check of an unchanged library at one replay an effect. Under other settings it is held to
/// what it recorded.
bool wantsReplay(const ComparedSide& stored, const ComparedSide& other) {
  if (stored.source || stored.isDump()) return false;
  const measure::ReplaySettings& mine = stored.settings();
  const measure::ReplaySettings& theirs = other.settings();
  if (mine.fps != theirs.fps || mine.scale != theirs.scale || mine.simulation != theirs.simulation)
    return false;
  if (other.isDump()) return other.source != nullptr;
  const EffectIdentity& a = *stored.known.inputs.identity;
  const EffectIdentity& b = *other.known.inputs.identity;
  return a.effect != b.effect || a.seed != b.seed || a.generator != b.generator ||
         (!other.source && mine.frames != theirs.frames);
}

/// A side cut down to what both can show: the moments and the columns that they share.
struct AlignedSide {
  AlignedSide(ComparedSide& side, const Alignment& alignment, std::size_t index) : compared(side) {
    if (side.source)
      view = std::make_unique<measure::ReducedSource>(*side.source, alignment.hidden, alignment.steps[index]);
  }

  const measure::Trace& trace() const { return view ? played : compared.known.trace; }
  std::uint64_t hash() const { return view ? measure::hashOf(played) : compared.known.hash; }
  /// Null for a dump, and for a baseline that does not hold all of its effect.
  const Effect* model() const {
    return compared.isDump() ? nullptr : compared.known.inputs.identity->model.get();
  }
  EffectReplay replay() const { return {*model(), compared.settings()}; }
  std::uint32_t runs() const { return view ? view->runs() : compared.known.statistics.runs; }

  ComparedSide& compared;
  /// Null for a baseline that is not replayed.
  std::unique_ptr<measure::ReducedSource> view;
  measure::Trace played;
};

class VerdictFinder {
 public:
  VerdictFinder(ComparedSide& before, ComparedSide& after, const gate::CompareOptions& options)
      : options_(options),
        alignment_(align(before, after)),
        inputs_(diffInputs(before.known.inputs, after.known.inputs)),
        before_(before, alignment_, 0),
        after_(after, alignment_, 1),
        result_{.parameters = inputs_.changes, .notes = alignment_.notes, .frameStep = alignment_.steps[0]} {}

  gate::Comparison run() {
    if (auto fault = decide()) return gate::unreadable({*fault});
    addLoading();
    return std::move(result_);
  }

 private:
  bool hasDump() const { return before_.compared.isDump() || after_.compared.isDump(); }

  measure::ReplaySettings settingsOf(const AlignedSide& side) const {
    measure::ReplaySettings settings = side.compared.settings();
    settings.frames = alignment_.frames;
    return settings;
  }

  /// Decides the verdict, from the cheapest evidence to the dearest, and returns the finding if a side cannot
  /// be played.
  ///
  /// 1. Both sides are played once, or taken from their baselines, and the sums of each frame are compared.
  ///    If those agree, and so do the length, the order of drawing and all that no frame shows, such as the
  ///    look, they are `identical`. Nearly every check ends here. After an edit that takes more: `searchOn`
  ///    must show that it has no effect at any time.
  /// 2. Otherwise the particles are paired by emitter and id, to find the first and the largest difference.
  ///    If a tolerance was given and every pair is within it, now and later, they are `close`.
  /// 3. Otherwise both are measured over many seeds. They are `reshuffled` only if all that differs is the
  ///    random numbers: `isReshuffled` lists what that takes. Teams accept that verdict in bulk, so any doubt
  ///    speaks against it.
  /// 4. All else is `changed`. The statistics then only say how visible it is, which orders the report.
  ///
  /// A dump may hold several runs, and its first proves nothing of the others. So it goes on to the
  /// statistics even if that one agrees.
  std::optional<Finding> decide() {
    if (before_.view && after_.view && !options_.tolerance && alignment_.steps[0] == alignment_.steps[1] &&
        !hasDump()) {
      if (auto refusal = measure::refusalOfComparing(*before_.compared.source, *after_.compared.source,
                                                     settingsOf(before_)))
        return refusal;
    }
    // Playing twice costs more than the means do. So they are taken at once from a dump, which is dear to
    // read, and where a difference is likely.
    const bool inFull = hasDump() || inputs_.effect || inputs_.seed;
    if (auto fault = play(inFull ? measure::TraceDetail::Full : measure::TraceDetail::SumsOnly)) return fault;
    frames_ = diffFrames(before_.trace(), after_.trace(), alignment_);
    if (!frames_ && hashesDiffer()) doubt_ = "the replay hash differs";
    if (!frames_ && doubt_.empty() && !hasDump() && !drawOrderDiffers()) searchOn();
    const bool agree = !frames_ && doubt_.empty() && !inputs_.beyondFrames() && !alignment_.lengthDiffers &&
                       !drawOrderDiffers();
    if (agree && (inputs_.effect || inputs_.remarkable) && !inputs_.reading)
      result_.cause = gate::Cause::File;
    const auto hasMoreRuns = [](const AlignedSide& side) {
      return side.compared.isDump() && side.runs() > 1;
    };
    if (agree && !hasMoreRuns(before_) && !hasMoreRuns(after_)) return std::nullopt;
    if (agree && laterRunsAreCut())
      doubt_ = "the first run agrees, but one dump has fewer rows of the others";

    if (auto fault = inFull && !isLate_ ? std::nullopt : play(measure::TraceDetail::Full)) return fault;
    if (auto fault = pairParticles()) return fault;
    if (auto fault = isClose() && !hasDump() && (inputs_.effect || inputs_.seed) ? stayClose() : std::nullopt)
      return fault;
    if (!isClose()) {
      if (auto fault = measureLooks()) return fault;
      if (agree && doubt_.empty() && !look_.differs()) return std::nullopt;
    }
    explain();
    result_.verdict = isClose() ? gate::Verdict::Close
                                : (isReshuffled() ? gate::Verdict::Reshuffled : gate::Verdict::Changed);
    // With so little to go by, a difference that chance may explain is still no small one.
    if (result_.verdict == gate::Verdict::Changed && hasDump() && !look_.differs() &&
        (look_.runs < 2 || !look_.ofAttributes))
      result_.visibility = std::max(result_.visibility, look_.apparent);
    if (alignment_.shortened[0] || alignment_.shortened[1]) return std::nullopt;
    result_.before = before_.trace().frames;
    result_.after = after_.trace().frames;
    return std::nullopt;
  }

  /// Statistics do not notice that one run of many is short or missing.
  bool laterRunsAreCut() const {
    if (!before_.compared.isDump() || !after_.compared.isDump()) return false;
    const std::uint32_t one = before_.compared.known.inputs.rows;
    const std::uint32_t other = after_.compared.known.inputs.rows;
    if (one != 0 && other != 0) return one != other;
    // A baseline may have measured fewer runs than its dump had, but never more.
    return (before_.view && before_.runs() < after_.runs()) ||
           (after_.view && after_.runs() < before_.runs());
  }

  /// Short sums may agree by chance.
  bool hashesDiffer() const {
    return (alignment_.shortened[0] || alignment_.shortened[1]) && !alignment_.uncompared.any() &&
           before_.trace().frames.size() == after_.trace().frames.size() && before_.hash() != after_.hash();
  }

  /// Follows an edit that the frames so far do not show. If it shows later, the comparison goes on to there.
  void searchOn() {
    constexpr std::uint32_t kMomentsAfter = 120;
    if (inputs_.whenMoved || (!inputs_.effect && !inputs_.seed && !inputs_.settings)) return;
    if (before_.model() == nullptr || after_.model() == nullptr) {
      if (inputs_.effect)
        doubt_ = "the baseline holds too little to show that the edit has no effect later on";
      return;
    }
    EditReach reach = followEdit(before_.replay(), after_.replay(), alignment_);
    doubt_ = std::move(reach.doubt);
    frames_ = std::move(reach.difference);
    if (!frames_) return;
    const std::uint32_t most = std::min(affordableFrames(before_.replay()) / alignment_.steps[0],
                                        affordableFrames(after_.replay()) / alignment_.steps[1]);
    if (!before_.view || !after_.view || frames_->first > most) {
      doubt_ = "it shows only after the usual replay, and the difference is not measured";
      return;
    }
    result_.notes.push_back(fmt::format("it shows only after the usual replay of {} frames",
                                        alignment_.frames * result_.frameStep));
    alignment_.frames = std::min(frames_->first + kMomentsAfter, most);
    isLate_ = true;
  }

  /// An edit is close only if each emitter has shown whole lives within the tolerance, and if the same
  /// particles live for ever after.
  std::optional<Finding> stayClose() {
    // Only the rare particle may meet what was edited, as only a fast one reaches a far plane.
    constexpr std::uint32_t kFairSample = 128;
    if (driftsApart(*before_.model(), *after_.model())) {
      doubt_ = "it is within the tolerance so far, but the edit adds up as the effect plays on";
      return std::nullopt;
    }
    const std::uint32_t compared = alignment_.frames;
    for (const std::size_t i : {0U, 1U}) {
      const EffectReplay replay = (i == 0 ? before_ : after_).replay();
      if (!showingOf(replay).complete) {
        doubt_ = "it is within the tolerance so far, but plays on for too long to see all of it";
        return std::nullopt;
      }
      alignment_.frames =
          std::max(alignment_.frames, showingOf(replay, kFairSample).frames / alignment_.steps[i]);
    }
    if (alignment_.frames > compared) {
      if (auto fault = play(measure::TraceDetail::Full)) return fault;
      if (auto fault = pairParticles()) return fault;
    }
    Alignment counts{.frames = alignment_.frames * result_.frameStep};
    counts.uncompared.attributes.set();
    const Effect reborn = withEmissionOf(*before_.model(), *after_.model());
    if (isClose() &&
        !followEdit(before_.replay(), {reborn, before_.compared.settings()}, counts).isHarmless())
      doubt_ = "it is within the tolerance so far, but other particles may be born or die later";
    return std::nullopt;
  }

  /// Adds what only the files show.
  void addLoading() {
    result_.notes.insert(result_.notes.end(), inputs_.notes.begin(), inputs_.notes.end());
    if (inputs_.whenMoved) result_.noticed = measure::kNoticeableDeviation;
    if (inputs_.hiddenSeed && result_.verdict <= gate::Verdict::Reshuffled) {
      const bool weak = measure::isWeak(after_.model()->generator);
      result_.verdict = weak ? gate::Verdict::Changed : gate::Verdict::Reshuffled;
      result_.cause = gate::Cause::Seed;
      result_.notes.emplace_back("the frames do not show the file's own seed, since another was chosen");
    }
    if (inputs_.newFaults.empty()) return;
    const ComparedSide& after = after_.compared;
    for (Finding& fault :
         after.file ? loadFaultsIn(*after.file, after.textures, after.textureFindings) : Findings()) {
      if (std::count(inputs_.newFaults.begin(), inputs_.newFaults.end(), fault.rule->name) != 0)
        result_.findings.push_back(std::move(fault));
    }
    result_.notes.push_back("it no longer loads as it did: " + (result_.findings.empty()
                                                                    ? inputs_.newFaults.front()
                                                                    : result_.findings.front().message));
    // The player sees nothing of it, or bare squares.
    result_.visibility = std::max(result_.visibility, 1.0);
  }

  std::optional<Finding> play(measure::TraceDetail detail) {
    for (AlignedSide* side : {&before_, &after_}) {
      if (!side->view) continue;
      OrFinding<measure::Trace> trace = measure::recordTrace(*side->view, settingsOf(*side), detail);
      if (!trace) return trace.error();
      side->played = *std::move(trace);
    }
    return std::nullopt;
  }

  bool drawOrderDiffers() const {
    const measure::Trace& one = before_.trace();
    const measure::Trace& other = after_.trace();
    return !hasDump() && one.frames.size() == other.frames.size() && one.drawOrder != other.drawOrder;
  }

  std::optional<Finding> pairParticles() {
    if (!frames_ || !doubt_.empty()) return std::nullopt;
    if (!before_.view || !after_.view) {
      if (options_.tolerance)
        result_.notes.emplace_back("a baseline holds no single particles, so the tolerance does not apply");
      return std::nullopt;
    }
    OrFinding<measure::ParticleDiff> diff =
        measure::diffParticles(*before_.view, *after_.view, settingsOf(before_), options_.tolerance);
    if (!diff) return diff.error();
    particles_ = *std::move(diff);
    return std::nullopt;
  }

  bool isClose() const {
    return particles_.withinTolerance && doubt_.empty() && !inputs_.beyondFrames() && !drawOrderDiffers();
  }

  /// An edit is `changed` whatever the statistics say. Under other settings they also decide whether an
  /// effect is ready to be ported.
  measure::Needed needOfLooks() const {
    const bool isEdit = (inputs_.effect || inputs_.look) && !inputs_.settings && !inputs_.reading;
    return isEdit && !hasDump() ? measure::Needed::Rank : measure::Needed::Verdict;
  }

  std::optional<Finding> measureLooks() {
    if (frames_ && frames_->first > alignment_.frames) return std::nullopt;
    // Checkpoints are spread over the time in which emitters have particles. Here only its end differs.
    for (measure::Trace* trace : {&before_.played, &after_.played}) {
      for (auto& [name, activity] : trace->emitters) {
        if (isLate_)
          activity = {std::max(activity.first, frames_->first), std::max(activity.last, frames_->first),
                      activity.peak};
      }
    }
    // At another frame rate, a baseline's checkpoints are other moments than the frames of their numbers.
    const bool stored = !before_.view || !after_.view;
    if (stored && before_.compared.settings().fps != after_.compared.settings().fps) return std::nullopt;
    const OrFinding<measure::LookDifference> look =
        before_.view && after_.view ? measure::compareLooks(*before_.view, before_.played, *after_.view,
                                                            after_.played, result_.frameStep, needOfLooks())
                                    : compareWithStoredStatistics();
    if (!look) return look.error();
    look_ = *look;
    if (look_.differs() || !frames_ || inputs_.settings || inputs_.effect || alignment_.lengthDiffers)
      return std::nullopt;
    const OrFinding<measure::LookDifference> shipped =
        compareShippedSeeds(before_.compared, before_.trace(), after_.compared, after_.trace());
    if (!shipped) return shipped.error();
    if (shipped->differs()) look_ = *shipped;
    return std::nullopt;
  }

  OrFinding<measure::LookDifference> compareWithStoredStatistics() {
    std::array bySide{before_.compared.known.statistics, after_.compared.known.statistics};
    if (measure::FrameSource* source = before_.view ? before_.view.get() : after_.view.get()) {
      const std::size_t played = before_.view ? 0 : 1;
      measure::StatisticsPlan plan = measure::planOf(bySide[1 - played]);
      std::erase_if(plan.places,
                    [&](const measure::CheckpointPlace& place) { return place.frame > alignment_.frames; });
      // An edit may have made the effect far more costly than it was.
      const measure::Trace& trace = before_.view ? before_.played : after_.played;
      plan.runs = std::min(std::max(plan.runs, measure::kMostBatches), measure::affordableRuns(trace.work));
      OrFinding<measure::SeedStatistics> statistics = measure::measureStatistics(*source, plan);
      if (!statistics) return statistics.error();
      bySide[played] = *std::move(statistics);
    }
    return measure::compareStatistics(bySide[0], bySide[1], alignment_.uncompared);
  }

  /// Whether the effect plays differently even with all randomness taken out. New random streams change every
  /// frame, and would otherwise hide a change to the simulator that came with them. Two effects that are
  /// played now share one simulator.
  bool arithmeticDiffers() const {
    const ComparedSide& one = before_.compared;
    const ComparedSide& other = after_.compared;
    if (one.effect() && other.effect()) return false;
    if (!one.effect() && !other.effect())
      return one.settings().frames == other.settings().frames && one.known.steady != other.known.steady;
    const ComparedSide& stored = one.effect() ? other : one;
    return steadyHash(one.effect() ? *one.effect() : *other.effect(), stored.settings().frames) !=
           stored.known.steady;
  }

  /// The frames must differ while the effect, its look and the settings do not; the random streams must be
  /// other ones, and the arithmetic the same; and enough seeds must show the same look. Notes why not, where
  /// the report would not show it otherwise.
  bool isReshuffled() {
    if (!frames_ || !doubt_.empty() || inputs_.settings || inputs_.effect || inputs_.beyondFrames() ||
        alignment_.lengthDiffers)
      return false;
    std::string_view objection;
    if (hasDump() ? particles_.sameDraws : !inputs_.streams) {
      objection = "the random streams are the same";
    } else if (!hasDump() && arithmeticDiffers()) {
      objection = "the random streams differ, but so does a replay without any randomness";
    } else if (look_.ofShippedSeeds) {
      objection = "with the generator xorshift32, each seed has a look of its own";
    } else if (look_.differs()) {
      objection = hasDump() ? "" : "the random streams differ, and so does the look over many seeds";
    } else if (look_.runs < 2) {
      objection =
          "one run cannot tell other random numbers from another look; a seed column with several runs can";
    } else if (look_.comparisons == 0) {
      objection = "the sides share no checkpoint at which to compare their look";
    } else if (hasDump() && !look_.ofAttributes) {
      objection = "there are too few particles to compare their look; more seeds would do";
    } else {
      return true;
    }
    if (!objection.empty()) result_.notes.emplace_back(objection);
    return false;
  }

  /// Fills in the cause, the place and the size of a difference.
  void explain() {
    const bool orderDiffers = (!frames_ || particles_.withinTolerance) && drawOrderDiffers();
    if (!hasDump()) result_.cause = causeOf(inputs_, frames_ || orderDiffers || !doubt_.empty());
    if (!doubt_.empty()) result_.notes.push_back(doubt_);
    if (orderDiffers) result_.notes.emplace_back("the same particles are drawn in another order");
    if (frames_) {
      result_.firstFrame = frames_->first * result_.frameStep;
      result_.moved = frames_->moved;
      const std::vector<std::string_view> later(frames_->movedLater.begin(), frames_->movedLater.end());
      if (!later.empty()) result_.figures.push_back(fmt::format("later also {}", listed(later, "and")));
    } else if (look_.differs() && hasDump()) {
      result_.notes.emplace_back("the first run agrees, but the others do not");
    }
    result_.first = particles_.first;
    result_.largest = particles_.largest;
    if (result_.first) result_.first->frame *= result_.frameStep;
    for (auto& largest : result_.largest) {
      if (largest) largest->frame *= result_.frameStep;
    }
    if (particles_.first && particles_.framesSearched < alignment_.frames) {
      result_.figures.push_back(fmt::format("the largest differences are those up to frame {}",
                                            particles_.framesSearched * result_.frameStep));
    }
    if (look_.comparisons > 0) result_.look = look_;
    if (inputs_.look)
      result_.drawing = weighDrawing(before_.compared, after_.compared, after_.view.get(), after_.played);
    if (result_.drawing && result_.drawing->deviation < look_.deviation) result_.drawing.reset();
    result_.visibility = result_.drawing ? result_.drawing->deviation : look_.deviation;
  }

  const gate::CompareOptions& options_;
  Alignment alignment_;
  InputsDiff inputs_;
  AlignedSide before_;
  AlignedSide after_;
  gate::Comparison result_;
  std::optional<FrameDifference> frames_;
  /// Whether those lie past the usual replay, which `alignment_` now covers too.
  bool isLate_ = false;
  /// Why the sides are `changed`, whatever the frames that are compared say.
  std::string doubt_;
  measure::ParticleDiff particles_;
  measure::LookDifference look_;
};

}  // namespace

gate::Comparison decideVerdict(ComparedSide& before, ComparedSide& after,
                               const gate::CompareOptions& options) {
  const std::array replays{wantsReplay(before, after), wantsReplay(after, before)};
  if (replays[0]) replayBaseline(before);
  if (replays[1]) replayBaseline(after);
  return VerdictFinder(before, after, options).run();
}

}  // namespace fx::particles

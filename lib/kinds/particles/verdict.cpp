#include "kinds/particles/verdict.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "kinds/particles/alignment.h"
#include "kinds/particles/shipped_seed.h"
#include "measure/particle_diff.h"
#include "measure/play.h"

namespace fx::particles {
namespace {

/// What differs between two inputs before either is played. Against a dump, little is known to.
struct InputsDiff {
  /// Settings first, then parameters.
  std::vector<gate::ParameterChange> changes;
  /// Frame rate or scale.
  bool settings = false;
  /// Target or y axis.
  bool reading = false;
  /// Seed or generator.
  bool seed = false;
  bool effect = false;
  bool look = false;
  bool streams = false;
};

InputsDiff diffInputs(const ReplayInputs& before, const ReplayInputs& after) {
  InputsDiff diff;
  const auto note = [&](const char* name, const auto& one, const auto& other) {
    if (one != other) diff.changes.push_back({"", name, fmt::format("{}", one), fmt::format("{}", other)});
    return one != other;
  };
  if (before.reading && after.reading) {
    diff.reading |=
        note("target", kTargetNames.of(before.reading->target), kTargetNames.of(after.reading->target));
    diff.reading |=
        note("y-axis", kYAxisNames.of(before.reading->yAxis), kYAxisNames.of(after.reading->yAxis));
  }
  diff.settings |= note("fps", before.settings.fps, after.settings.fps);
  diff.settings |= note("scale", before.settings.scale, after.settings.scale);
  if (!before.identity || !after.identity) return diff;

  note("simulation", before.settings.simulation, after.settings.simulation);
  const EffectIdentity& one = *before.identity;
  const EffectIdentity& other = *after.identity;
  for (gate::ParameterChange& change : changesBetween(one, other)) diff.changes.push_back(std::move(change));
  diff.seed = one.seed != other.seed || one.generator != other.generator;
  diff.effect = one.effect != other.effect;
  diff.look = one.drawnLook && other.drawnLook ? one.drawnLook != other.drawnLook : one.look != other.look;
  diff.streams = one.streams != other.streams;
  return diff;
}

/// What is to blame when two effects with these differences do not play alike. With nothing else left, it is
/// the simulator.
gate::Cause causeOf(const InputsDiff& diff, bool framesDiffer) {
  if (diff.settings || (diff.reading && (diff.effect || diff.look))) return gate::Cause::Settings;
  if (diff.effect) return gate::Cause::File;
  if (!framesDiffer || (diff.seed && diff.look)) return gate::Cause::Texture;
  return diff.seed ? gate::Cause::Seed : gate::Cause::Simulator;
}

/// A side cut down to what both can show: the moments and the columns that they share.
struct AlignedSide {
  AlignedSide(ComparedSide& side, const Alignment& alignment, std::size_t index) : compared(side) {
    if (side.source)
      view = std::make_unique<measure::ReducedSource>(*side.source, alignment.hidden, alignment.steps[index]);
  }

  const measure::Trace& trace() const { return view ? played : compared.known.trace; }
  std::uint32_t runs() const { return view ? view->runs() : compared.known.statistics.runs; }

  ComparedSide& compared;
  /// Null for a baseline.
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
  ///    If those agree, and so do the length, the order of drawing and the look (which no frame shows), they
  ///    are `identical`. Nearly every check ends here. An edit that left the frames alone is only named as
  ///    the cause.
  /// 2. Otherwise the particles are paired by emitter and id, to find the first and the largest difference.
  ///    If a tolerance was given and every pair is within it, they are `close`.
  /// 3. Otherwise both are measured over many seeds. They are `reshuffled` only if all that differs is the
  ///    random numbers: `isReshuffled` lists what that takes. Teams accept that verdict in bulk, so any doubt
  ///    speaks against it.
  /// 4. All else is `changed`. The statistics then only say how visible it is, which orders the report.
  ///
  /// A dump may hold several runs, and its first proves nothing of the others. So it goes on to the
  /// statistics even if that one agrees.
  std::optional<Finding> decide() {
    // Reading a dump costs far more than taking its means, so it is not read twice for them.
    if (auto fault = play(hasDump() ? measure::TraceDetail::Full : measure::TraceDetail::SumsOnly))
      return fault;
    frames_ = diffFrames(before_.trace(), after_.trace(), alignment_);
    const bool agree = !frames_ && !inputs_.look && !alignment_.lengthDiffers && !drawOrderDiffers();
    if (agree && inputs_.effect && !inputs_.reading) result_.cause = gate::Cause::File;
    const auto hasMoreRuns = [](const AlignedSide& side) {
      return side.compared.isDump() && side.runs() > 1;
    };
    if (agree && !hasMoreRuns(before_) && !hasMoreRuns(after_)) return std::nullopt;

    if (auto fault = hasDump() ? std::nullopt : play(measure::TraceDetail::Full)) return fault;
    if (auto fault = pairParticles()) return fault;
    if (!isClose()) {
      if (auto fault = measureLooks()) return fault;
      if (agree && !look_.differs()) return std::nullopt;
    }
    explain();
    result_.verdict = isClose() ? gate::Verdict::Close
                                : (isReshuffled() ? gate::Verdict::Reshuffled : gate::Verdict::Changed);
    result_.before = before_.trace().frames;
    result_.after = after_.trace().frames;
    return std::nullopt;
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
    if (!frames_) return std::nullopt;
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

  bool isClose() const { return particles_.withinTolerance && !inputs_.look && !drawOrderDiffers(); }

  std::optional<Finding> measureLooks() {
    // At another frame rate, a baseline's checkpoints are other moments than the frames of their numbers.
    const bool stored = !before_.view || !after_.view;
    if (stored && before_.compared.settings().fps != after_.compared.settings().fps) return std::nullopt;
    const OrFinding<measure::LookDifference> look =
        before_.view && after_.view ? measure::compareLooks(*before_.view, before_.played, *after_.view,
                                                            after_.played, result_.frameStep)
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
    if (!frames_ || inputs_.settings || inputs_.effect || inputs_.look || alignment_.lengthDiffers)
      return false;
    std::string_view objection;
    if (hasDump() ? particles_.sameDraws : !inputs_.streams) {
      objection = "the random streams are the same";
    } else if (!hasDump() && arithmeticDiffers()) {
      objection = "the random streams differ, but so does a replay without any randomness";
    } else if (look_.ofShippedSeeds) {
      objection = "the two seeds look alike only on average: they differ by more than a sound generator's do";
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
    if (!hasDump()) result_.cause = causeOf(inputs_, frames_ || orderDiffers);
    if (result_.cause == gate::Cause::Texture && !inputs_.look) result_.cause = gate::Cause::Settings;
    if (orderDiffers) result_.notes.emplace_back("the same particles are drawn in another order");
    if (frames_) {
      result_.firstFrame = frames_->first * result_.frameStep;
      result_.moved = frames_->moved;
      const std::vector<std::string_view> later(frames_->movedLater.begin(), frames_->movedLater.end());
      if (!later.empty()) result_.notes.push_back(fmt::format("later also {}", listed(later, "and")));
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
      result_.notes.push_back(fmt::format("the largest differences are those up to frame {}",
                                          particles_.framesSearched * result_.frameStep));
    }
    if (look_.comparisons > 0) result_.look = look_;
    // Statistics of particles cannot weigh another texture or blend, so that is ranked as obvious.
    result_.visibility = std::max(look_.deviation, inputs_.look ? 1.0 : 0.0);
  }

  const gate::CompareOptions& options_;
  Alignment alignment_;
  InputsDiff inputs_;
  AlignedSide before_;
  AlignedSide after_;
  gate::Comparison result_;
  std::optional<FrameDifference> frames_;
  measure::ParticleDiff particles_;
  measure::LookDifference look_;
};

}  // namespace

gate::Comparison decideVerdict(ComparedSide& before, ComparedSide& after,
                               const gate::CompareOptions& options) {
  return VerdictFinder(before, after, options).run();
}

}  // namespace fx::particles

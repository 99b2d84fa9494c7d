#include "kinds/particles/judge.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "kinds/particles/alignment.h"
#include "kinds/particles/premises_diff.h"
#include "measure/particle_diff.h"
#include "measure/play.h"

namespace fx::particles {
namespace {

/// A contender as the comparison sees it.
struct JudgedSide {
  JudgedSide(Contender& side, const Alignment& alignment, std::size_t index) : contender(side) {
    if (side.source)
      view = std::make_unique<measure::ReducedSource>(*side.source, alignment.hidden, alignment.steps[index]);
  }

  const measure::Trace& trace() const { return view ? played : contender.known.trace; }
  std::uint32_t runs() const { return view ? view->runs() : contender.known.profile.runs; }

  Contender& contender;
  /// Null for a baseline.
  std::unique_ptr<measure::ReducedSource> view;
  measure::Trace played;
};

class Judge {
 public:
  Judge(Contender& before, Contender& after, const gate::CompareOptions& options)
      : options_(options),
        alignment_(align(before, after)),
        premises_(diffPremises(before.known.premises, after.known.premises)),
        before_(before, alignment_, 0),
        after_(after, alignment_, 1),
        result_{
            .parameters = premises_.changes, .notes = alignment_.notes, .frameStep = alignment_.steps[0]} {}

  gate::Comparison run() {
    if (auto fault = decide()) return gate::unreadable({*fault});
    return std::move(result_);
  }

 private:
  using Fault = std::optional<Finding>;

  bool hasDump() const { return before_.contender.isDump() || after_.contender.isDump(); }

  measure::ReplaySettings settingsOf(const JudgedSide& side) const {
    measure::ReplaySettings settings = side.contender.settings();
    settings.frames = alignment_.frames;
    return settings;
  }

  Fault decide() {
    // Reading a dump costs far more than taking its means, so it is not read twice for them.
    if (auto fault = play(hasDump() ? measure::TraceDetail::Full : measure::TraceDetail::SumsOnly))
      return fault;
    frames_ = diffFrames(before_.trace(), after_.trace(), alignment_);
    const bool agree = !frames_ && !premises_.look && !alignment_.lengthDiffers && !drawOrderDiffers();
    if (agree && premises_.effect && !premises_.reading) result_.cause = gate::Cause::File;
    const auto hasMoreRuns = [](const JudgedSide& side) {
      return side.contender.isDump() && side.runs() > 1;
    };
    if (agree && !hasMoreRuns(before_) && !hasMoreRuns(after_)) return std::nullopt;

    if (auto fault = hasDump() ? Fault() : play(measure::TraceDetail::Full)) return fault;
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

  Fault play(measure::TraceDetail detail) {
    for (JudgedSide* side : {&before_, &after_}) {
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

  Fault pairParticles() {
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

  bool isClose() const { return particles_.withinTolerance && !premises_.look && !drawOrderDiffers(); }

  Fault measureLooks() {
    // At another frame rate, a baseline's checkpoints are other moments than the frames of their numbers.
    const bool stored = !before_.view || !after_.view;
    if (stored && before_.contender.settings().fps != after_.contender.settings().fps) return std::nullopt;
    const OrFinding<measure::LookDifference> look =
        before_.view && after_.view ? measure::compareLooks(*before_.view, before_.played, *after_.view,
                                                            after_.played, result_.frameStep)
                                    : compareWithStoredProfile();
    if (!look) return look.error();
    look_ = *look;
    return std::nullopt;
  }

  OrFinding<measure::LookDifference> compareWithStoredProfile() {
    std::array profiles{before_.contender.known.profile, after_.contender.known.profile};
    if (measure::FrameSource* source = before_.view ? before_.view.get() : after_.view.get()) {
      const std::size_t played = before_.view ? 0 : 1;
      measure::StatisticsPlan plan = measure::planOf(profiles[1 - played]);
      std::erase_if(plan.places,
                    [&](const measure::CheckpointPlace& place) { return place.frame > alignment_.frames; });
      // An edit may have made the effect far more costly than it was.
      const measure::Trace& trace = before_.view ? before_.played : after_.played;
      plan.runs = std::min(std::max(plan.runs, measure::kMostBatches), measure::affordableRuns(trace.work));
      OrFinding<measure::SeedStatistics> profile = measure::measureStatistics(*source, plan);
      if (!profile) return profile.error();
      profiles[played] = *std::move(profile);
    }
    return measure::compareStatistics(profiles[0], profiles[1], alignment_.uncompared);
  }

  bool arithmeticDiffers() const {
    const Contender& one = before_.contender;
    const Contender& other = after_.contender;
    if (one.effect && other.effect) return false;
    if (!one.effect && !other.effect)
      return one.settings().frames == other.settings().frames && one.known.steady != other.known.steady;
    const Contender& stored = one.effect ? other : one;
    return steadyHash(one.effect ? *one.effect : *other.effect, stored.settings().frames) !=
           stored.known.steady;
  }

  /// Notes why not, where the report would not show it otherwise.
  bool isReshuffled() {
    if (!frames_ || premises_.settings || premises_.effect || premises_.look || alignment_.lengthDiffers)
      return false;
    std::string_view objection;
    if (hasDump() ? particles_.sameDraws : !premises_.streams) {
      objection = "the random streams are the same";
    } else if (!hasDump() && arithmeticDiffers()) {
      objection = "the random streams differ, but so does a replay without any randomness";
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

  void explain() {
    const bool orderDiffers = (!frames_ || particles_.withinTolerance) && drawOrderDiffers();
    if (!hasDump()) result_.cause = causeOf(premises_, frames_ || orderDiffers);
    if (result_.cause == gate::Cause::Texture && !premises_.look) result_.cause = gate::Cause::Settings;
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
    result_.visibility = std::max(look_.deviation, premises_.look ? 1.0 : 0.0);
  }

  const gate::CompareOptions& options_;
  Alignment alignment_;
  PremisesDiff premises_;
  JudgedSide before_;
  JudgedSide after_;
  gate::Comparison result_;
  std::optional<FrameDifference> frames_;
  measure::ParticleDiff particles_;
  measure::LookDifference look_;
};

}  // namespace

gate::Comparison judge(Contender& before, Contender& after, const gate::CompareOptions& options) {
  return Judge(before, after, options).run();
}

}  // namespace fx::particles

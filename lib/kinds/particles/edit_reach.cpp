#include "kinds/particles/edit_reach.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.h"
#include "effect/parameters.h"
#include "kinds/particles/emitter_form.h"
#include "kinds/particles/lint/estimates.h"
#include "measure/effect_source.h"
#include "measure/play.h"

namespace fx::particles {
namespace {

/// In particle steps, for one replay: about half a second. It counts no time, so every machine gives the same
/// verdict.
constexpr double kMostSearchEffort = 250'000'000;
constexpr double kLongestSearchSeconds = 3600;

/// Marks the emitters that must play beside those that are marked: their descendants, through which an edit
/// may show, and the ancestors of all these.
void addFamilies(const std::array<Effect, 2>& effects, std::vector<bool>& plays) {
  for (const bool downward : {true, false}) {
    for (bool grew = true; std::exchange(grew, false);) {
      for (const Effect& effect : effects) {
        for (std::size_t child = 0; child < plays.size(); ++child) {
          const Emitter* found = parentOf(effect, effect.emitters[child]);
          if (found == nullptr) continue;
          const auto parent = static_cast<std::size_t>(found - effect.emitters.data());
          if (plays[child] == plays[parent] || plays[parent] != downward) continue;
          plays[child] = plays[parent] = grew = true;
        }
      }
    }
  }
}

/// Whether where its particles go decides when they die, or bear children.
bool hasEventsOnItsWay(const Effect& effect, const Emitter& emitter) {
  const auto isBornOfMotion = [&](const Emitter& child) {
    return child.hasParent() && child.descent.parent == emitter.id &&
           (child.descent.bornOn == BornOn::Collision || child.rateOverDistance > 0);
  };
  return hasKillingPlane(emitter) || std::ranges::any_of(effect.emitters, isBornOfMotion);
}

/// Whether an emitter of a playing effect has had its last particle.
bool isOver(const sim::Player& player, const Effect& effect, const Emitter& emitter) {
  const Emitter* parent = parentOf(effect, emitter);
  return player.emitters()[static_cast<std::size_t>(&emitter - effect.emitters.data())].system->finished() &&
         (parent == nullptr || isOver(player, effect, *parent));
}

/// Both effects with only the emitters that may play differently, and their families. Empty if there are
/// none.
std::optional<std::array<Effect, 2>> editedEmitters(const EffectReplay& before, const EffectReplay& after) {
  std::array effects{before.effect, after.effect};
  auto& [one, other] = effects;
  const auto sameId = [](const Emitter& a, const Emitter& b) { return a.id == b.id; };
  if (!std::equal(one.emitters.begin(), one.emitters.end(), other.emitters.begin(), other.emitters.end(),
                  sameId))
    return effects;
  bool reseeded = false;
  bool retimed = before.settings.fps != after.settings.fps && one.timing != Timing::Fixed;
  for (const Parameter<Effect>& parameter : parametersOf<Effect>()) {
    (parameter.key == "seed" || parameter.key == "rng" ? reseeded : retimed) |= parameter.differs(one, other);
  }
  std::vector<bool> plays(one.emitters.size());
  for (std::size_t i = 0; i < plays.size(); ++i) {
    const Emitter form = canonicalForm(one, one.emitters[i], before.settings.fps);
    plays[i] = form != canonicalForm(other, other.emitters[i], after.settings.fps) ||
               (form != silenced(form) && (retimed || (reseeded && isRandom(one, one.emitters[i]))));
  }
  if (std::find(plays.begin(), plays.end(), true) == plays.end()) return std::nullopt;
  addFamilies(effects, plays);
  for (std::size_t i = 0; i < plays.size(); ++i) {
    if (!plays[i]) one.emitters[i] = other.emitters[i] = silenced(one.emitters[i]);
  }
  return effects;
}

/// Plays two effects against each other, as far as it is asked to.
class LateSearch {
 public:
  LateSearch(const std::array<EffectReplay, 2>& sides, Alignment alignment)
      : sides_(sides), alignment_(std::move(alignment)) {}

  EditReach run() {
    constexpr std::uint32_t kMostOtherSeeds = 7;
    std::uint32_t most = UINT32_MAX;
    for (std::size_t i = 0; i < sides_.size(); ++i)
      most = std::min(most, affordableFrames(sides_[i]) / alignment_.steps[i]);
    // Starting again with four times the length costs a third more than going on would, and needs no player
    // of its own.
    while (playAlike(0) && !ended_ && alignment_.frames < most)
      alignment_.frames = std::min(4 * alignment_.frames, most);
    if (!reach_.isHarmless()) return reach_;
    if (!ended_) {
      return {.doubt = fmt::format("no difference shows up to frame {}, but the effect plays on, and may "
                                   "differ later or by too little to hash",
                                   alignment_.frames * alignment_.steps[0])};
    }
    // An engine has its own random numbers, and a game may choose the seed.
    const bool oneSeed = sides_[0].effect.seed == sides_[1].effect.seed &&
                         sides_[0].effect.generator == sides_[1].effect.generator;
    for (std::uint32_t seed = 1; oneSeed && seed <= std::min(kMostOtherSeeds, most / alignment_.frames);
         ++seed) {
      if (!playAlike(seed)) return {.doubt = "it plays alike with this seed, but not with others"};
    }
    return {};
  }

 private:
  bool playAlike(std::uint32_t seedOffset) {
    std::array<measure::Trace, 2> traces;
    ended_ = true;
    for (std::size_t i = 0; i < sides_.size(); ++i) {
      measure::ReplaySettings settings = sides_[i].settings;
      settings.frames = alignment_.frames;
      settings.seed = sides_[i].effect.seed + seedOffset;
      // `most` bounds the work, or else that the whole effects have been played this far.
      measure::EffectSource source({}, sides_[i].effect, settings, measure::EffectSource::Bound::Nothing);
      measure::ReducedSource moments(source, {}, alignment_.steps[i]);
      OrFinding<measure::Trace> trace =
          measure::recordTrace(moments, settings, measure::TraceDetail::SumsOnly);
      if (!trace) {
        reach_.doubt = trace.error().message;
        return false;
      }
      traces[i] = *std::move(trace);
      ended_ = ended_ && source.player().finished();
    }
    reach_.difference = diffFrames(traces[0], traces[1], alignment_);
    if (!reach_.difference && traces[0].drawOrder != traces[1].drawOrder)
      reach_.doubt = "later on, the same particles are drawn in another order";
    return reach_.isHarmless();
  }

  std::array<EffectReplay, 2> sides_;
  Alignment alignment_;
  EditReach reach_;
  bool ended_ = false;
};

}  // namespace

EditReach followEdit(const EffectReplay& before, const EffectReplay& after, const Alignment& alignment) {
  if (std::string note = editShownByMoving(before.effect, after.effect); !note.empty())
    return {.doubt = std::move(note)};
  std::optional<std::array<Effect, 2>> edited = editedEmitters(before, after);
  if (!edited) return {};
  std::array<EffectReplay, 2> sides{{{(*edited)[0], before.settings}, {(*edited)[1], after.settings}}};
  const auto search = [&] {
    return LateSearch(
               sides,
               {.frames = alignment.frames, .steps = alignment.steps, .uncompared = alignment.uncompared})
        .run();
  };
  if (EditReach reach = search(); !reach.isHarmless()) return reach;

  // A short life may pass between two frames of a low rate or of a fast play, and a coarse hash rounds an
  // edit away.
  Effect& one = edited->front();
  Effect& other = edited->back();
  const bool isFast = one.timeScale == other.timeScale && one.timeScale > 1;
  if (const measure::ReplaySettings& chosen = after.settings;
      chosen.fps == before.settings.fps &&
      (isFast || chosen.fps < measure::kDefaultFps || chosen.scale < hash::kDefaultScale)) {
    if (isFast) one.timeScale = other.timeScale = 1;
    for (EffectReplay& side : sides) {
      side.settings.fps = std::max(chosen.fps, measure::kDefaultFps);
      side.settings.scale = std::max(chosen.scale, hash::kDefaultScale);
    }
    if (!search().isHarmless())
      return {.doubt = isFast ? "timeScale hides it between the frames, but it shows at a higher frame rate"
                              : "the chosen frame rate or scale hides it, but it shows with the usual ones"};
  }

  const auto anyRoot = [&](const auto& holds) {
    return one.emitters.size() == other.emitters.size() &&
           !std::ranges::equal(one.emitters, other.emitters, [&](const Emitter& a, const Emitter& b) {
             return a.hasParent() || !holds(a, b);
           });
  };
  // Moving spaces smooth births along the way, adds those by distance, and gives speed for forces to act on.
  if (anyRoot([](const Emitter& a, const Emitter& b) {
        return a.smoothBirths != b.smoothBirths || a.rateOverDistance != 0 ||
               (a.inheritVelocity != 0 && a.space != Space::Local);
      }))
    return {.doubt = "the edit may show when the game moves the effect, which no replay does"};
  if (anyRoot([](const Emitter& a, const Emitter& b) {
        return a.burst > 0 && a.duration > 0 &&
               (a.overLoop != b.overLoop || (a.duration != b.duration && variesOverLoop(a)));
      }))
    return {.doubt = "the edit may show when the game triggers the effect at another moment"};

  // A trigger fires `burst` alone, whatever hides it or stands in for it at the start.
  bool triggers = false;
  for (Effect& effect : *edited) {
    for (Emitter& emitter : effect.emitters) {
      if (emitter.hasParent()) continue;
      triggers |= emitter.burst > 0;
      emitter.loop = false;
      emitter.prewarm = emitter.delay = 0;
      emitter.rate = 0.0;
      emitter.bursts.clear();
    }
  }
  if (!triggers || search().isHarmless()) return {};
  return {.doubt = "the edit of the burst is hidden until the game triggers it"};
}

bool playAlikeInAnyGame(const Effect& one, const Effect& other, std::uint32_t fps) {
  // Triggers can fill any pool, and a limit on the count is shared among emitters by their pools.
  const auto samePool = [&](const Emitter& a, const Emitter& b) {
    return a.maxParticles == b.maxParticles || (one.emitters.size() == 1 && a.burst == 0);
  };
  return std::ranges::equal(one.emitters, other.emitters, samePool) &&
         !editedEmitters({one, {.fps = fps}}, {other, {.fps = fps}});
}

Effect withEmissionOf(Effect before, const Effect& after) {
  before.timing = after.timing;
  before.timeScale = after.timeScale;
  before.emitters.resize(after.emitters.size());
  for (std::size_t i = 0; i < after.emitters.size(); ++i) {
    for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
      if (parameter.group <= ParameterGroup::Parent || parameter.id == ParameterId::LifeOverLoop)
        copyParameter(parameter, after.emitters[i], before.emitters[i]);
    }
    before.emitters[i].exactLife = after.emitters[i].exactLife;
    before.emitters[i].exactDuration = after.emitters[i].exactDuration;
  }
  for (std::size_t i = 0; i < after.emitters.size(); ++i) {
    if (!hasEventsOnItsWay(before, before.emitters[i]) && !hasEventsOnItsWay(after, after.emitters[i]))
      continue;
    for (const Emitter* each = &after.emitters[i]; each != nullptr; each = parentOf(after, *each))
      before.emitters[static_cast<std::size_t>(each - after.emitters.data())] = *each;
  }
  return before;
}

bool driftsApart(const Effect& before, const Effect& after) {
  const auto keepsPace = [&](const Emitter& was, const Emitter& now) {
    const Emitter one = withoutIdleKeys(before, was);
    const Emitter other = withoutIdleKeys(after, now);
    return one.noise.scroll == other.noise.scroll && one.shapeDetail.arcSpeed == other.shapeDetail.arcSpeed &&
           one.shapeDetail.arcSpeedCurve == other.shapeDetail.arcSpeedCurve &&
           (one.shapeDetail.arcMode == ArcMode::Random || one.shapeDetail.arc == other.shapeDetail.arc);
  };
  return before.emitters.size() == after.emitters.size() &&
         !std::ranges::equal(before.emitters, after.emitters, keepsPace);
}

bool drawsRandomNumbers(const Effect& effect) {
  return std::ranges::any_of(effect.emitters, [&](const Emitter& each) { return isRandom(effect, each); });
}

Showing showingOf(const EffectReplay& replay, std::uint32_t births) {
  const Effect& effect = replay.effect;
  const std::vector<Emitter>& emitters = effect.emitters;
  // An effect that stands still shows all in its first frame.
  const double framesASecond = effect.timeScale > 0 ? replay.settings.fps / double{effect.timeScale} : 0;
  double end = 0;
  std::vector<std::size_t> awaited;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const Emitter& each = emitters[i];
    if (showsNothing(effect, each) || awaitsMoving(effect, each) || isOnlyDrawn(effect, each)) continue;
    awaited.push_back(i);
    if (!each.hasParent() && each.duration > 0 && variesOverLoop(each))
      end = std::max(end, std::ceil((each.delay + each.duration + longestLifeOf(each)) * framesASecond));
  }
  const std::uint32_t most = std::max(affordableFrames(replay), replay.settings.frames);
  measure::EffectSource source({}, replay.effect, replay.settings, measure::EffectSource::Bound::EachRun);
  if (source.refusalOfRuns(1, replay.settings.frames)) return {};
  source.restart(0);
  Showing showing;
  std::vector<std::uint64_t> born(emitters.size());
  for (std::uint32_t number = 1; number <= most && !awaited.empty(); ++number) {
    const OrFinding<Frame> frame = source.next();
    if (!frame) break;
    std::erase_if(awaited, [&](std::size_t i) {
      const sim::ParticleSystem& system = *source.player().emitters()[i].system;
      if ((*frame)[i].count == 0) return isOver(source.player(), effect, emitters[i]);
      if (system.counters().born == born[i]) return false;
      born[i] = system.counters().born;
      showing.firstParticles = number;
      end = std::max(end, number - 1 + std::ceil(longestLifeOf(emitters[i]) * framesASecond));
      return born[i] >= births;
    });
  }
  showing.frames = static_cast<std::uint32_t>(std::min<double>(end, most));
  showing.complete = awaited.empty() && end <= most;
  return showing;
}

std::uint32_t affordableFrames(const EffectReplay& replay) {
  const sim::EffortMeter meter(replay.effect, replay.settings.fps);
  const double ofAFrame = std::max(meter.foreseen(1) - meter.foreseen(0), 1.0);
  const double longest = std::min<double>(kLongestSearchSeconds * replay.settings.fps, limits::kFrames);
  return static_cast<std::uint32_t>(
      std::clamp((kMostSearchEffort - meter.foreseen(0)) / ofAFrame, 0.0, longest));
}

std::uint32_t framesToRecord(const EffectReplay& replay) {
  constexpr std::uint32_t kMostAfterTheStart = 1800;
  const Showing showing = showingOf(replay);
  if (showing.firstParticles <= replay.settings.frames) return replay.settings.frames;
  return std::clamp(showing.frames, showing.firstParticles, showing.firstParticles + kMostAfterTheStart);
}

}  // namespace fx::particles

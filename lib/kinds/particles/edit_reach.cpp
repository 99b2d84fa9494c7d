#include "kinds/particles/edit_reach.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "effect/parameters.h"
#include "kinds/particles/lint/estimates.h"
#include "measure/effect_source.h"
#include "measure/play.h"

namespace fx::particles {
namespace {

/// In particle steps, for one replay: about half a second. It counts no time, so every machine gives the same
/// verdict.
constexpr double kMostSearchEffort = 250'000'000;
constexpr double kLongestSearchSeconds = 3600;

bool showsNothing(const Emitter& emitter) {
  const bool bursts = emitter.burst > 0 || std::any_of(emitter.bursts.begin(), emitter.bursts.end(),
                                                       [](const Burst& burst) { return burst.count > 0; });
  return emitter.maxParticles == 0 || emitter.life.max() <= 0 || (!bursts && birthRateOf(emitter) == 0);
}

/// Keeps an emitter's place, by which version 1's generator goes.
Emitter silenced(const Emitter& emitter) {
  return {.id = emitter.id, .maxParticles = 1};
}

void copyParameter(const Parameter<Emitter>& parameter, const Emitter& from, Emitter& to) {
  std::visit(
      [&](auto* member) { *member = *parameter.member.as<std::remove_pointer_t<decltype(member)>>(from); },
      parameter.member.in(to));
}

/// Draws are clamped at birth, and a ramp between equal constants is none.
template <std::size_t N>
void settle(OverLife<N>& quantity, float floor, float ceiling) {
  if (quantity.curve) return;
  const auto clamp = [&](std::array<Random, N>& draws) {
    for (Random& draw : draws) {
      if (draw.max() <= floor || draw.min() >= ceiling)
        draw = Random::constant(std::clamp(draw.first, floor, ceiling));
    }
  };
  clamp(quantity.start);
  if (quantity.end) clamp(*quantity.end);
  const bool certain =
      std::all_of(quantity.start.begin(), quantity.start.end(), std::mem_fn(&Random::isConstant));
  if (certain && quantity.end == quantity.start) quantity.end.reset();
}

bool neverFills(const Emitter& emitter, const EffectReplay& replay) {
  const double step = stepSecondsOf(replay.effect, std::min(replay.settings.fps, measure::kDefaultFps));
  // An engine's lives may round up by a step, and its clock stops as soon as the last slot is taken.
  const double spare = replay.effect.timing == Timing::Fixed ? 0 : 1;
  return std::ceil(demandOf(emitter, emitter.life.max() + spare * step, step)) + spare <=
         emitter.maxParticles;
}

/// One form for the ways to write an emitter that play alike for ever, under any seed. It is only compared.
Emitter canonical(Emitter emitter, const EffectReplay& replay) {
  if (showsNothing(emitter)) return silenced(emitter);
  const Emitter defaults;
  for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
    if (!parameter.appliesTo(emitter.motion)) copyParameter(parameter, defaults, emitter);
  }
  // The fingerprint of the look covers exactly these.
  for (const ParameterId id : {ParameterId::Blend, ParameterId::Texture, ParameterId::PremultiplyTexture,
                               ParameterId::SubTexture, ParameterId::KeepAspect, ParameterId::SoftParticle})
    copyParameter(parametersOf<Emitter>()[static_cast<std::size_t>(id)], defaults, emitter);
  emitter.extras = {};

  const double rate = birthRateOf(emitter, replay.effect.timing);
  const BirthRule births = traitsOf(replay.effect.timing).births;
  const bool dividesInFloats = births == BirthRule::Quotient || births == BirthRule::FloatCountdown;
  if (!dividesInFloats && std::isfinite(rate)) emitter.rate = rate;
  if (rate == 0) emitter.duration = kEndless;
  std::erase_if(emitter.bursts, [](const Burst& burst) { return burst.count == 0; });
  for (Burst& burst : emitter.bursts) {
    if (burst.cycles == 1) burst.interval = 0;
  }
  if (emitter.rate && neverFills(emitter, replay)) emitter.maxParticles = limits::kParticles;

  constexpr float kNoBound = std::numeric_limits<float>::infinity();
  settle(emitter.radius, -kNoBound, kNoBound);
  settle(emitter.size, 0, kNoBound);
  settle(emitter.rotation, -kNoBound, kNoBound);
  settle(emitter.color, 0, 1);
  return emitter;
}

bool varies(const Random& random) {
  return !random.isConstant();
}

bool varies(const std::optional<Random>& random) {
  return random && varies(*random);
}

template <std::size_t N>
bool varies(const OverLife<N>& quantity) {
  const auto any = [](const std::array<Random, N>& draws) {
    return !std::all_of(draws.begin(), draws.end(), std::mem_fn(&Random::isConstant));
  };
  return any(quantity.start) || (quantity.end && any(*quantity.end));
}

/// The other types draw nothing.
template <typename T>
bool varies(const T&) {
  return false;
}

bool isRandom(const Emitter& emitter) {
  if (showsNothing(emitter)) return false;
  for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
    if (parameter.appliesTo(emitter.motion) &&
        std::visit([](const auto* member) { return varies(*member); }, parameter.member.in(emitter)))
      return true;
  }
  if (emitter.motion == Motion::Polar) return !emitter.angle;
  const bool aimed = emitter.angle || emitter.shape == Shape::Box || emitter.shape == Shape::Rectangle ||
                     emitter.shape == Shape::Patch || emitter.shape == Shape::Cone ||
                     emitter.shape == Shape::Sector;
  return emitter.shapeParams != Vec3{} || (!aimed && (!emitter.speed.isZero() || emitter.alignToLaunch));
}

/// Both effects with only the emitters that may play differently. Empty if there are none.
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
  bool any = false;
  for (std::size_t i = 0; i < one.emitters.size(); ++i) {
    const Emitter form = canonical(one.emitters[i], before);
    const bool alike = form == canonical(other.emitters[i], after) &&
                       (showsNothing(form) || (!retimed && !(reseeded && isRandom(form))));
    if (alike) one.emitters[i] = other.emitters[i] = silenced(form);
    any |= !alike;
  }
  return any ? std::optional(std::move(effects)) : std::nullopt;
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

  // A short life may pass between two frames of a low rate, and a coarse hash rounds an edit away.
  if (const measure::ReplaySettings& chosen = after.settings;
      chosen.fps == before.settings.fps &&
      (chosen.fps < measure::kDefaultFps || chosen.scale < hash::kDefaultScale)) {
    for (EffectReplay& side : sides) {
      side.settings.fps = std::max(chosen.fps, measure::kDefaultFps);
      side.settings.scale = std::max(chosen.scale, hash::kDefaultScale);
    }
    if (!search().isHarmless())
      return {.doubt = "the chosen frame rate or scale hides it, but it shows with the usual ones"};
  }

  // A trigger fires `burst` alone, whatever hides it or stands in for it at the start.
  bool triggers = false;
  for (Effect& effect : *edited) {
    for (Emitter& emitter : effect.emitters) {
      triggers |= emitter.burst > 0;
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
  before.emitters.resize(after.emitters.size());
  for (std::size_t i = 0; i < after.emitters.size(); ++i) {
    for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
      if (parameter.group == ParameterGroup::Emission)
        copyParameter(parameter, after.emitters[i], before.emitters[i]);
    }
    before.emitters[i].exactLife = after.emitters[i].exactLife;
    before.emitters[i].exactDuration = after.emitters[i].exactDuration;
  }
  return before;
}

bool drawsRandomNumbers(const Effect& effect) {
  return std::any_of(effect.emitters.begin(), effect.emitters.end(), isRandom);
}

Showing showingOf(const EffectReplay& replay, std::uint32_t births) {
  const std::vector<Emitter>& emitters = replay.effect.emitters;
  std::vector<std::size_t> awaited;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    if (!showsNothing(emitters[i])) awaited.push_back(i);
  }
  const std::uint32_t most = std::max(affordableFrames(replay), replay.settings.frames);
  measure::EffectSource source({}, replay.effect, replay.settings, measure::EffectSource::Bound::EachRun);
  source.restart(0);
  Showing showing;
  std::vector<std::uint64_t> born(emitters.size());
  double end = 0;
  for (std::uint32_t number = 1; number <= most && !awaited.empty(); ++number) {
    const OrFinding<Frame> frame = source.next();
    if (!frame) break;
    std::erase_if(awaited, [&](std::size_t i) {
      const sim::ParticleSystem& system = *source.player().emitters()[i].system;
      if ((*frame)[i].count == 0) return system.finished();
      if (system.counters().born == born[i]) return false;
      born[i] = system.counters().born;
      showing.firstParticles = number;
      end = std::max(end, number - 1 + std::ceil(double{emitters[i].life.max()} * replay.settings.fps));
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

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "base/number.h"
#include "base/rules/lint.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/estimates.h"

namespace fx::particles {
namespace {

/// A vertex's colour is a byte, so less is nothing.
constexpr double kOneColorStep = 1 / 255.0;

/// Whether a texel or a vertex has any colour, and any alpha.
struct Ink {
  bool color = false;
  bool alpha = false;
};

Ink inkOf(const image::Texture& texture, const Look& look) {
  if (!texture.image) return {true, true};
  const std::vector<std::uint8_t>& rgba = texture.image->rgba;
  Ink ink;
  // From the middle row on, where most textures have their ink.
  const std::size_t middle = std::size_t{texture.image->height} / 2 * texture.image->width * 4;
  for (std::size_t n = 0; n < rgba.size() && !(ink.color && ink.alpha); n += 4) {
    const std::uint8_t* texel = &rgba[(middle + n) % rgba.size()];
    ink.alpha |= texel[3] > 0;
    ink.color |= (texel[0] | texel[1] | texel[2]) > 0 && (texel[3] > 0 || !look.premultiplyTexture);
  }
  return ink;
}

/// Whether a quad can change the picture behind it.
bool leavesMark(const Look& look, Ink vertex, Ink texel) {
  const bool alpha = vertex.alpha && texel.alpha;
  const bool color = vertex.color && texel.color && (vertex.alpha || !look.premultipliesVertices());
  const auto [source, destination] = look.blend;
  const bool adds = color && source != gl::kZero && (alpha || source != gl::kSrcAlpha);
  const bool keepsBackground = destination == gl::kOne || (destination == gl::kOneMinusSrcAlpha && !alpha) ||
                               (destination == gl::kOneMinusSrcColor && !color);
  return adds || !keepsBackground;
}

/// Why an emitter shows nothing.
struct Invisibility {
  EmitterField place;
  std::string reason;
  std::string help;
};

std::optional<Invisibility> causeInLook(const Emitter& emitter, std::size_t index, Ink texel) {
  const Look& look = emitter.look;
  const auto inkUnder = [&](const std::array<float, 4>& tint) {
    const auto reaches = [&](std::size_t c) {
      return (intervalOf(emitter.color, c) * intervalOf(emitter.overLoop.color, c)).max * tint[c] >=
             kOneColorStep;
    };
    return Ink{reaches(0) || reaches(1) || reaches(2), reaches(3)};
  };
  if (leavesMark(look, inkUnder(look.tint), texel)) return std::nullopt;
  const Ink vertex = inkUnder(Look().tint);
  if (leavesMark(look, vertex, texel)) {
    return Invisibility{
        {index, ParameterId::Tint}, "its tint takes away all its colour or alpha", "brighten the tint"};
  }
  if (!leavesMark(look, {true, true}, {true, true})) {
    return Invisibility{{index, ParameterId::Blend},
                        "its blend keeps the background and adds nothing",
                        "choose another blend"};
  }
  if (!leavesMark(look, {true, true}, texel)) {
    return Invisibility{
        {index, ParameterId::Texture},
        texel.alpha ? "its texture is black, which adds no light" : "its texture is wholly transparent",
        "export the texture again"};
  }
  if (!vertex.alpha && (vertex.color || leavesMark(look, {false, true}, texel))) {
    return Invisibility{{index, ParameterId::Color, legacy::Key::StartAlpha},
                        "its alpha is 0 from birth to death",
                        "raise the alpha"};
  }
  return Invisibility{{index, ParameterId::Color, legacy::Key::StartRed},
                      "its colour is black, which adds no light",
                      "give it a colour, or use a blend that covers the background"};
}

std::optional<Invisibility> causeInDescent(const Emitter& emitter, std::size_t index, const Emitter& parent) {
  const BornOn event = emitter.descent.bornOn;
  if (event == BornOn::Path) {
    if (birthRateOf(emitter) > 0 || emitter.rateOverDistance > 0) return std::nullopt;
    return Invisibility{{index, ParameterId::BornOn},
                        "no particle is ever born along its parent's path",
                        "give it a rate or a rateOverDistance"};
  }
  if (emitter.burst == 0) {
    return Invisibility{
        {index, ParameterId::Burst},
        fmt::format("it fires its burst at a parent's {}, but the burst is 0", kBornOnNames.of(event)),
        "give it a burst, or set bornOn to path for a rate"};
  }
  const bool isPolar = parent.motion == Motion::Polar;
  if (event != BornOn::Collision || (!isPolar && !parent.forces.planes.empty())) return std::nullopt;
  return Invisibility{
      {index, ParameterId::BornOn},
      fmt::format("it is born on collisions, but {} {}", inQuotes(parent.id),
                  isPolar ? "has polar motion, which meets no plane" : "has no planes to hit"),
      isPolar ? "choose another bornOn" : "give the parent a plane, or choose another bornOn"};
}

std::optional<Invisibility> causeInTimeline(const Emitter& emitter, std::size_t index, Timing timing) {
  const auto fires = [&](const Burst& burst) {
    return burst.count > 0 && burst.cycles != 0 && factorsOf(burst.countCurve).max > 0 &&
           !fallsPastDuration(burst, emitter, timing);
  };
  if (emitter.burst > 0 || emitter.rateOverDistance > 0 || std::ranges::any_of(emitter.bursts, fires))
    return std::nullopt;
  if (birthRateOf(emitter) > 0) {
    if (emitter.duration <= 0 || factorsOf(emitter.rateCurve).max > 0) return std::nullopt;
    return Invisibility{
        {index, ParameterId::RateCurve}, "its rate's curve never rises above 0", "raise a key"};
  }
  if (std::ranges::any_of(emitter.bursts, [](const Burst& burst) { return burst.count > 0; })) {
    return Invisibility{{index, ParameterId::Bursts},
                        "none of its bursts emits a particle",
                        "give one a time within the duration, and a count above 0"};
  }
  return Invisibility{{index, ParameterId::Rate}, "no particle is ever born", "give it a rate or a burst"};
}

/// Without a duration of its own, an emitter stays at the start of a curve over the loop.
Interval factorsOverLoop(const Emitter& emitter, const std::optional<Curve>& curve) {
  if (!curve || curve->readAt != ReadAt::Time || (emitter.duration > 0 && !emitter.hasParent()))
    return factorsOf(curve);
  const auto [min, max] = std::minmax({valueAt(*curve, 0, 0), valueAt(*curve, 0, 1)});
  return {min, max};
}

/// Creator's 3D system lets each particle see its first frame.
bool diesAtBirth(const Effect& effect, const Emitter& emitter, double step) {
  const bool isLengthened = traitsOf(effect.timing).hasCreator3dHabits && !emitter.hasParent();
  const Interval lives =
      Interval{emitter.life.min(), emitter.life.max()} * factorsOverLoop(emitter, emitter.overLoop.life);
  return !isLengthened && lives.max <= static_cast<float>(step);
}

/// Why an emitter has no particles at all.
std::optional<Invisibility> causeInBirths(const Effect& effect, std::size_t index) {
  const Emitter& emitter = effect.emitters[index];
  if (emitter.maxParticles == 0)
    return Invisibility{
        {index, ParameterId::MaxParticles}, "it has room for no particle", "raise maxParticles"};
  const Emitter* parent = parentOf(effect, emitter);
  return parent != nullptr ? causeInDescent(emitter, index, *parent)
                           : causeInTimeline(emitter, index, effect.timing);
}

std::optional<Invisibility> causeInExtent(const Emitter& emitter, std::size_t index, Timing timing) {
  const auto isNothing = [&](const OverLife<1>& extent, const std::optional<Curve>& factor) {
    const Interval values = intervalOf(extent) * factorsOverLoop(emitter, factor);
    return (traitsOf(timing).hasCreator3dHabits ? values.magnitude() : values.max) <= 0;
  };
  if (isNothing(emitter.size, emitter.overLoop.size)) {
    return Invisibility{
        {index, ParameterId::Size}, "its size is 0 from birth to death", "give it a size above 0"};
  }
  const Look& look = emitter.look;
  if (look.facing == Facing::Trail || (look.facing == Facing::Stretched && look.stretch != 0))
    return std::nullopt;
  if (look.facing == Facing::Stretched && look.lengthScale == 0) {
    return Invisibility{{index, ParameterId::LengthScale},
                        "it is stretched to a length of 0",
                        "raise lengthScale or stretch"};
  }
  if (!emitter.height || !isNothing(*emitter.height, emitter.overLoop.height)) return std::nullopt;
  return Invisibility{
      {index, ParameterId::Height}, "its height is 0 from birth to death", "give it a height above 0"};
}

std::optional<Invisibility> causeInParticles(const Effect& effect, std::size_t index, Ink texel) {
  const Emitter& emitter = effect.emitters[index];
  if (diesAtBirth(effect, emitter, 0)) {
    return Invisibility{{index, ParameterId::Life},
                        "every particle dies in the frame of its birth",
                        "give it a life above 0"};
  }
  if (auto cause = causeInExtent(emitter, index, effect.timing)) return cause;
  return causeInLook(emitter, index, texel);
}

/// What the parameters and the replays have shown of an emitter.
struct Sighting {
  Ink texel;
  std::optional<Invisibility> cause;
  /// The cause is that it has no particles, and so none that could bear others.
  bool isBarren = false;
  std::uint64_t born = 0;
  bool lived = false;
  /// Whether any particle had each of these. A point of a trail needs a neighbour as well as a width.
  bool hadNeighbour = false;
  bool hadExtent = false;
  bool hadInk = false;
  bool seen = false;

  bool isOpen() const { return !seen && !cause; }
};

void addSights(Sighting& sighting, const ParticleView& view, const Look& look) {
  const auto [red, green, blue, alpha] = look.tint;
  sighting.lived |= view.count > 0;
  for (std::uint32_t slot = 0; slot < view.count && !sighting.seen; ++slot) {
    const float brightest = std::max({view[Attribute::Red][slot] * red, view[Attribute::Green][slot] * green,
                                      view[Attribute::Blue][slot] * blue});
    const Ink vertex{brightest >= kOneColorStep, view[Attribute::Alpha][slot] * alpha >= kOneColorStep};
    const bool hasNeighbour = !view.links || view.linked(view.links->older, slot) != slot ||
                              view.linked(view.links->newer, slot) != slot;
    const bool hasLength = view.links || look.facing == Facing::Stretched || view.heights()[slot] != 0;
    const bool hasExtent = view[Attribute::Size][slot] != 0 && hasLength;
    const bool hasInk = leavesMark(look, vertex, sighting.texel);
    sighting.hadNeighbour |= hasNeighbour;
    sighting.hadExtent |= hasExtent;
    sighting.hadInk |= hasInk;
    sighting.seen = hasNeighbour && hasExtent && hasInk;
  }
}

/// Replays a sample of an effect until each emitter has shown, and explains those that have not.
class Lookout {
 public:
  Lookout(LintedEffect& subject, std::vector<Sighting>& sightings)
      : subject_(subject),
        effect_(subject.effect()),
        settings_(subject.wholeReplay()),
        sightings_(sightings) {}

  void run() {
    const Effect sample = sampleOf(effect_);
    const auto watcher = [&](std::uint32_t, const sim::Player& player) { return watch(player); };
    startReplay();
    if (!isAnyOpen() || !subject_.play(sample, settings_, watcher)) return;
    // A few parents say little about what chance may do with their children.
    measure::ReplaySettings other = settings_;
    for (std::uint32_t run = 1; run < kEnoughDraws && wantsMoreDraws(); ++run) {
      other.seed = settings_.seed.value_or(effect_.seed) + run;
      startReplay();
      if (!subject_.tryOut(sample, other, watcher)) break;
    }
    for (std::size_t i = 0; i < sightings_.size(); ++i) {
      Sighting& sighting = sightings_[i];
      if (!sighting.isOpen()) continue;
      sighting.cause = sighting.born == 0 ? causeOfNoBirths(i) : causeInReplay(i);
      sighting.isBarren = sighting.born == 0 && sighting.cause;
    }
  }

 private:
  static constexpr std::uint64_t kEnoughDraws = 50;

  /// What is born when the game moves it gets a stream instead.
  static Effect sampleOf(const Effect& effect) {
    Effect sample = thinned(effect);
    for (Emitter& emitter : sample.emitters) {
      if (emitter.hasParent() || emitter.rateOverDistance == 0) continue;
      emitter.rate = std::max(120.0, emitter.rate.value_or(0));
      emitter.rateCurve.reset();
    }
    return sample;
  }

  bool isAnyOpen() const { return std::ranges::any_of(sightings_, &Sighting::isOpen); }

  void startReplay() {
    bornEarlier_.clear();
    for (const Sighting& sighting : sightings_) bornEarlier_.push_back(sighting.born);
  }

  bool watch(const sim::Player& player) {
    for (std::size_t i = 0; i < sightings_.size(); ++i) {
      sightings_[i].born = bornEarlier_[i] + player.counters(i).born;
      if (sightings_[i].isOpen()) addSights(sightings_[i], player.frame()[i], effect_.emitters[i].look);
    }
    return isAnyOpen();
  }

  /// The particles that an emitter's sighting rests on: its own, or without any those of its parent.
  std::uint64_t drawsOf(std::size_t index) const {
    const Emitter* parent = parentOf(effect_, effect_.emitters[index]);
    const bool isUnborn = parent != nullptr && sightings_[index].born == 0;
    return sightings_[isUnborn ? static_cast<std::size_t>(parent - effect_.emitters.data()) : index].born;
  }

  bool wantsMoreDraws() const {
    for (std::size_t i = 0; i < sightings_.size(); ++i) {
      const Emitter& emitter = effect_.emitters[i];
      const bool isUnsure =
          emitter.hasParent() || emitter.look.facing == Facing::Trail || hasKillingPlane(emitter);
      if (isUnsure && sightings_[i].isOpen() && drawsOf(i) > 0 && drawsOf(i) < kEnoughDraws) return true;
    }
    return false;
  }

  /// The seconds that the replay lasts after the emitter, or its founder, has started.
  double playedOf(const Emitter& emitter) const {
    const Emitter& founder = founderOf(effect_, emitter);
    return static_cast<double>(settings_.frames + 1) / settings_.fps * effect_.timeScale + founder.prewarm -
           founder.delay;
  }

  /// Whether the replay has shown whole lives, of particles from all over the duration where that matters.
  bool coversLives(const Emitter& emitter) const {
    double seconds = 0;
    for (const Emitter* each = &emitter; each != nullptr; each = parentOf(effect_, *each)) {
      seconds += longestLifeOf(*each);
      const bool varies = each->overLoop != OverLoop() || each->rateCurve;
      if (varies && !each->hasParent()) seconds += std::max(0.0F, each->duration);
    }
    return seconds < playedOf(emitter);
  }

  /// This and the next are empty if another seed, a longer replay or the game might show the emitter.
  std::optional<Invisibility> causeOfNoBirths(std::size_t index) const {
    const Emitter& emitter = effect_.emitters[index];
    if (const Emitter* parent = parentOf(effect_, emitter)) {
      const BornOn event = emitter.descent.bornOn;
      if (drawsOf(index) < kEnoughDraws || !coversLives(*parent) || followsMovement(effect_, emitter))
        return std::nullopt;
      const std::string none =
          fmt::format("of {} particles of {}, none", drawsOf(index), inQuotes(parent->id));
      if (event == BornOn::Collision) {
        return Invisibility{{index, ParameterId::BornOn},
                            none + " hits a plane",
                            "move the parent's plane into their way, or lengthen their life"};
      }
      if (event != BornOn::Path || birthRateOf(emitter) > 0) return std::nullopt;
      return Invisibility{{index, ParameterId::RateOverDistance},
                          none + " travels far enough to emit one",
                          "raise rateOverDistance, or give it a rate"};
    }
    if (emissionSecondsOf(emitter) >= playedOf(emitter) || emitter.rateOverDistance > 0) return std::nullopt;
    if (!emitter.bursts.empty() || emitter.burst > 0) {
      if (!traitsOf(effect_.timing).hasCreator3dHabits) return std::nullopt;
      return Invisibility{{index, ParameterId::Duration},
                          "its duration is over before the frame in which a burst would fire",
                          "lengthen the duration"};
    }
    return Invisibility{{index, ParameterId::Duration},
                        fmt::format("at {} particles a second, the duration is over before the first is born",
                                    aboutNumber(birthRateOf(emitter) * factorsOf(emitter.rateCurve).max)),
                        emitter.rate ? "lengthen the duration, or raise the rate"
                                     : "lengthen the duration, or raise maxParticles, which sets the rate"};
  }

  std::optional<Invisibility> causeInReplay(std::size_t index) const {
    const Emitter& emitter = effect_.emitters[index];
    const Sighting& sighting = sightings_[index];
    if (diesAtBirth(effect_, emitter, stepSecondsOf(effect_, settings_.fps))) {
      return Invisibility{{index, ParameterId::Life},
                          "every particle dies in the frame of its birth",
                          "give it a life of several frames"};
    }
    if (!sighting.lived) return causeOfNoLives(index);
    if (!coversLives(emitter) || !(areAllAlike(emitter) || sighting.born >= kEnoughDraws))
      return std::nullopt;
    if (!sighting.hadNeighbour) return causeInTrail(index);
    const Descent& descent = emitter.descent;
    const bool bySize = descent.inheritSize && !sighting.hadExtent;
    if (emitter.hasParent() && (bySize || (descent.inheritColor && !sighting.hadInk))) {
      const ParameterId inherited = bySize ? ParameterId::InheritSize : ParameterId::InheritColor;
      return Invisibility{
          {index, inherited},
          fmt::format("it inherits the {} of {}, which {} at that moment", bySize ? "size" : "colour",
                      inQuotes(descent.parent), bySize ? "is 0" : "is invisible"),
          fmt::format("turn {} off", keyOf(inherited))};
    }
    return Invisibility{{index, ParameterId::Color, legacy::Key::StartAlpha},
                        "no particle has a size and a visible colour at the same time",
                        "compare how size and colour change over the life"};
  }

  std::optional<Invisibility> causeOfNoLives(std::size_t index) const {
    const Emitter& emitter = effect_.emitters[index];
    const double lastBirth =
        emitter.delay + (birthRateOf(emitter) > 0 || emitter.loops() ? emissionSecondsOf(emitter) : 0);
    if (!emitter.hasParent() && lastBirth + longestLifeOf(emitter) <= emitter.prewarm &&
        emitter.bursts.empty()) {
      return Invisibility{
          {index, ParameterId::Prewarm}, "it is over before the prewarming ends", "shorten the prewarm time"};
    }
    if (sightings_[index].born < kEnoughDraws || founderOf(effect_, emitter).prewarm > 0) return std::nullopt;
    const Emitter* parent = parentOf(effect_, emitter);
    if (parent != nullptr && emitter.descent.endsWithParent && hasKillingPlane(*parent)) {
      return Invisibility{{index, ParameterId::EndsWithParent},
                          "it ends with its parent, which dies in the collision that starts it",
                          "turn endsWithParent off"};
    }
    if (!hasKillingPlane(emitter)) return std::nullopt;
    return Invisibility{{index, ParameterId::Planes},
                        "every particle is born behind a plane that kills it",
                        "move the plane, or turn its normal round"};
  }

  std::optional<Invisibility> causeInTrail(std::size_t index) const {
    const Emitter& emitter = effect_.emitters[index];
    const std::string reason = "a trail needs two points at once, and this one never has more than one";
    if (emitter.maxParticles < 2)
      return Invisibility{{index, ParameterId::MaxParticles}, reason, "raise maxParticles"};
    if (followsMovement(effect_, emitter)) return std::nullopt;
    if (emitter.hasParent() && emitter.descent.bornOn != BornOn::Path)
      return Invisibility{{index, ParameterId::Facing}, reason, "set bornOn to path, with a rate of 60"};
    return Invisibility{{index, ParameterId::Facing}, reason, "raise the rate or the life"};
  }

  static bool areAllAlike(const Emitter& emitter) {
    const auto isFixed = [](const auto& quantity) {
      return !quantity.end && !(quantity.curve && quantity.curve->isRandom()) &&
             std::ranges::all_of(quantity.start, &Random::isConstant);
    };
    return emitter.life.isConstant() && isFixed(emitter.size) && isFixed(emitter.color) && !emitter.height &&
           !emitter.hasParent() && emitter.overLoop == OverLoop() && emitter.look.facing != Facing::Trail;
  }

  LintedEffect& subject_;
  const Effect& effect_;
  measure::ReplaySettings settings_;
  std::vector<Sighting>& sightings_;
  std::vector<std::uint64_t> bornEarlier_;
};

std::vector<Sighting> sightingsOf(LintedEffect& subject) {
  const Effect& effect = subject.effect();
  std::vector<Sighting> sightings(effect.emitters.size());
  // An empty texture is read to its end, so that is done once however many emitters share it.
  std::map<std::pair<const image::Image*, bool>, Ink> inks;
  for (std::size_t i = 0; i < sightings.size(); ++i) {
    const image::Texture& texture = subject.textures()[i];
    const Look& look = effect.emitters[i].look;
    const auto [ink, isNew] = inks.try_emplace({texture.image.get(), look.premultiplyTexture});
    if (isNew) ink->second = inkOf(texture, look);
    Sighting& sighting = sightings[i];
    sighting.texel = ink->second;
    sighting.cause = causeInBirths(effect, i);
    sighting.isBarren = sighting.cause.has_value();
    if (!sighting.cause) sighting.cause = causeInParticles(effect, i, sighting.texel);
  }
  Lookout(subject, sightings).run();
  return sightings;
}

}  // namespace

// First from the parameters, which name the cause best. An emitter that they do not rule out is replayed
// until its first visible particle.
void checkVisibility(LintedEffect& subject) {
  const Effect& effect = subject.effect();
  const std::vector<Emitter>& emitters = effect.emitters;
  if (emitters.empty()) {
    subject.reportWhole(rules::kNeverVisible, ParameterId::None,
                        "nothing ever shows: the effect has no emitter", "add one");
    return;
  }
  if (effect.timeScale == 0 &&
      std::ranges::all_of(emitters, [](const Emitter& e) { return e.prewarm == 0; })) {
    subject.reportWhole(rules::kNeverVisible, ParameterId::None,
                        "nothing ever shows: its time is scaled by 0, so it never starts",
                        "write 1 for the usual pace");
    return;
  }
  const std::vector<Sighting> sightings = sightingsOf(subject);
  const auto hasBarrenAncestor = [&](std::size_t i) {
    for (const Emitter* up = parentOf(effect, emitters[i]); up != nullptr; up = parentOf(effect, *up)) {
      if (sightings[up - emitters.data()].isBarren) return true;
    }
    return false;
  };
  // One dead emitter among live ones is only a warning: the player still sees the effect.
  bool othersShow = false;
  for (std::size_t i = 0; i < emitters.size(); ++i)
    othersShow |= !sightings[i].cause && !hasBarrenAncestor(i);
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const Sighting& sighting = sightings[i];
    // Particles may be there only to carry their children.
    const bool isCarrier = othersShow && !sighting.isBarren && hasChildren(effect, emitters[i]);
    if (!sighting.cause || isCarrier || hasBarrenAncestor(i)) continue;
    const auto& [place, reason, help] = *sighting.cause;
    Finding& finding = subject.report(rules::kNeverVisible, place, "nothing ever shows: " + reason, help);
    if (othersShow) finding.severity = Severity::Warning;
  }
}

}  // namespace fx::particles

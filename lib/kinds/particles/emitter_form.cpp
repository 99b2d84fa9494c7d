#include "kinds/particles/emitter_form.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "base/limits.h"
#include "base/utf8.h"
#include "effect/parameter_use.h"
#include "kinds/particles/lint/estimates.h"
#include "measure/source.h"

namespace fx::particles {
namespace {

bool isCreators3d(const Effect& effect) {
  return traitsOf(effect.timing).hasCreator3dHabits;
}

/// For an emitter without a parent.
bool bearsByTime(const Emitter& emitter) {
  return emitter.burst > 0 || birthRateOf(emitter) != 0 ||
         std::ranges::any_of(emitter.bursts, [](const Burst& burst) { return burst.count > 0; });
}

bool bearsNothing(const Effect& effect, const Emitter& emitter) {
  if (emitter.maxParticles == 0) return true;
  const Emitter* parent = parentOf(effect, emitter);
  if (parent == nullptr) return !bearsByTime(emitter) && emitter.rateOverDistance == 0;
  if (bearsNothing(effect, *parent)) return true;
  if (emitter.descent.bornOn == BornOn::Path)
    return birthRateOf(emitter) == 0 && emitter.rateOverDistance == 0;
  return emitter.burst == 0 || (emitter.descent.bornOn == BornOn::Collision && parent->forces.planes.empty());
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

/// A factor at birth comes before the clamp, and Creator's 3D system has no floor on a size.
void settleAppearance(const Effect& effect, Emitter& emitter) {
  constexpr float kNoBound = std::numeric_limits<float>::infinity();
  settle(emitter.radius, -kNoBound, kNoBound);
  settle(emitter.rotation, -kNoBound, kNoBound);
  if (isCreators3d(effect) || emitter.overLoop != OverLoop()) return;
  if (!emitter.descent.inheritSize) settle(emitter.size, 0, kNoBound);
  if (!emitter.descent.inheritColor) settle(emitter.color, 0, 1);
}

/// Only a plain timeline has a simple bound.
bool neverFills(const Effect& effect, const Emitter& emitter, std::uint32_t fps) {
  if (emitter.hasParent() || emitter.loop || emitter.rateOverDistance > 0 || variesOverLoop(emitter) ||
      isCreators3d(effect) || (effect.timeScale != 1 && effect.timing != Timing::Fixed))
    return false;
  const double step = stepSecondsOf(effect, std::min(fps, measure::kDefaultFps));
  // An engine's lives may round up by a step, and its clock stops as soon as the last slot is taken.
  const double spare = effect.timing == Timing::Fixed && !emitter.smoothBirths ? 0 : 1;
  return std::ceil(demandOf(emitter, emitter.life.max() + spare * step, step)) + spare <=
         emitter.maxParticles;
}

bool varies(const Random& random) {
  return !random.isConstant();
}

bool varies(const Curve& curve) {
  return curve.isRandom();
}

template <std::size_t N>
bool varies(const OverLife<N>& quantity) {
  const auto any = [](const std::array<Random, N>& draws) {
    return !std::all_of(draws.begin(), draws.end(), std::mem_fn(&Random::isConstant));
  };
  return any(quantity.start) || (quantity.end && any(*quantity.end)) ||
         (quantity.curve && varies(*quantity.curve));
}

/// The other types draw nothing.
template <typename T>
bool varies(const T&) {
  return false;
}

template <typename T>
bool varies(const std::optional<T>& value) {
  return value && varies(*value);
}

}  // namespace

void copyParameter(const Parameter<Emitter>& parameter, const Emitter& from, Emitter& to) {
  std::visit(
      [&](auto* member) { *member = *parameter.member.as<std::remove_pointer_t<decltype(member)>>(from); },
      parameter.member.in(to));
}

Emitter withoutIdleKeys(const Effect& effect, const Emitter& emitter) {
  const Emitter defaults;
  Emitter form = emitter;
  for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
    if (!reasonIgnored(parameter, emitter).empty()) copyParameter(parameter, defaults, form);
  }
  if (emitter.hasParent()) form.exactDuration = 0;
  // There, a loop of no length emits for ever.
  if (isCreators3d(effect) && !emitter.hasParent() && emitter.duration != kEndless) form.loop = emitter.loop;
  return form;
}

bool showsNothing(const Effect& effect, const Emitter& emitter) {
  if (bearsNothing(effect, emitter)) return true;
  // A life of 0 still ends in a death. A birth within a step, or in Creator's 3D system, lengthens it.
  const bool isLengthened = isCreators3d(effect) || emitter.overLoop.life || emitter.smoothBirths ||
                            emitter.rateOverDistance > 0 || emitter.descent.bornOn == BornOn::Path;
  return emitter.life.max() <= 0 && !isLengthened && !hasChildren(effect, emitter);
}

bool awaitsMoving(const Effect& effect, const Emitter& emitter) {
  return !showsNothing(effect, emitter) && !bearsByTime(founderOf(effect, emitter));
}

bool isRandom(const Effect& effect, const Emitter& emitter) {
  if (showsNothing(effect, emitter)) return false;
  const Emitter form = withoutIdleKeys(effect, emitter);
  for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
    if (std::visit([](const auto* member) { return varies(*member); }, parameter.member.in(form)))
      return true;
  }
  if (form.motion == Motion::Polar) return !form.angle;
  if (form.shapeDetail.jitter != Vec3{} || (form.noise.isOn() && isCreators3d(effect))) return true;
  const bool aimed = form.angle || form.shape == Shape::Box || form.shape == Shape::Rectangle ||
                     form.shape == Shape::Patch || form.shape == Shape::Cone || form.shape == Shape::Sector ||
                     form.shape == Shape::Edge;
  return form.shapeParams != Vec3{} || (!aimed && (!form.speed.isZero() || form.alignToLaunch));
}

Emitter silenced(const Emitter& emitter) {
  return {.id = emitter.id, .maxParticles = 1};
}

Emitter canonicalForm(const Effect& effect, const Emitter& emitter, std::uint32_t fps) {
  if (showsNothing(effect, emitter) || (isOnlyDrawn(effect, emitter) && !hasChildren(effect, emitter)))
    return silenced(emitter);
  Emitter form = withoutIdleKeys(effect, emitter);
  const Look& look = emitter.look;
  form.look = {.drawOrder = look.drawOrder, .tileColumns = look.tileColumns, .tileRows = look.tileRows};
  form.extras = {};
  const bool inWorld = isInWorld(effect, emitter, true);
  form.space =
      inWorld != isInWorld(effect, emitter, false) ? Space::Host : (inWorld ? Space::World : Space::Local);
  if (!inWorld && !form.hasParent()) form.inheritVelocity = 0;

  const double rate = birthRateOf(form, effect.timing);
  const BirthRule births = traitsOf(effect.timing).births;
  const bool dividesInFloats = births == BirthRule::Quotient || births == BirthRule::FloatCountdown;
  if (!dividesInFloats && std::isfinite(rate)) form.rate = rate;
  std::erase_if(form.bursts, [](const Burst& burst) { return burst.count == 0; });
  for (Burst& burst : form.bursts) {
    if (burst.cycles == 1) burst.interval = 0;
  }
  if (rate == 0 && form.rateOverDistance == 0 && !form.loop && !variesOverLoop(form) && !isCreators3d(effect))
    form.duration = kEndless;
  if (form.rate && neverFills(effect, form, fps)) form.maxParticles = limits::kParticles;
  settleAppearance(effect, form);
  return form;
}

std::string editShownByMoving(const Effect& before, const Effect& after) {
  constexpr std::string_view kWhen = "only when the game moves the effect, which no replay does";
  const bool single = before.emitters.size() == 1 && after.emitters.size() == 1;
  for (const Emitter& now : after.emitters) {
    const auto was =
        single ? before.emitters.begin() : std::ranges::find(before.emitters, now.id, &Emitter::id);
    if (was == before.emitters.end() || showsNothing(before, *was) || showsNothing(after, now)) continue;
    const Emitter one = canonicalForm(before, *was, measure::kDefaultFps);
    const Emitter other = canonicalForm(after, now, measure::kDefaultFps);
    // A sub-emitter takes its distance and velocity from its parent's particles.
    const bool isRoot = !was->hasParent() && !now.hasParent();
    ParameterId edited = ParameterId::None;
    if (isRoot && one.inheritVelocity != other.inheritVelocity) edited = ParameterId::InheritVelocity;
    if (one.space != other.space && was->space != now.space) edited = ParameterId::Space;
    if (isRoot && one.rateOverDistance != other.rateOverDistance) edited = ParameterId::RateOverDistance;
    if (edited != ParameterId::None)
      return fmt::format("{}{} shows {}", keyOf(edited), single ? "" : " of " + inQuotes(now.id), kWhen);
    if (one != other && awaitsMoving(before, *was) && awaitsMoving(after, now))
      return fmt::format("{} has particles {}", inQuotes(now.id), kWhen);
  }
  return {};
}

}  // namespace fx::particles

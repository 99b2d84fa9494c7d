#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "effect/json/emitter_parts.h"
#include "effect/json/emitter_reader.h"
#include "effect/json/quantity_reader.h"
#include "effect/json/vocabulary.h"

namespace fx::json {
namespace {

Burst readBurst(const Field& field, Extras& extras) {
  Burst burst;
  ObjectReader object(field);
  object.optional("time").read(burst.time, kNotNegative);
  object.required("count").read(burst.count);
  const Field cycles = object.optional("cycles");
  if (cycles.read(burst.cycles, {.min = -1}) && burst.cycles == 0) {
    cycles.fail(rules::kOutOfRange, "cycles is 0, but must be at least 1, or -1 for ever");
  }
  const bool repeats = burst.cycles != 1;
  const Field interval = repeats ? object.required("interval") : object.optional("interval");
  if (interval.read(burst.interval, repeats ? kPositive : kNotNegative) && repeats &&
      std::max<double>(burst.count, 1) > limits::kBirthsPerSecond * burst.interval) {
    interval.fail(rules::kLimitExceeded,
                  fmt::format("this burst repeats faster than the limit of {} births a second",
                              limits::kBirthsPerSecond));
  }
  extras.keepUnknown(object);
  return burst;
}

Attractor readAttractor(const Field& field, Extras& extras) {
  Attractor attractor;
  ObjectReader object(field);
  object.optional("position").read(attractor.position);
  object.required("strength").read(attractor.strength);
  object.optional("radius").read(attractor.radius, kNotNegative);
  extras.keepUnknown(object);
  return attractor;
}

Plane readPlane(const Field& field, Extras& extras) {
  Plane plane;
  ObjectReader object(field);
  object.optional("position").read(plane.position);
  const Field normal = object.optional("normal");
  if (normal.read(plane.normal) && plane.normal == Vec3{}) {
    normal.fail(rules::kOutOfRange, "normal is [0, 0, 0], which points nowhere", "a floor has [0, 1, 0]");
  }
  object.optional("bounce").read(plane.bounce, kZeroToOne);
  object.optional("friction").read(plane.friction, kZeroToOne);
  extras.keepUnknown(object);
  return plane;
}

void readBlendFactor(const Field& field, std::int32_t& factor) {
  std::size_t index = 0;
  if (parseDouble(trimmed(field->text))) {
    field.read(factor);
  } else if (field.read(index, kFactorNames, rules::kBlendInvalid)) {
    factor = kNamedFactors[index];
  }
}

class Version2Emitter {
 public:
  explicit Version2Emitter(const Field& field) : object_(field), extras_(field, object_.optional("extras")) {}

  Emitter read(Timing timing) && {
    readId(object_.required("id"), emitter_);
    readCapacity(object_.required("maxParticles"), timing == Timing::Fixed ? 1 : 0, emitter_);
    readEmission();
    readMotion();
    readForces();
    readOverLife(object_.optional("size"), emitter_.size, extras_);
    readOverLife(object_.optional("rotation"), emitter_.rotation, extras_);
    readOverLife(object_.optional("color"), emitter_.color, extras_);
    readLook();
    extras_.keepUnknown(object_);
    emitter_.extras = extras_.take();
    return std::move(emitter_);
  }

 private:
  /// A member that counts under one kind of motion only.
  Field under(Motion motion, std::string_view key) {
    Field field = object_.optional(key);
    if (field && emitter_.motion != motion) {
      field.reportKey(rules::kKeyUnused, fmt::format("{} is ignored, because the emitter's motion is {}", key,
                                                     kMotionNames.of(emitter_.motion)));
    }
    return field;
  }

  Field cartesian(std::string_view key) { return under(Motion::Cartesian, key); }

  void readEmission() {
    const Field rate = object_.optional("rate");
    if (rate && rate->text == kAutoRate) {
      emitter_.rate.reset();
    } else {
      readRate(rate, emitter_);
    }
    object_.optional("burst").read(emitter_.burst);
    for (const Field& burst : object_.optional("bursts").elements(limits::kBursts)) {
      emitter_.bursts.push_back(readBurst(burst, extras_));
    }
    object_.optional("duration").read(emitter_.duration);
    object_.optional("delay").read(emitter_.delay, kNotNegative);
    const Field prewarm = object_.optional("prewarm");
    if (withinLimit(prewarm, limits::kPrewarmSeconds, "seconds"))
      prewarm.read(emitter_.prewarm, kNotNegative);
    const Field life = object_.optional("life");
    readRandom(life, emitter_.life, extras_);
    checkLife(life, emitter_);
  }

  void readMotion() {
    object_.optional("position").read(emitter_.position);
    object_.optional("motion").read(emitter_.motion, kMotionNames);
    if (const Field angle = object_.optional("angle")) readRandom(angle, emitter_.angle.emplace(), extras_);
    object_.optional("flip").read(emitter_.flip);
    const Field shape = cartesian("shape");
    readShape(shape, cartesian("shapeParams"), kShapeNames.all.size(), emitter_);
    readRandom(cartesian("speed"), emitter_.speed, extras_);
    if (const Field curve = cartesian("speedCurve")) emitter_.speedCurve = readCurve(curve, 1, 2, extras_);
    cartesian("alignToLaunch").read(emitter_.alignToLaunch);
    readOverLife(under(Motion::Polar, "radius"), emitter_.radius, extras_);
    readRandom(under(Motion::Polar, "angularSpeed"), emitter_.angularSpeed, extras_);
  }

  void readForces() {
    Forces& forces = emitter_.forces;
    cartesian("gravity").read(forces.gravity);
    readRandom(cartesian("radialAcceleration"), forces.radial, extras_);
    readRandom(cartesian("tangentialAcceleration"), forces.tangential, extras_);
    cartesian("wind").read(forces.wind);
    cartesian("drag").read(forces.drag, kNotNegative);
    for (const Field& attractor : cartesian("attractors").elements(limits::kAttractors)) {
      forces.attractors.push_back(readAttractor(attractor, extras_));
    }
    for (const Field& plane : cartesian("planes").elements(limits::kPlanes)) {
      forces.planes.push_back(readPlane(plane, extras_));
    }
  }

  void readLook() {
    Look& look = emitter_.look;
    const Field blend = object_.optional("blend");
    if (!blend.isArray()) {
      readBlendName(blend, look);
    } else if (const auto factors = blend.tuple(2, "[source factor, destination factor]"); !factors.empty()) {
      readBlendFactor(factors[0], look.blend.source);
      readBlendFactor(factors[1], look.blend.destination);
    }
    look.premultiplyTexture = look.blend == kPremultipliedBlend;
    object_.optional("premultiplyTexture").read(look.premultiplyTexture);
    readTexture(object_.optional("texture"));
    readSubTexture(object_.optional("subTexture"), look);
    object_.optional("keepAspect").read(look.keepAspect);
    object_.optional("softParticle").read(look.softParticle);
    object_.optional("drawOrder").read(look.drawOrder, kDrawOrderNames);
  }

  void readTexture(const Field& field) {
    if (!field.isObject()) return readAtlasKey(field, emitter_.look);
    ObjectReader texture(field);
    emitter_.look.texture.kind = TextureName::Kind::File;
    texture.required("file").read(emitter_.look.texture.name);
    extras_.keepUnknown(texture);
  }

  ObjectReader object_;
  Extras extras_;
  Emitter emitter_;
};

}  // namespace

Emitter readVersion2Emitter(const Field& field, Timing timing) {
  return Version2Emitter(field).read(timing);
}

}  // namespace fx::json

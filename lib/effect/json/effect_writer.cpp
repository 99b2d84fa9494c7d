#include "effect/json/effect_writer.h"

#include <algorithm>
#include <span>

#include "effect/json/vocabulary.h"

namespace fx::json {
namespace {

Value valueOf(bool value) {
  return Value::boolean(value);
}

Value valueOf(std::int32_t value) {
  return Value::integer(value);
}

Value valueOf(std::uint32_t value) {
  return Value::integer(value);
}

/// -0 equals 0, so it is written the same.
Value valueOf(float value) {
  return Value::real(value == 0 ? 0.0F : value);
}

Value valueOf(std::span<const float> numbers) {
  Value list = Value::array();
  for (const float number : numbers) list.add(valueOf(number));
  return list;
}

Value baseAndSpread(Value base, Value spread) {
  Value object = Value::object();
  object.add("base", std::move(base));
  object.add("spread", std::move(spread));
  return object;
}

Value valueOf(const Random& random) {
  if (random.isConstant()) return valueOf(random.first);
  if (random.form == Random::Form::Range) return valueOf(std::array{random.first, random.second});
  return baseAndSpread(valueOf(random.first), valueOf(random.second));
}

Value valueOf(const std::array<Random, 1>& single) {
  return valueOf(single[0]);
}

Value valueOf(const std::array<Random, 4>& color) {
  const auto isSpread = [](const Random& channel) { return channel.form == Random::Form::Spread; };
  const auto isConstant = [](const Random& channel) { return channel.isConstant(); };
  if (std::all_of(color.begin(), color.end(), isSpread) &&
      !std::all_of(color.begin(), color.end(), isConstant)) {
    return baseAndSpread(
        valueOf(std::array{color[0].first, color[1].first, color[2].first, color[3].first}),
        valueOf(std::array{color[0].second, color[1].second, color[2].second, color[3].second}));
  }
  Value list = Value::array();
  for (const Random& channel : color) list.add(valueOf(channel));
  return list;
}

template <typename T, std::size_t N>
std::string_view nameAmong(const T& value, const std::array<T, N>& named,
                           const std::array<std::string_view, N>& names) {
  const auto found = std::find(named.begin(), named.end(), value);
  return found == named.end() ? "" : names[found - named.begin()];
}

Value valueOf(const Blend& blend) {
  if (const auto name = nameAmong(blend, kNamedBlends, kBlendNames); !name.empty())
    return Value::string(name);
  Value pair = Value::array();
  for (const std::int32_t factor : {blend.source, blend.destination}) {
    const std::string_view name = nameAmong(factor, kNamedFactors, kFactorNames);
    pair.add(name.empty() ? valueOf(factor) : Value::string(name));
  }
  return pair;
}

Value valueOf(const TextureName& texture) {
  if (texture.kind != TextureName::Kind::File) return Value::string(texture.name);
  Value object = Value::object();
  object.add("file", Value::string(texture.name));
  return object;
}

template <std::size_t N>
Value valueOf(const OverLife<N>& quantity);

/// Adds a member unless it has its default.
template <typename T>
void put(Value& object, std::string_view key, const T& value, const T& byDefault = {}) {
  if (value != byDefault) object.add(key, valueOf(value));
}

// Not a template: GCC merges the equal instances of one, and then warns about the bounds of their arrays.
void putName(Value& object, std::string_view key, std::size_t index,
             std::span<const std::string_view> names) {
  if (index != 0) object.add(key, Value::string(names[index]));
}

/// The same for an enumeration, whose default is its first value.
template <typename Enum, std::size_t N>
void put(Value& object, std::string_view key, Enum value, const Names<Enum, N>& names) {
  putName(object, key, static_cast<std::size_t>(value), names.all);
}

template <typename T, typename Write>
void putList(Value& object, std::string_view key, const std::vector<T>& items, const Write& write) {
  if (items.empty()) return;
  Value& list = object.add(key, Value::array());
  for (const T& item : items) write(list.add(Value::object()), item);
}

Value curveValue(const Curve& curve, std::size_t components) {
  Value object = Value::object();
  putList(object, "keys", curve.keys, [&](Value& to, const CurveKey& key) {
    to.add("t", valueOf(key.time));
    to.add("v", components == 1 ? valueOf(key.value[0]) : valueOf(key.value));
    put(to, "interp", key.interpolation, kInterpolationNames);
    if (key.interpolation == Interpolation::Bezier) to.add("handles", valueOf(key.handles));
  });
  put(object, "mode", curve.mode, kCurveModeNames);
  put(object, "overshoot", curve.overshoot);
  return object;
}

template <std::size_t N>
Value valueOf(const OverLife<N>& quantity) {
  if (quantity.curve) {
    Value object = curveValue(*quantity.curve, N);
    put(object, "scale", quantity.start, OverLife<N>::constant(1).start);
    return object;
  }
  if (!quantity.end) return valueOf(quantity.start);
  Value object = Value::object();
  object.add("start", valueOf(quantity.start));
  object.add("end", valueOf(*quantity.end));
  return object;
}

void putEmission(Value& object, const Emitter& emitter) {
  if (emitter.rate != 0.0)
    object.add("rate", emitter.rate ? Value::real(*emitter.rate) : Value::string(kAutoRate));
  put(object, "burst", emitter.burst);
  putList(object, "bursts", emitter.bursts, [](Value& to, const Burst& burst) {
    put(to, "time", burst.time);
    to.add("count", valueOf(burst.count));
    put(to, "cycles", burst.cycles, 1);
    put(to, "interval", burst.interval);
  });
  put(object, "duration", emitter.duration, kEndless);
  put(object, "delay", emitter.delay);
  put(object, "prewarm", emitter.prewarm);
  put(object, "life", emitter.life, Emitter().life);
}

void putLaunch(Value& object, const Emitter& emitter) {
  put(object, "position", emitter.position);
  put(object, "motion", emitter.motion, kMotionNames);
  put(object, "shape", emitter.shape, kShapeNames);
  const ShapeSignature signature = signatureOf(emitter.shape);
  if (signature.most > 0) {
    const std::size_t count = emitter.shapeParams[signature.most - 1] == 0 ? signature.least : signature.most;
    object.add("shapeParams", valueOf(std::span(emitter.shapeParams).first(count)));
  }
  if (emitter.angle) object.add("angle", valueOf(*emitter.angle));
  put(object, "speed", emitter.speed);
  if (emitter.speedCurve) object.add("speedCurve", curveValue(*emitter.speedCurve, 1));
  put(object, "radius", emitter.radius);
  put(object, "angularSpeed", emitter.angularSpeed);
  put(object, "flip", emitter.flip, 1);
}

void putForces(Value& object, const Forces& forces) {
  put(object, "gravity", forces.gravity);
  put(object, "radialAcceleration", forces.radial);
  put(object, "tangentialAcceleration", forces.tangential);
  put(object, "wind", forces.wind);
  put(object, "drag", forces.drag);
  putList(object, "attractors", forces.attractors, [](Value& to, const Attractor& attractor) {
    put(to, "position", attractor.position);
    to.add("strength", valueOf(attractor.strength));
    put(to, "radius", attractor.radius);
  });
  putList(object, "planes", forces.planes, [](Value& to, const Plane& plane) {
    put(to, "position", plane.position);
    put(to, "normal", plane.normal, Plane().normal);
    put(to, "bounce", plane.bounce, Plane().bounce);
    put(to, "friction", plane.friction);
  });
}

void putLook(Value& object, const Look& look) {
  put(object, "blend", look.blend);
  put(object, "texture", look.texture);
  put(object, "premultiplyTexture", look.premultiplyTexture, look.blend == kPremultipliedBlend);
  put(object, "subTexture", look.subTexture, Look().subTexture);
  put(object, "keepAspect", look.keepAspect);
  put(object, "softParticle", look.softParticle);
  put(object, "drawOrder", look.drawOrder, kDrawOrderNames);
}

void putExtras(Value& object, const Value& extras) {
  if (!extras.children.empty()) object.add("extras", extras);
}

Value emitterValue(const Emitter& emitter) {
  const Emitter defaults;
  Value object = Value::object();
  object.add("id", Value::string(emitter.id));
  object.add("maxParticles", valueOf(emitter.maxParticles));
  putEmission(object, emitter);
  putLaunch(object, emitter);
  putForces(object, emitter.forces);
  put(object, "size", emitter.size, defaults.size);
  put(object, "rotation", emitter.rotation);
  put(object, "alignToLaunch", emitter.alignToLaunch);
  put(object, "color", emitter.color, defaults.color);
  putLook(object, emitter.look);
  putExtras(object, emitter.extras);
  return object;
}

}  // namespace

Value writeEffect(const Effect& effect) {
  Value root = Value::object();
  root.add("version", Value::integer(2));
  put(root, "seed", effect.seed);
  put(root, "rng", effect.generator, kGeneratorNames);
  put(root, "timing", effect.timing, kTimingNames);
  put(root, "colorSpace", effect.colorSpace, kColorSpaceNames);
  Value& emitters = root.add("emitters", Value::array());
  for (const Emitter& emitter : effect.emitters) emitters.add(emitterValue(emitter));
  putExtras(root, effect.extras);
  return root;
}

}  // namespace fx::json

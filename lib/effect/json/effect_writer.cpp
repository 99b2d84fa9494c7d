#include "effect/json/effect_writer.h"

#include <algorithm>
#include <span>
#include <type_traits>

#include "effect/json/vocabulary.h"
#include "effect/parameter_use.h"

namespace fx::json {
namespace {

// One `valueOf` for each type of parameter. Baselines fingerprint these spellings, so they never change.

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

/// A colour whose channels are all spreads, as a plist's are, has the shorter form {base, spread}.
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

Value keysValue(const std::vector<CurveKey>& keys, std::size_t components) {
  Value list = Value::array();
  for (const CurveKey& key : keys) {
    Value& to = list.add(Value::object());
    to.add("t", valueOf(key.time));
    to.add("v", components == 1 ? valueOf(key.value[0]) : valueOf(key.value));
    if (key.interpolation != Interpolation::Linear)
      to.add("interp", Value::string(kInterpolationNames.of(key.interpolation)));
    if (key.interpolation == Interpolation::Bezier) to.add("handles", valueOf(key.handles));
  }
  return list;
}

Value curveValue(const Curve& curve, std::size_t components) {
  Value object = Value::object();
  object.add("keys", keysValue(curve.keys, components));
  if (!curve.otherKeys.empty()) object.add("otherKeys", keysValue(curve.otherKeys, components));
  if (curve.mode != CurveMode::Clamp) object.add("mode", Value::string(kCurveModeNames.of(curve.mode)));
  if (curve.overshoot) object.add("overshoot", valueOf(true));
  if (curve.readAt != ReadAt::Time) object.add("readAt", Value::string(kReadAtNames.of(curve.readAt)));
  return object;
}

template <std::size_t N>
Value valueOf(const OverLife<N>& quantity) {
  if (quantity.curve) {
    Value object = curveValue(*quantity.curve, N);
    if (quantity.start != OverLife<N>::constant(1).start) object.add("scale", valueOf(quantity.start));
    return object;
  }
  if (!quantity.end) return valueOf(quantity.start);
  Value object = Value::object();
  object.add("start", valueOf(quantity.start));
  object.add("end", valueOf(*quantity.end));
  return object;
}

Value valueOf(const std::string& text) {
  return Value::string(text);
}

Value valueOf(const std::optional<double>& rate) {
  return rate ? Value::real(*rate) : Value::string(kAutoRate);
}

Value valueOf(const std::optional<Random>& random) {
  return random ? valueOf(*random) : Value();
}

Value valueOf(const std::optional<Curve>& curve) {
  return curve ? curveValue(*curve, 1) : Value();
}

Value valueOf(const std::optional<OverLife<1>>& quantity) {
  return quantity ? valueOf(*quantity) : Value();
}

template <typename Enum>
requires std::is_enum_v<Enum> Value valueOf(Enum value) {
  return Value::string(namesOf(value)[static_cast<std::size_t>(value)]);
}

template <typename Owner>
void putParameters(Value& object, const Owner& owner);

template <typename Entry>
Value valueOf(const std::vector<Entry>& entries) {
  Value list = Value::array();
  for (const Entry& entry : entries) putParameters(list.add(Value::object()), entry);
  return list;
}

/// As many numbers as the shape takes, less the optional last ones that are 0.
Value shapeParamsValue(const Emitter& emitter) {
  const ShapeSignature shape = signatureOf(emitter.shape);
  std::size_t count = shape.most;
  while (count > shape.least && emitter.shapeParams[count - 1] == 0) --count;
  return valueOf(std::span(emitter.shapeParams).first(count));
}

Value exactLifeValue(const Emitter& emitter) {
  Value base = Value::real(meanLifeOf(emitter));
  return emitter.life.isConstant() ? base : baseAndSpread(std::move(base), valueOf(emitter.life.second));
}

template <typename Owner>
Value valueOf(const Parameter<Owner>& parameter, const Owner& owner) {
  if constexpr (std::is_same_v<Owner, Emitter>) {
    if (parameter.id == ParameterId::Life && owner.exactLife != 0 && owner.life.form == Random::Form::Spread)
      return exactLifeValue(owner);
    if (parameter.id == ParameterId::Duration && owner.exactDuration != 0)
      return Value::real(durationOf(owner));
    if (parameter.id == ParameterId::ShapeParams) return shapeParamsValue(owner);
  }
  return std::visit([](const auto* member) { return valueOf(*member); }, parameter.member.in(owner));
}

template <typename Owner>
bool isWritten(const Parameter<Owner>& parameter, const Owner& owner, const Owner& defaults) {
  if constexpr (std::is_same_v<Owner, Emitter>) {
    if (parameter.id == ParameterId::ShapeParams) return signatureOf(owner.shape).most > 0;
    if (parameter.id == ParameterId::Life && owner.exactLife != 0) return true;
    if (parameter.id == ParameterId::Duration && owner.exactDuration != 0) return true;
    if (parameter.id == ParameterId::PremultiplyTexture)
      return owner.look.premultiplyTexture != premultipliesByDefault(owner.look.blend);
  }
  return parameter.required || parameter.differs(owner, defaults);
}

template <typename Owner>
void putParameters(Value& object, const Owner& owner) {
  const Owner defaults;
  for (const Parameter<Owner>& parameter : parametersOf<Owner>()) {
    if (isWritten(parameter, owner, defaults)) object.add(parameter.key, valueOf(parameter, owner));
  }
}

void putExtras(Value& object, const Value& extras) {
  if (!extras.children.empty()) object.add("extras", extras);
}

}  // namespace

Value writeEffect(const Effect& effect) {
  Value root = Value::object();
  root.add("version", Value::integer(versionFor(effect)));
  putParameters(root, effect);
  Value& emitters = root.add("emitters", Value::array());
  for (const Emitter& emitter : effect.emitters) {
    Value& object = emitters.add(Value::object());
    putParameters(object, emitter);
    putExtras(object, emitter.extras);
  }
  putExtras(root, effect.extras);
  return root;
}

template <typename Owner>
Value writeDefault(const Parameter<Owner>& parameter) {
  return parameter.required ? Value() : valueOf(parameter, Owner());
}

template Value writeDefault(const Parameter<Effect>&);
template Value writeDefault(const Parameter<Emitter>&);
template Value writeDefault(const Parameter<Burst>&);
template Value writeDefault(const Parameter<Attractor>&);
template Value writeDefault(const Parameter<Plane>&);

}  // namespace fx::json

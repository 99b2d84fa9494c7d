#include "effect/json/emitter_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <type_traits>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "effect/json/quantity_reader.h"
#include "effect/json/vocabulary.h"
#include "effect/parameter_use.h"
#include "effect/parameters.h"

namespace fx::json {
namespace {

// The keys that need more than a type and a range. As with `Field::read`, an absent one changes nothing.

/// Fails with `limit-exceeded` if the field is a number above `most`. Returns whether it is not.
bool withinLimit(const Field& field, double most, std::string_view unit) {
  const double number = field ? parseDouble(trimmed(field->text)).value_or(0) : 0;
  if (number <= most) return true;
  field.fail(rules::kLimitExceeded,
             fmt::format("{} is {}, more than the limit of {} {}", field.name(), number, most, unit));
  return false;
}

void readId(const Field& field, Emitter& emitter) {
  if (field.read(emitter.id) && emitter.id.empty()) {
    field.fail(rules::kOutOfRange, "id is empty, so the game cannot find this emitter", "give it a name");
  }
}

void readCapacity(const Field& field, std::uint32_t least, Emitter& emitter) {
  if (!withinLimit(field, limits::kParticles, "particles an effect")) return;
  field.read(emitter.maxParticles, {.min = static_cast<double>(least), .max = limits::kParticles});
}

void readRate(const Field& field, std::optional<double>& into) {
  double rate = 0;
  if (withinLimit(field, limits::kBirthsPerSecond, "births a second") && field.read(rate, kNotNegative)) {
    into = rate;
  }
}

/// Call it after reading the rate and the life.
void checkLife(const Field& life, const Emitter& emitter) {
  // A spread may reach below 0: that is how plists make bursts.
  const float lowest = std::min(emitter.life.first, emitter.life.max());
  if (!emitter.rate && emitter.life.mean() < 0) {
    life.fail(rules::kOutOfRange, "the mean life is below 0, which makes the automatic rate negative");
  } else if (lowest < 0) {
    life.report(rules::kOutOfRange, fmt::format("life has {}, but a time must be at least 0", lowest));
  }
}

void readShape(const Field& shape, const Field& params, Emitter& emitter) {
  if (shape && !readName(shape, emitter.shape)) return;
  const ShapeSignature signature = signatureOf(emitter.shape, shape.reading().version);
  if (params && !params.isArray()) {
    params.failType(signature.form);
    return;
  }
  const std::size_t count = params ? params->children.size() : 0;
  if (count < signature.least || count > signature.most) {
    const Field& place = params ? params : shape;
    place.report(rules::kShapeParams,
                 fmt::format("shapeParams has {}, but a {} takes {}", counted(count, "number"),
                             kShapeNames.of(emitter.shape), signature.form));
    // Numbers to spare leave the shape defined.
    place.reading().failed |= count < signature.least;
  }
  constexpr Bounds kHalfAngle{.min = 0, .max = 180};
  const bool startsWithAngle = emitter.shape == Shape::Cone || emitter.shape == Shape::Sector;
  std::size_t good = 0;
  for (std::size_t i = 0; i < count && i < signature.most; ++i) {
    const Bounds bounds = i == 0 && startsWithAngle ? kHalfAngle : kNotNegative;
    good += params.child(&params->children[i]).read(emitter.shapeParams[i], bounds) ? 1 : 0;
  }
  if (emitter.shape == Shape::Ring && count == 2 && good == 2) {
    checkOrder(params, emitter.shapeParams[0], emitter.shapeParams[1]);
  }
}

void readBlendName(const Field& field, Blend& into) {
  std::size_t index = 0;
  if (field.read(index, kBlendNames, rules::kBlendInvalid)) into = kNamedBlends[index];
}

void readBlendFactor(const Field& field, std::int32_t& factor) {
  std::size_t index = 0;
  if (parseDouble(trimmed(field->text))) {
    field.read(factor);
  } else if (field.read(index, kFactorNames, rules::kBlendInvalid)) {
    factor = kNamedFactors[index];
  }
}

void readAtlasKey(const Field& field, TextureName& into) {
  if (field.read(into.name) && !into.name.empty()) into.kind = TextureName::Kind::AtlasKey;
}

void readSubTexture(const Field& field, Look& look) {
  if (field.tuple(4, "[u, v, width, height]").empty() || !field.read(look.subTexture)) return;
  // Editors round each number on its own, so 0.6667 and 0.3334 still end at the edge.
  constexpr float kEdge = 1.001F;
  const auto [u, v, width, height] = look.subTexture;
  if (u < 0 || v < 0 || width > 1 || height > 1 || u + width > kEdge || v + height > kEdge) {
    field.report(rules::kOutOfRange,
                 fmt::format("subTexture covers u {:g} to {:g} and v {:g} to {:g}, which leaves the texture",
                             u, u + width, v, v + height),
                 "write [u, v, width, height] as shares of the texture, from 0 to 1");
  } else if (width <= 0 || height <= 0) {
    field.report(rules::kOutOfRange, "subTexture's width and height must be above 0");
  }
}

void readCycles(const Field& field, Bounds range, Burst& burst) {
  if (field.read(burst.cycles, range) && burst.cycles == 0) {
    field.fail(rules::kOutOfRange, "cycles is 0, but must be at least 1, or -1 for ever");
  }
}

void readRepeatInterval(const Field& field, Burst& burst) {
  if (field.read(burst.interval, kPositive) &&
      std::max<double>(burst.count, 1) > limits::kBirthsPerSecond * burst.interval) {
    field.fail(rules::kLimitExceeded,
               fmt::format("this burst repeats faster than the limit of {} births a second",
                           limits::kBirthsPerSecond));
  }
}

void readNormal(const Field& field, Plane& plane) {
  if (readVector(field, plane.normal) && plane.normal == Vec3{}) {
    field.fail(rules::kOutOfRange, "normal is [0, 0, 0], which points nowhere", "a floor has [0, 1, 0]");
  }
}

template <typename Entry>
Entry readEntry(const Field& field, Extras& extras);

/// Reads a field that is present into a member, by the member's type.
struct MemberReader {
  const Field& field;
  Bounds range;
  double limit;
  std::string_view unit;
  Extras& extras;

  void operator()(bool* into) const { field.read(*into); }
  void operator()(std::string* into) const { field.read(*into); }
  void operator()(Random* into) const { readRandom(field, *into, extras); }
  void operator()(std::optional<Random>* into) const { readRandom(field, into->emplace(), extras); }
  void operator()(std::optional<Curve>* into) const { *into = readCurve(field, 1, extras); }
  void operator()(std::optional<OverLife<1>>* into) const { readOverLife(field, into->emplace(), extras); }
  void operator()(Vec3* into) const { readVector(field, *into, range); }
  void operator()(std::array<float, 4>* into) const { readColor(field, *into, range); }

  template <typename Number>
  requires std::is_arithmetic_v<Number>
  void operator()(Number* into) const {
    if (limit == 0 || withinLimit(field, limit, unit)) field.read(*into, range);
  }

  template <typename Enum>
  requires std::is_enum_v<Enum>
  void operator()(Enum* into) const { readName(field, *into); }

  template <std::size_t N>
  void operator()(OverLife<N>* into) const {
    readOverLife(field, *into, extras);
  }

  template <typename Entry>
  void operator()(std::vector<Entry>* into) const {
    for (const Field& entry : field.elements(static_cast<std::size_t>(limit)))
      into->push_back(readEntry<Entry>(entry, extras));
  }

  void operator()(std::optional<double>* rate) const {
    if (field->text != kAutoRate) return readRate(field, *rate);
    rate->reset();
  }

  void operator()(Blend* into) const {
    if (!field.isArray()) return readBlendName(field, *into);
    const std::vector<Field> factors = field.tuple(2, "[source factor, destination factor]");
    if (factors.empty()) return;
    readBlendFactor(factors[0], into->source);
    readBlendFactor(factors[1], into->destination);
  }

  void operator()(TextureName* into) const {
    if (!field.isObject()) return readAtlasKey(field, *into);
    ObjectReader texture(field);
    into->kind = TextureName::Kind::File;
    texture.required("file").read(into->name);
    extras.keepUnknown(texture);
  }
};

template <typename Owner>
Field fieldOf(const Parameter<Owner>& parameter, ObjectReader& object) {
  if (parameter.since > object.field().reading().version) return object.field().child(nullptr);
  return parameter.required ? object.required(parameter.key) : object.optional(parameter.key);
}

template <typename Owner>
void readByType(const Parameter<Owner>& parameter, const Field& field, Owner& owner, Extras& extras) {
  if (!field) return;
  const MemberReader reader{field, parameter.range, parameter.limit, kParameterUnitNames.of(parameter.unit),
                            extras};
  std::visit(reader, parameter.member.in(owner));
}

template <typename Owner>
void readParameter(const Parameter<Owner>& parameter, ObjectReader& object, Owner& owner, Extras& extras) {
  if constexpr (std::is_same_v<Owner, Burst>) {
    if (parameter.id == ParameterId::BurstCycles)
      return readCycles(fieldOf(parameter, object), parameter.range, owner);
    if (parameter.id == ParameterId::BurstInterval && owner.cycles != 1)
      return readRepeatInterval(object.required(parameter.key), owner);
  } else if constexpr (std::is_same_v<Owner, Plane>) {
    if (parameter.id == ParameterId::PlaneNormal) return readNormal(fieldOf(parameter, object), owner);
  }
  readByType(parameter, fieldOf(parameter, object), owner, extras);
}

template <typename Entry>
Entry readEntry(const Field& field, Extras& extras) {
  Entry entry;
  ObjectReader object(field);
  for (const Parameter<Entry>& parameter : parametersOf<Entry>())
    readParameter(parameter, object, entry, extras);
  extras.keepUnknown(object);
  return entry;
}

/// A number, or the base of a random one, with all its digits. 0 for anything else.
double baseOf(const Field& field) {
  if (!field) return 0;
  const Value* base = field->find("base");
  return parseDouble(base != nullptr ? base->text : field->text).value_or(0);
}

class TableEmitter {
 public:
  TableEmitter(const Field& field, Timing timing)
      : object_(field),
        extras_(field, object_.optional("extras")),
        timing_(timing),
        shape_(field.child(nullptr)) {}

  Emitter read() && {
    for (std::size_t group = 0; group < kParameterGroupNames.all.size(); ++group) {
      for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
        if (parameter.group == static_cast<ParameterGroup>(group)) read(parameter);
      }
    }
    for (const auto& [parameter, field] : present_) {
      if (const std::string_view reason = reasonIgnored(*parameter, emitter_); !reason.empty())
        field.reportKey(rules::kKeyUnused, fmt::format("{} is ignored, because {}", parameter->key, reason));
    }
    if (traitsOf(timing_).keepsDoubles) keepDoubles(emitter_, life_, duration_);
    extras_.keepUnknown(object_);
    emitter_.extras = extras_.take();
    return std::move(emitter_);
  }

 private:
  void read(const Parameter<Emitter>& parameter) {
    const Field field = fieldOf(parameter, object_);
    if (field) present_.emplace_back(&parameter, field);
    switch (parameter.id) {
      case ParameterId::Id:
        return readId(field, emitter_);
      case ParameterId::MaxParticles:
        return readCapacity(field, timing_ == Timing::Fixed ? 1 : 0, emitter_);
      case ParameterId::Duration:
        duration_ = baseOf(field);
        return readByType(parameter, field, emitter_, extras_);
      case ParameterId::Prewarm:
        return readPrewarm(parameter, field);
      case ParameterId::Life:
        life_ = baseOf(field);
        readByType(parameter, field, emitter_, extras_);
        return checkLife(field, emitter_);
      case ParameterId::Shape:
        shape_ = field;
        return;
      case ParameterId::ShapeParams:
        return readShape(shape_, field, emitter_);
      case ParameterId::PremultiplyTexture:
        emitter_.look.premultiplyTexture = premultipliesByDefault(emitter_.look.blend);
        return readByType(parameter, field, emitter_, extras_);
      case ParameterId::SubTexture:
        return readSubTexture(field, emitter_.look);
      default:
        return readByType(parameter, field, emitter_, extras_);
    }
  }

  void readPrewarm(Parameter<Emitter> parameter, const Field& field) {
    if (traitsOf(timing_).hasCreator3dHabits) parameter.limit = limits::kCreator3dPrewarmSeconds;
    readByType(parameter, field, emitter_, extras_);
  }

  ObjectReader object_;
  Extras extras_;
  std::vector<std::pair<const Parameter<Emitter>*, Field>> present_;
  Timing timing_;
  double life_ = 0;
  double duration_ = 0;
  /// It waits for `shapeParams`, since each is judged by the other.
  Field shape_;
  Emitter emitter_;
};

}  // namespace

// By hand, not from the table: version 1 is closed, and must not learn the keys that are added there.
Emitter readVersion1Emitter(const Field& field) {
  Emitter emitter;
  ObjectReader object(field);
  Extras extras(field, field.child(nullptr));
  readId(object.required("id"), emitter);
  readCapacity(object.required("maxParticles"), 1, emitter);
  readRate(object.required("rate"), emitter.rate);
  object.expected("burst").read(emitter.burst);
  object.required("duration").read(emitter.duration);
  const Field life = object.required("life");
  readRange(life, emitter.life);
  checkLife(life, emitter);

  const Field shape = object.required("shape");
  const Field shapeParams = object.optional("shapeParams");
  if (shape) readShape(shape, shapeParams, emitter);
  readRange(object.required("speed"), emitter.speed);
  object.expected("gravity").read(emitter.forces.gravity);
  emitter.size.curve = readCurve(object.required("size"), 1, extras);
  emitter.color.curve = readCurve(object.required("color"), 4, extras);

  Look& look = emitter.look;
  readBlendName(object.expected("blend"), look.blend);
  look.premultiplyTexture = premultipliesByDefault(look.blend);
  readAtlasKey(object.expected("texture"), look.texture);
  readSubTexture(object.optional("subTexture"), look);
  object.optional("softParticle").read(look.softParticle);

  extras.keepUnknown(object);
  emitter.extras = extras.take();
  return emitter;
}

Emitter readEmitter(const Field& field, Timing timing) {
  return TableEmitter(field, timing).read();
}

void readEffectParameters(ObjectReader& object, Effect& effect, Extras& extras) {
  for (const Parameter<Effect>& parameter : parametersOf<Effect>())
    readParameter(parameter, object, effect, extras);
}

}  // namespace fx::json

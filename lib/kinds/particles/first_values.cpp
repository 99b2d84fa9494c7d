#include "kinds/particles/first_values.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "effect/json/building.h"
#include "effect/json/key_path.h"
#include "effect/json/printer.h"
#include "effect/json/vocabulary.h"
#include "effect/parameters.h"
#include "kinds/particles/lint/estimates.h"

namespace fx::particles {
namespace {

constexpr std::uint32_t kFirstChildBurst = 8;
/// One point of a trail in each step.
constexpr std::uint32_t kFirstPathRate = 60;

/// The nearest of the emitter and its ancestors whose size is a distance, and no factor.
const Emitter& ownerOfSize(const Effect& effect, const Emitter& emitter) {
  const Emitter* parent = emitter.descent.inheritSize ? parentOf(effect, emitter) : nullptr;
  return parent != nullptr ? ownerOfSize(effect, *parent) : emitter;
}

/// Whether each emitter of the effect is `ancestor`, or descends from it.
std::vector<bool> familyOf(const Effect& effect, const Emitter& ancestor) {
  std::vector<bool> isMember(effect.emitters.size());
  for (std::vector<const Emitter*> waiting{&ancestor}; !waiting.empty();) {
    const Emitter& member = *waiting.back();
    waiting.pop_back();
    isMember[static_cast<std::size_t>(&member - effect.emitters.data())] = true;
    for (const Emitter& other : effect.emitters) {
      if (other.hasParent() && other.descent.parent == member.id) waiting.push_back(&other);
    }
  }
  return isMember;
}

}  // namespace

std::vector<std::string> measuresOf(Shape shape, int version) {
  std::string_view form = json::signatureOf(shape, version).form;
  form.remove_prefix(form.rfind('[') + 1);
  form.remove_suffix(1);
  std::vector<std::string> names;
  for (const std::string_view name : split(form, ',')) {
    if (!name.empty()) names.emplace_back(trimmed(name));
  }
  return names;
}

void addFirstOrbit(gate::Control& motions, std::string radius, std::string speed) {
  motions.choices[static_cast<std::size_t>(Motion::Polar)].edits = {
      {.name = std::move(radius), .value = "100"}, {.name = std::move(speed), .value = "90"}};
}

FirstValues::FirstValues(const Effect& effect, const Emitter& emitter, const Value& written)
    : effect_(effect),
      emitter_(emitter),
      written_(written),
      // Particles of a few units are those of an effect in metres.
      length_(intervalOf(ownerOfSize(effect, emitter).size).magnitude() < 4 ? 1 : 40) {}

bool FirstValues::has(ParameterId id) const {
  return written_.find(keyOf(id)) != nullptr;
}

Edit FirstValues::set(ParameterId id, std::string value) const {
  return {Edit::Verb::Set, fmt::format("{}.{}", emitter_.id, keyOf(id)), std::move(value)};
}

Edit FirstValues::remove(ParameterId id) const {
  return {Edit::Verb::Remove, fmt::format("{}.{}", emitter_.id, keyOf(id))};
}

void FirstValues::addTo(gate::Control& control, ParameterId id) const {
  using Id = ParameterId;
  const Look& look = emitter_.look;
  if (id == Id::Motion && !has(Id::Radius) && !has(Id::AngularSpeed)) {
    addFirstOrbit(control, set(Id::Radius, "").name, set(Id::AngularSpeed, "").name);
  } else if (id == Id::Shape) {
    addMeasures(control);
  } else if (id == Id::Parent) {
    addParents(control);
  } else if (id == Id::Facing) {
    addFacings(control);
  } else if (id == Id::BornOn) {
    for (std::size_t i = 0; i < control.choices.size(); ++i)
      control.choices[i].edits = birthsOn(static_cast<BornOn>(i));
  } else if (id == Id::Height) {
    control.first = has(Id::Size) ? *written_.find(keyOf(Id::Size)) : Value::integer(1);
  } else if (id == Id::Cell) {
    control.first = json::objectOf({{"start", Value::integer(0)}, {"end", Value::integer(look.tiles())}});
  } else if (id == Id::CellRow) {
    control.first = json::listOf(std::array{0U, look.tileRows}, Value::integer);
  } else if (id >= Id::SpeedLimit && id <= Id::SpeedLimitZ) {
    const auto speed = static_cast<float>(intervalOf(emitter_.speed).magnitude());
    control.first = speed > 0 ? Value::real(speed / 2) : Value::real(length_);
  }
}

/// Another shape takes other measures. Those of version 2 will do, and leave the file's version as it is.
void FirstValues::addMeasures(gate::Control& shapes) const {
  for (std::size_t i = 0; i < shapes.choices.size(); ++i) {
    const Value measures = json::listOf(measuresOf(static_cast<Shape>(i), 2), [&](const std::string& name) {
      return Value::real(name == "half angle" ? 25 : (name == "inner radius" ? length_ / 2 : length_));
    });
    shapes.choices[i].edits = {measures.children.empty()
                                   ? remove(ParameterId::ShapeParams)
                                   : set(ParameterId::ShapeParams, json::printCompact(measures))};
  }
  shapes.removable = false;
}

void FirstValues::addParents(gate::Control& parents) const {
  parents.type = gate::Control::Type::Choice;
  parents.choices = {{"None", Value::string(""), independence()}};
  const std::vector<bool> wouldCycle = familyOf(effect_, emitter_);
  for (std::size_t i = 0; i < wouldCycle.size(); ++i) {
    if (!wouldCycle[i])
      parents.choices.push_back({effect_.emitters[i].id, Value::string(effect_.emitters[i].id)});
  }
  if (emitter_.hasParent()) return;
  const bool isTrail = emitter_.look.facing == Facing::Trail;
  parents.choiceEdits = birthsOn(isTrail ? BornOn::Path : emitter_.descent.bornOn);
  if (isTrail) parents.choiceEdits.push_back(set(ParameterId::BornOn, R"("path")"));
  // The pool now serves many parents.
  constexpr std::uint32_t kLeastPool = 256;
  if (emitter_.maxParticles < kLeastPool)
    parents.choiceEdits.push_back(set(ParameterId::MaxParticles, std::to_string(kLeastPool)));
}

void FirstValues::addFacings(gate::Control& facings) const {
  using Id = ParameterId;
  if (!has(Id::Stretch) && !has(Id::LengthScale))
    facings.choices[static_cast<std::size_t>(Facing::Stretched)].edits = {set(Id::Stretch, "0.1")};
  // A ribbon needs points that follow each other, and lie apart.
  std::vector<Edit>& trail = facings.choices[static_cast<std::size_t>(Facing::Trail)].edits;
  if (emitter_.hasParent()) {
    if (emitter_.descent.bornOn == BornOn::Path) return;
    trail = birthsOn(BornOn::Path);
    trail.insert(trail.end(), {set(Id::BornOn, R"("path")"), remove(Id::Speed)});
  } else if (emitter_.rateOverDistance == 0) {
    if (birthRateOf(emitter_) == 0) trail.push_back(set(Id::Rate, std::to_string(kFirstPathRate)));
    if (emitter_.motion == Motion::Cartesian && emitter_.shape == Shape::Point && !has(Id::Speed) &&
        !has(Id::Gravity))
      trail.insert(trail.end(), {set(Id::Speed, fmt::format("{}", 4 * length_)), set(Id::Angle, "180")});
  }
}

/// A path bears children by rates, and the other events by `burst`.
std::vector<Edit> FirstValues::birthsOn(BornOn event) const {
  using Id = ParameterId;
  const bool isPath = event == BornOn::Path;
  std::vector<Edit> edits =
      isPath ? std::vector{remove(Id::Burst)} : std::vector{remove(Id::Rate), remove(Id::RateOverDistance)};
  if (isPath && birthRateOf(emitter_) == 0 && emitter_.rateOverDistance == 0)
    edits.push_back(set(Id::Rate, std::to_string(kFirstPathRate)));
  if (!isPath && emitter_.burst == 0) edits.push_back(set(Id::Burst, std::to_string(kFirstChildBurst)));
  return edits;
}

/// Takes the parent away, with all that spoke of it.
std::vector<Edit> FirstValues::independence() const {
  using Id = ParameterId;
  std::vector<Edit> edits;
  for (const Parameter<Emitter>& row : parametersOf<Emitter>()) {
    if (row.group == ParameterGroup::Parent) edits.push_back(remove(row.id));
  }
  if (const Emitter& owner = ownerOfSize(effect_, emitter_); &owner != &emitter_) {
    const auto size = static_cast<float>(intervalOf(owner.size).magnitude());
    edits.insert(edits.end(), {set(Id::Size, json::printCompact(Value::real(size))), remove(Id::Height)});
  }
  return edits;
}

/// With room for `each` particles for every one of the parent, and its blend.
Value FirstValues::offspring(std::string_view role, std::uint32_t each, std::string_view members) const {
  constexpr std::int64_t kLargestPool = 4000;
  const std::int64_t pool =
      std::clamp<std::int64_t>(std::int64_t{emitter_.maxParticles} * each, each, kLargestPool);
  Value made = json::objectOf({{"id", Value::string(fmt::format("{}-{}", emitter_.id, role))},
                               {"parent", Value::string(emitter_.id)},
                               {"maxParticles", Value::integer(pool)}});
  for (const Value& member : json::parseTypedValue(members).children) made.add(member.key, member);
  for (const ParameterId id : {ParameterId::Blend, ParameterId::PremultiplyTexture}) {
    if (const Value* value = written_.find(keyOf(id))) made.add(keyOf(id), *value);
  }
  return made;
}

Value FirstValues::trail() const {
  return offspring("trail", 20, R"({"bornOn": "path", "facing": "trail", "rate": 60, "life": 0.3,
    "inheritSize": true, "inheritColor": true, "size": {"start": 0.6, "end": 0},
    "color": {"start": [1, 1, 1, 1], "end": [1, 1, 1, 0]}})");
}

/// It inherits neither size nor colour, since most particles have none left when they die.
Value FirstValues::child() const {
  const auto size = static_cast<float>(intervalOf(ownerOfSize(effect_, emitter_).size).magnitude());
  Value made =
      offspring("burst", kFirstChildBurst,
                fmt::format(R"({{"burst": {}, "life": [0.3, 0.6], "angle": [0, 360], "speed": [{}, {}],
    "size": {{"start": {}, "end": 0}}, "color": [1, 0.8, 0.5, 1]}})",
                            kFirstChildBurst, length_, 3 * length_, size / 2));
  // A flipbook's sheet would show all its tiles at once.
  if (const Value* texture = written_.find(keyOf(ParameterId::Texture));
      texture != nullptr && emitter_.look.tiles() == 1 && !has(ParameterId::SubTexture))
    made.add(texture->key, *texture);
  return made;
}

}  // namespace fx::particles

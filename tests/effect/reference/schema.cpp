// The schema is put together as JSON text, and then parsed and printed, which checks it and lays it out. A
// function that ends in "Of" gives the keywords of a schema without their braces, so that more can be added.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "base/limits.h"
#include "effect/json/effect_writer.h"
#include "effect/json/parser.h"
#include "effect/json/printer.h"
#include "effect/json/vocabulary.h"
#include "reference.h"

namespace fx::reference {
namespace {

using json::Bounds;
using Text = std::string;
using Texts = std::vector<std::string>;

Text joined(const Texts& parts) {
  Text text;
  for (const Text& part : parts) text += text.empty() || part.empty() ? part : ", " + part;
  return text;
}

Text inJson(std::string_view text) {
  return json::printCompact(Value::string(text));
}

Text braced(const Text& keywords) {
  return "{" + keywords + "}";
}

Text each(Texts schemas) {
  for (Text& schema : schemas) schema = braced(schema);
  return "[" + joined(schemas) + "]";
}

Text named(std::string_view key, const Text& keywords) {
  return inJson(key) + ": " + braced(keywords);
}

Text property(std::string_view key, std::string_view help, const Text& keywords, const Text& byDefault = "") {
  return named(key, joined({R"("description": )" + inJson(help), keywords,
                            byDefault.empty() ? "" : R"("default": )" + byDefault}));
}

/// Draft 7 ignores whatever stands beside a `$ref`, so it is wrapped.
Text referenceOf(std::string_view definition) {
  return fmt::format(R"("allOf": [{{"$ref": "#/definitions/{}"}}])", definition);
}

Text anyOf(const Texts& forms) {
  return R"("anyOf": )" + each(forms);
}

Text enumOf(std::span<const std::string_view> names) {
  Texts all;
  for (const std::string_view name : names) all.push_back(inJson(name));
  return R"("enum": [)" + joined(all) + "]";
}

template <typename Number = float>
Text numberOf(Bounds range = {}) {
  if (std::is_integral_v<Number>) {
    range.min = std::max<double>(range.min, std::numeric_limits<Number>::min());
    range.max = std::min<double>(range.max, std::numeric_limits<Number>::max());
  }
  const auto bound = [](std::string_view keyword, double at) {
    return std::isinf(at) ? "" : fmt::format(R"("{}": {:.10g})", keyword, at);
  };
  return joined({std::is_integral_v<Number> ? R"("type": "integer")" : R"("type": "number")",
                 bound(range.aboveMin ? "exclusiveMinimum" : "minimum", range.min),
                 bound("maximum", range.max)});
}

/// `items` is one schema for all elements, or one for each.
Text listOf(const Texts& items, std::size_t least, std::size_t most) {
  return joined({R"("type": "array", "items": )" + (items.size() == 1 ? braced(items[0]) : each(items)),
                 least == 0 ? "" : fmt::format(R"("minItems": {})", least),
                 fmt::format(R"("maxItems": {})", most)});
}

Text objectOf(Texts required, const Texts& properties) {
  for (Text& key : required) key = inJson(key);
  return joined({R"("type": "object")", required.empty() ? "" : R"("required": [)" + joined(required) + "]",
                 named("properties", joined(properties)), R"("additionalProperties": false)"});
}

Text spreadOf(const Text& base, const Text& spread) {
  return objectOf({"base", "spread"}, {property("base", "The middle of the range.", base),
                                       property("spread", "How far a draw may lie to either side.", spread)});
}

Text randomOf(Bounds range = {}) {
  return anyOf({numberOf(range),
                R"("description": "Minimum and maximum.", )" + listOf({numberOf(range)}, 2, 2),
                spreadOf(numberOf(range), numberOf(json::kNotNegative))});
}

Text curveKeyOf(const Text& value) {
  const Text share = numberOf(json::kZeroToOne);
  return objectOf(
             {"t", "v"},
             {property("t", "The share of the particle's life.", share),
              property("v", "The value at that time.", value),
              property("interp", "The segment after this key.", enumOf(kInterpolationNames.all),
                       R"("linear")"),
              property("handles",
                       "For bezier: x1, y1, x2, y2 of a cubic from (0, 0) at this key to (1, 1) at the next.",
                       listOf({share, numberOf(), share, numberOf()}, 4, 4))}) +
         R"(, "if": {"required": ["interp"], "properties": {"interp": {"const": "bezier"}}},
            "then": {"required": ["handles"]})";
}

Text curveOf(int version, std::string_view key, const Text& scale = "") {
  const Text keys = listOf({referenceOf(key)}, 1, limits::kCurveKeys);
  Texts properties{
      property("keys", "In rising order of t.", keys),
      property(
          "mode",
          Text("Outside the keys, clamp holds the end values and loop repeats the keys' span.") +
              (version < 3
                   ? ""
                   : " ping-pong repeats it to and fro, and extend follows the line through the outer keys."),
          enumOf(namesIn<CurveMode>(version)), R"("clamp")"),
      property("overshoot", "Whether a bezier segment may leave the range of its two keys.",
               R"("type": "boolean")", "false"),
      scale};
  if (version >= 3) {
    properties.push_back(
        property("otherKeys", "A second curve. Each particle draws a mix of the two.", keys));
    properties.push_back(property("readAt",
                                  "Where a particle reads the curve: at the time, at a random place of its "
                                  "own, or with flicker at a new one in each step.",
                                  enumOf(kReadAtNames.all), R"("time")"));
  }
  return objectOf({"keys"}, properties);
}

/// Four numbers, in either spelling.
Text plainColorOf(int version, Bounds range = {}) {
  const Text numbers = listOf({numberOf(range)}, 4, 4);
  return version < 3 ? numbers : anyOf({numbers, referenceOf("hexColor")});
}

Text overLifeOf(int version, std::string_view definition, std::string_view key, const Text& one) {
  const Text drawn = referenceOf(definition);
  return anyOf({drawn,
                objectOf({"start", "end"},
                         {property("start", "At birth.", drawn), property("end", "At death.", drawn)}),
                curveOf(version, key,
                        property("scale", "A factor on the curve that each particle draws.", drawn, one))});
}

template <typename Owner>
Text tableOf(int version, Texts required = {}, const Texts& before = {}, const Texts& after = {});

/// The keywords for a member, by its type.
struct TypeKeywords {
  int version;
  Bounds range;

  Text operator()(const bool*) const { return R"("type": "boolean")"; }
  Text operator()(const std::string*) const { return R"("type": "string")"; }
  Text operator()(const Random*) const { return referenceOf("random"); }
  Text operator()(const std::optional<Random>*) const { return referenceOf("random"); }
  Text operator()(const std::optional<Curve>*) const { return curveOf(version, "numberKey"); }
  Text operator()(const OverLife<1>*) const { return referenceOf("numberOverLife"); }
  Text operator()(const std::optional<OverLife<1>>*) const { return referenceOf("numberOverLife"); }
  Text operator()(const OverLife<4>*) const { return referenceOf("colorOverLife"); }

  template <typename Scalar>
  Text operator()(const Scalar*) const {
    if constexpr (std::is_enum_v<Scalar>) {
      return enumOf(namesIn<Scalar>(version));
    } else {
      static_assert(std::is_arithmetic_v<Scalar>, "a new type of parameter needs an overload here");
      return numberOf<Scalar>(range);
    }
  }

  Text operator()(const Vec3*) const { return listOf({numberOf(range)}, version < 3 ? 3 : 2, 3); }
  Text operator()(const std::array<float, 4>*) const { return plainColorOf(version, range); }

  template <typename Entry>
  Text operator()(const std::vector<Entry>*) const {
    constexpr const char* kRepeats = R"(, "if": {"properties": {"cycles": {"const": 1}}},
        "else": {"required": ["interval"], "properties": {"interval": {"exclusiveMinimum": 0}}})";
    return listOf({tableOf<Entry>(version) + (std::is_same_v<Entry, Burst> ? kRepeats : "")}, 0,
                  static_cast<std::size_t>(range.max));
  }

  Text operator()(const std::optional<double>*) const {
    return anyOf({numberOf(range), R"("const": )" + inJson(json::kAutoRate)});
  }

  Text operator()(const Blend*) const {
    const Text factor = anyOf(
        {enumOf(json::kFactorNames), R"("description": "An OpenGL constant.", )" + numberOf<std::int32_t>()});
    return anyOf({enumOf(json::kBlendNames), listOf({factor}, 2, 2)});
  }

  Text operator()(const TextureName*) const {
    const Text text = R"("type": "string")";
    return anyOf({text, objectOf({"file"}, {property("file", "Relative to the effect's folder.", text)})});
  }
};

/// With what the reader asks of the irregular keys.
template <typename Owner>
Text keywordsOf(int version, const Parameter<Owner>& parameter) {
  Bounds range = parameter.range;
  if (parameter.limit != 0) range.max = parameter.limit;
  const Owner defaults;
  Text byType = std::visit(TypeKeywords{version, range}, parameter.member.in(defaults));
  const Text corner = numberOf(json::kZeroToOne);
  const Text side = numberOf({.min = 0, .max = 1, .aboveMin = true});
  switch (parameter.id) {
    case ParameterId::Id:
      return byType + R"(, "minLength": 1)";
    case ParameterId::Life:
      return randomOf(json::kNotNegative);
    case ParameterId::Prewarm:
      return version < 3 ? byType : numberOf({.min = 0, .max = limits::kCreator3dPrewarmSeconds});
    case ParameterId::ShapeParams:
      return R"("type": "array")";
    case ParameterId::SubTexture:
      return listOf({corner, corner, side, side}, 4, 4);
    case ParameterId::BurstCycles:
      return byType + R"(, "not": {"const": 0})";
    case ParameterId::PlaneNormal:
      return byType +
             (version < 3 ? R"(, "not": {"const": [0, 0, 0]})" : R"(, "not": {"items": {"const": 0}})");
    default:
      return byType;
  }
}

template <typename Owner>
Text describe(int version, const Parameter<Owner>& parameter) {
  Text help(parameter.help);
  for (std::size_t i = 1; parameter.id == ParameterId::ShapeParams && i < namesIn<Shape>(version).size(); ++i)
    help +=
        fmt::format(" {}: {}.", kShapeNames.all[i], json::signatureOf(static_cast<Shape>(i), version).form);
  if (parameter.unit != ParameterUnit::None)
    help += fmt::format(" Unit: {}.", kParameterUnitNames.of(parameter.unit));
  if (!parameter.appliesTo(Motion::Polar)) help += " Cartesian motion only.";
  if (!parameter.appliesTo(Motion::Cartesian)) help += " Polar motion only.";
  return help;
}

/// An object with an owner's parameters, between properties that are none.
template <typename Owner>
Text tableOf(int version, Texts required, const Texts& before, const Texts& after) {
  Texts properties = before;
  for (const Parameter<Owner>& parameter : parametersOf<Owner>()) {
    if (parameter.since > version) continue;
    if (parameter.required) required.emplace_back(parameter.key);
    const Value byDefault = json::writeDefault(parameter);
    properties.push_back(property(parameter.key, describe(version, parameter), keywordsOf(version, parameter),
                                  byDefault.kind == Value::Kind::Null ? "" : json::printCompact(byDefault)));
  }
  properties.push_back(joined(after));
  return objectOf(required, properties);
}

/// What each shape asks of `shapeParams`.
Text shapeRules(int version) {
  Texts rules{R"("if": {"properties": {"shape": {"const": "point"}}},
                 "then": {"properties": {"shapeParams": {"maxItems": 0}}})"};
  for (std::size_t i = 1; i < namesIn<Shape>(version).size(); ++i) {
    const json::ShapeSignature shape = json::signatureOf(static_cast<Shape>(i), version);
    Texts items{numberOf(json::kNotNegative)};
    if (shape.form.starts_with("[half angle")) items.insert(items.begin(), numberOf({.min = 0, .max = 180}));
    if (items.size() > 1) items.resize(shape.most, items.back());
    rules.push_back(
        fmt::format(R"("if": {{"required": ["shape"], "properties": {{"shape": {{"const": "{}"}}}}}},
                                   "then": {{"required": ["shapeParams"], "properties": {{{}}}}})",
                    kShapeNames.all[i], named("shapeParams", listOf(items, shape.least, shape.most))));
  }
  return R"("allOf": )" + each(rules);
}

}  // namespace

std::string effectSchema(int version) {
  const Text extras =
      property("extras", "Anything that should travel with the file. It never changes how the effect plays.",
               R"("type": "object")", "{}");
  const Text plainColor = plainColorOf(version);
  Texts colors{listOf({referenceOf("random")}, 4, 4),
               spreadOf(plainColor, listOf({numberOf(json::kNotNegative)}, 4, 4))};
  if (version >= 3) colors.push_back(referenceOf("hexColor"));
  const Texts definitions{
      named("emitter", joined({tableOf<Emitter>(version, {}, {}, {extras}), shapeRules(version)})),
      named("random", randomOf()),
      named("color", anyOf(colors)),
      version < 3 ? ""
                  : named("hexColor", R"("type": "string", "pattern": "^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$")"),
      named("numberOverLife", overLifeOf(version, "random", "numberKey", "1")),
      named("colorOverLife", overLifeOf(version, "color", "colorKey", "[1, 1, 1, 1]")),
      named("numberKey", curveKeyOf(numberOf())),
      named("colorKey", curveKeyOf(plainColor))};
  const Text text = braced(joined(
      {R"("$schema": "http://json-schema.org/draft-07/schema#",
          "$comment": "Generated from lib/effect/parameters.cpp by effect_reference --write. Do not edit.")",
       fmt::format(R"("title": "fxgate effect, version {}")", version),
       R"("description": "A particle effect. Times are seconds and angles degrees.")",
       tableOf<Effect>(version, {"version", "emitters"},
                       {named("$schema", R"("type": "string")"),
                        property("version", "The format's version.", fmt::format(R"("const": {})", version))},
                       {property("emitters", "Drawn in this order.",
                                 listOf({referenceOf("emitter")}, 0, limits::kEmitters)),
                        extras}),
       R"("if": {"properties": {"timing": {"const": "fixed"}}},
          "then": {"properties": {"emitters": {"items": {"properties": {"maxParticles": {"minimum": 1}}}}}})",
       named("definitions", joined(definitions))}));

  const SourceText source{"the generated schema", text};
  Findings findings;
  Reporter reporter(source, findings);
  const Document document = json::parse(reporter);
  if (!document.complete) throw std::logic_error(headline(findings.front()));
  return json::print(document.root);
}

}  // namespace fx::reference

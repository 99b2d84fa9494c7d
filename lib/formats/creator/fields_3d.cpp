#include "formats/creator/fields_3d.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/number.h"
#include "base/text.h"
#include "effect/json/key_path.h"
#include "effect/parameters.h"
#include "formats/creator/field_paths.h"
#include "formats/creator/particle_component.h"

namespace fx::creator {
namespace {

using Id = ParameterId;

constexpr auto kPlainFields = std::to_array<std::string_view>(
    {"_capacity", "duration", "loop", "_prewarm", "playOnAwake", "_simulationSpace", "scaleSpace",
     "simulationSpeed", "startSize3D", "startRotation3D", "_renderCulling", "_cullingMode", "_aabbHalfX",
     "_aabbHalfY", "_aabbHalfZ", "_enabled"});

constexpr auto kLinkedFields = std::to_array<std::string_view>({"startLifetime",
                                                                "startSpeed",
                                                                "startSize",
                                                                "startSizeY",
                                                                "startSizeZ",
                                                                "startRotation",
                                                                "startRotationX",
                                                                "startRotationY",
                                                                "startDelay",
                                                                "startColor",
                                                                "gravityModifier",
                                                                "rateOverTime",
                                                                "rateOverDistance",
                                                                "bursts",
                                                                "renderer",
                                                                "materials",
                                                                "shapeModule",
                                                                "colorOverLifetimeModule",
                                                                "sizeOvertimeModule",
                                                                "velocityOvertimeModule",
                                                                "forceOvertimeModule",
                                                                "limitVelocityOvertimeModule",
                                                                "rotationOvertimeModule",
                                                                "textureAnimationModule",
                                                                "noiseModule",
                                                                "trailModule"});

/// What a `cc.CurveRange` reads in each of its modes.
const std::array<std::vector<std::string_view>, 4> kRangeMembers{{{"constant"},
                                                                  {"spline", "multiplier"},
                                                                  {"splineMin", "splineMax", "multiplier"},
                                                                  {"constantMin", "constantMax"}}};

struct SourceOfParameter {
  Id parameter;
  std::string_view path;
};

// clang-format off
constexpr auto kSourcesOfParticles = std::to_array<SourceOfParameter>({
    {Id::MaxParticles, "_capacity"}, {Id::Rate, "rateOverTime"}, {Id::RateCurve, "rateOverTime"},
    {Id::RateOverDistance, "rateOverDistance"}, {Id::Burst, "bursts"}, {Id::Bursts, "bursts"},
    {Id::Duration, "duration"}, {Id::Loop, "loop"}, {Id::Delay, "startDelay"}, {Id::Prewarm, "_prewarm"},
    {Id::Life, "startLifetime"}, {Id::LifeOverLoop, "startLifetime"}, {Id::Space, "_simulationSpace"},
    {Id::Speed, "startSpeed"}, {Id::SpeedOverLoop, "startSpeed"},
    {Id::Size, "startSize"}, {Id::SizeOverLoop, "startSize"},
    {Id::Height, "startSizeY"}, {Id::HeightOverLoop, "startSizeY"},
    {Id::Rotation, "startRotation"}, {Id::RotationOverLoop, "startRotation"},
    {Id::Color, "startColor"}, {Id::ColorOverLoop, "startColor"},
    {Id::Gravity, "gravityModifier"}, {Id::GravityScale, "gravityModifier"},
    {Id::Position, "_shapeModule._position"}, {Id::Shape, "_shapeModule.shapeType"},
    {Id::ShapeParams, "_shapeModule.radius"}, {Id::EmitFrom, "_shapeModule.emitFrom"},
    {Id::Thickness, "_shapeModule.radiusThickness"}, {Id::BoxThickness, "_shapeModule.boxThickness"},
    {Id::Arc, "_shapeModule._arc"}, {Id::ArcMode, "_shapeModule.arcMode"}, {Id::ArcStep, "_shapeModule.arcSpread"},
    {Id::ArcSpeed, "_shapeModule.arcSpeed"}, {Id::ArcSpeedCurve, "_shapeModule.arcSpeed"},
    {Id::Jitter, "_shapeModule.randomPositionAmount"}, {Id::ShapeScale, "_shapeModule._scale"},
    {Id::ShapeRotation, "_shapeModule._rotation"}, {Id::Outward, "_shapeModule.sphericalDirectionAmount"},
    {Id::ForceX, "_forceOvertimeModule.x"}, {Id::ForceY, "_forceOvertimeModule.y"},
    {Id::ForceZ, "_forceOvertimeModule.z"}, {Id::VelocityX, "_velocityOvertimeModule.x"},
    {Id::VelocityY, "_velocityOvertimeModule.y"}, {Id::VelocityZ, "_velocityOvertimeModule.z"},
    {Id::SpeedCurve, "_velocityOvertimeModule.speedModifier"},
    {Id::SpeedLimit, "_limitVelocityOvertimeModule.limit"}, {Id::Damping, "_limitVelocityOvertimeModule.dampen"},
    {Id::SpeedLimitX, "_limitVelocityOvertimeModule.limitX"},
    {Id::SpeedLimitY, "_limitVelocityOvertimeModule.limitY"},
    {Id::SpeedLimitZ, "_limitVelocityOvertimeModule.limitZ"},
    {Id::Noise, "_noiseModule"}, {Id::NoiseScroll, "_noiseModule"},
    {Id::NoiseFrequency, "_noiseModule._noiseFrequency"}, {Id::NoiseOctaves, "_noiseModule._octaves"},
    {Id::NoiseOctaveWeight, "_noiseModule._octaveMultiplier"}, {Id::NoiseOctaveScale, "_noiseModule._octaveScale"},
    {Id::Spin, "_rotationOvertimeModule.z"},
    {Id::TileColumns, "_textureAnimationModule.numTilesX"}, {Id::TileRows, "_textureAnimationModule.numTilesY"},
    {Id::Cell, "_textureAnimationModule.frameOverTime"}, {Id::CellOffset, "_textureAnimationModule.startFrame"},
    {Id::CellRow, "_textureAnimationModule.animation"}, {Id::Facing, "renderer._renderMode"},
    {Id::Stretch, "renderer._velocityScale"}, {Id::LengthScale, "renderer._lengthScale"},
    {Id::Blend, "_materials"}, {Id::Texture, "_materials"}, {Id::SubTexture, "_materials"}, {Id::Tint, "_materials"},
});

constexpr auto kSourcesOfTrails = std::to_array<SourceOfParameter>({
    {Id::Life, "_trailModule.lifeTime"}, {Id::Size, "_trailModule.widthRatio"},
    {Id::Color, "_trailModule.colorOverTrail"}, {Id::InheritSize, "_trailModule.widthFromParticle"},
    {Id::InheritColor, "_trailModule.colorFromParticle"}, {Id::Space, "_trailModule._space"},
    {Id::Blend, "_materials"}, {Id::Texture, "_materials"}, {Id::SubTexture, "_materials"}, {Id::Tint, "_materials"},
});
// clang-format on

std::string_view sourceOf(std::size_t emitter, Id parameter) {
  using Sources = std::span<const SourceOfParameter>;
  const Sources sources = emitter == 0 ? Sources(kSourcesOfParticles) : Sources(kSourcesOfTrails);
  const auto source = std::ranges::find(sources, parameter, &SourceOfParameter::parameter);
  if (source != sources.end()) return source->path;
  return emitter == 0 ? "" : "_trailModule";
}

/// `text` with fields for those keys of the model that are no plain words.
std::string withFieldNames(std::string_view text, std::size_t emitter) {
  constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_.";
  std::string result;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, std::max<std::size_t>(1, text.find_first_not_of(kLetters)));
    const Id parameter = lowerCase(word) != word ? findParameter(word) : Id::None;
    const std::string_view own = parameter != Id::None ? sourceOf(emitter, parameter) : "";
    result += word == "timeScale" ? "simulationSpeed" : (own.empty() ? word : own);
    text.remove_prefix(word.size());
  }
  return result;
}

/// A remedy names the model's keys. Those that one field gives as they are serve here too.
std::string withoutModelKey(std::string_view name) {
  const bool isOfModel = json::takeStep(name, "emitters[0]");
  if (name == "maxParticles") return "_capacity";
  if (isOfModel && (name == "rate" || name == "size")) return std::string(sourceOf(0, findParameter(name)));
  return std::string(name);
}

bool isRange(const Value* value) {
  return value != nullptr && textAt(*value, "__type__") == "cc.CurveRange";
}

/// The names that `owner` has, or can have although it was saved without them.
std::vector<std::string_view> namesBelow(const Value& owner, bool isTop) {
  if (isRange(&owner)) return kRangeMembers[parseIndex(textAt(owner, "mode")) % kRangeMembers.size()];
  std::vector<std::string_view> names;
  for (const Value& member : owner.children) {
    const bool isRead = isTop ? isSpatialField(bareField(member.key)) : !member.key.starts_with("__");
    if (isRead && savedNameOf(member.key) == member.key) names.emplace_back(member.key);
  }
  if (isTop) names.insert(names.end(), kPlainFields.begin(), kPlainFields.end());
  return names;
}

using Members = std::vector<std::pair<std::string_view, Value>>;

Members membersOfRange(const Value& value) {
  if (!value.isArray() || value.children.size() != 2)
    return {{"mode", Value::integer(0)}, {"constant", value}};
  return {
      {"mode", Value::integer(3)}, {"constantMin", value.children[0]}, {"constantMax", value.children[1]}};
}

/// None unless `value` is a list of three numbers, or four for a colour.
Members membersOfList(const Value& value, bool isColor) {
  const std::string_view names = isColor ? "rgba" : "xyz";
  Members members;
  if (!value.isArray() || value.children.size() < 3 || value.children.size() > names.size()) return members;
  for (const Value& each : value.children) {
    const std::optional<double> number = parseDouble(each.text);
    if (!number || (isColor && (*number < 0 || *number > 1))) return {};
    members.emplace_back(names.substr(members.size(), 1),
                         isColor ? Value::integer(std::lround(*number * 255)) : each);
  }
  return members;
}

/// What `value` gives the members of an object.
Result<Members, UnknownName> membersAssigned(const Value& object, const Value& value) {
  if (isRange(&object)) return membersOfRange(value);
  const std::string_view type = textAt(object, "__type__");
  const bool isColor = type == "cc.Color";
  if (!isColor && type != "cc.Vec3")
    return UnknownName{"name one value within it, as in shapeModule.radius or startColor.color"};
  Members members = membersOfList(value.isString() ? json::channelsOfHex(value) : value, isColor);
  if (!members.empty()) return members;
  return UnknownName{isColor ? "it takes #rrggbb, or three or four numbers from 0 to 1"
                             : "it takes three numbers"};
}

bool isInRadians(std::span<const std::string> path) {
  const bool isSpin =
      path.size() > 1 && bareField(path[0]) == "rotationOvertimeModule" && path[1].size() == 1;
  const bool isStart = path[0].starts_with("startRotation") && path[0] != "startRotation3D";
  return isSpin || isStart || path.back() == "_angle" || path.back() == "_arc";
}

void turnIntoRadians(Value& value) {
  for (Value& child : value.children) turnIntoRadians(child);
  if (const std::optional<double> degrees = value.isNumber() ? parseDouble(value.text) : std::nullopt)
    value = Value::real(*degrees * std::numbers::pi / 180);
}

}  // namespace

bool isSpatialField(std::string_view bare) {
  return std::ranges::count(kLinkedFields, savedNameOf(bare)) +
             std::ranges::count(kPlainFields, bare, bareField) >
         0;
}

bool isOnlySpatialField(std::string_view bare) {
  return isSpatialField(bare) &&
         (bare.ends_with("Module") || bare.starts_with("rateOver") || bare == "startLifetime");
}

SavedField fieldFor(const SavedField& component, std::size_t emitter, ParameterId parameter) {
  const std::string_view path = sourceOf(emitter, parameter);
  SavedField field = component;
  if (path.empty()) return field;
  for (const std::string_view name : split(path, '.')) {
    if (field && !(*field).isObject()) break;
    field = field[name];
  }
  return field;
}

Result<std::vector<FieldValue>, UnknownName> valuesAssigned(const Value& fields,
                                                            const Assignment& assignment) {
  std::string name = withoutModelKey(assignment.name);
  const bool inDegrees = name.ends_with(kInDegrees);
  if (inDegrees) name.resize(name.size() - kInDegrees.size());
  std::ranges::replace(name, '[', '.');
  std::erase(name, ']');
  std::vector<std::string> path;
  const Value* at = &fields;
  for (const std::string_view step : split(name, '.')) {
    if (at == nullptr) return UnknownName{};
    if (at->isArray()) {
      const std::size_t index = parseIndex(step);
      if (index >= at->children.size())
        return UnknownName{
            fmt::format("{} has {}", path.back(), counted(at->children.size(), "entry", "entries"))};
      path.push_back(std::to_string(index));
      at = &at->children[index];
      continue;
    }
    std::vector<std::string_view> names = namesBelow(*at, path.empty());
    const auto known = std::ranges::find(names, bareField(savedNameOf(step)), bareField);
    if (known == names.end() && isRange(at))
      return UnknownName{fmt::format("in its mode {} has only {}; give it one or two numbers to change that",
                                     path.back(), listed(names, "and"))};
    if (known == names.end()) {
      std::ranges::transform(names, names.begin(), bareField);
      return json::unknownAmong(bareField(step), names);
    }
    path.emplace_back(*known);
    at = at->find(*known);
  }
  Value value = movedTo(json::parseTypedValue(assignment.value), {});
  if (inDegrees && !isInRadians(path))
    return UnknownName{"only a field that is saved in radians takes .degrees"};
  if (inDegrees) turnIntoRadians(value);
  if (at != nullptr && textAt(*at, "__type__") == "cc.GradientRange" && textAt(*at, "_mode") == "0" &&
      at->find("color") != nullptr)
    at = at->find(path.emplace_back("color"));
  // A remedy scales a value, and must not take its curve away.
  const bool isRemedy = assignment.name.starts_with("emitters[");
  if (isRemedy && isRange(at) && (value.isObject() || parseIndex(textAt(*at, "mode")) % 3 != 0))
    return UnknownName{};
  if (at == nullptr || (!at->isObject() && !at->isArray() && at->kind != Value::Kind::Null))
    return std::vector{FieldValue{std::move(path), std::move(value)}};
  const Result<Members, UnknownName> members = membersAssigned(*at, value);
  if (!members) return members.error();
  std::vector<FieldValue> values;
  for (const auto& [member, given] : *members)
    values.emplace_back(FieldValue{path, given}).path.emplace_back(member);
  return values;
}

std::string_view lackOf(const FieldValue& assigned) {
  const std::string_view name = assigned.path.back();
  const std::optional<double> number =
      assigned.value.isNumber() ? parseDouble(assigned.value.text) : std::nullopt;
  if (!number) return assigned.value.kind == Value::Kind::Boolean ? "" : "a number or a switch";
  const bool isCount = *number >= 0 && *number == std::floor(*number);
  if (name == "_capacity" && !isCount) return "a whole number from 0 up";
  const bool isLevel =
      name == "alpha" || (name.size() == 1 && std::string_view("rgba").find(name) != std::string_view::npos);
  if (isLevel && (!isCount || *number > 255)) return "a whole number from 0 to 255";
  if ((name == "_angle" || name == "_arc") && std::abs(*number) > 6.3)
    return "radians, or degrees after .degrees";
  return "";
}

Value assignedFields(const ParsedFile& file) {
  Value fields = file.component->fields;
  for (const Value& assigned : file.document.root.children) {
    const auto values = valuesAssigned(fields, {assigned.key, assigned.text});
    if (!values) continue;
    for (const FieldValue& each : *values) putValue(fields, each.path, each.value);
  }
  return fields;
}

void inSpatialWords(const ParsedFile& file, Finding& finding) {
  const ParticleComponent& component = *file.component;
  const std::vector<std::string_view> steps = split(finding.key, '/');
  const bool isOfModel = finding.key.starts_with('/');
  const std::size_t emitter = isOfModel && steps.size() > 2 && steps[2] == "1" ? 1 : 0;
  Span span = component.span;
  if (isOfModel) {
    Findings ignored;
    Reporter reporter(*file.whole, ignored);
    const SavedField top(component.fields, component.span, reporter);
    const SavedField field =
        steps[1] == "timeScale"
            ? top["simulationSpeed"]
            : fieldFor(top, emitter, steps.size() > 3 ? findParameter(steps[3]) : Id::None);
    if (steps.size() > 3) span = field.span();
    finding.key = field.path();
    if (steps[1] == "timeScale") span = field.span();
    // Only a trail makes a second emitter, which the artist does not know by that name.
    for (const auto& [ours, own] :
         {std::pair("in emitter \"main\", ", ""), std::pair("in emitter \"trail\", ", "in its trails, ")}) {
      if (finding.message.starts_with(ours)) finding.message.replace(0, std::string_view(ours).size(), own);
    }
    finding.message = withFieldNames(finding.message, emitter);
    finding.help = withFieldNames(finding.help, emitter);
  }
  if (span.offset != component.span.offset || (finding.location.line <= 1 && finding.location.column <= 1))
    finding.location = locate(*file.whole, span);
  finding.fix.reset();
  if (!std::ranges::all_of(finding.remedy, [&](const Edit& edit) {
        return static_cast<bool>(valuesAssigned(component.fields, {edit.name, edit.value}));
      }))
    finding.remedy.clear();
  for (Edit& edit : finding.remedy) edit.name = withoutModelKey(edit.name);
}

}  // namespace fx::creator

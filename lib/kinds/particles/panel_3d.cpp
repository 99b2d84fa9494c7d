#include "kinds/particles/panel_3d.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "base/limits.h"
#include "base/rules/lint.h"
#include "base/text.h"
#include "effect/json/building.h"
#include "effect/json/effect_writer.h"
#include "formats/creator/fields_3d.h"
#include "formats/creator/particles_3d.h"
#include "formats/creator/ranges.h"

namespace fx::particles {
namespace {

using creator::SavedField;

enum class Saved : std::uint8_t {
  Number,
  Amount,  ///< A number that is never below 0.
  Count,
  Flag,
  Choice,
  Vector,
  Range,       ///< A `cc.CurveRange`.
  FixedRange,  ///< One for which Creator draws no random number.
  Colors,      ///< A `cc.GradientRange`.
  Bursts,
};

struct FieldRow {
  std::string_view name;
  std::string_view label;
  Saved type;
  std::string_view help;
  std::array<double, 2> slider{};
  /// For a choice, its words between bars. What is in radians is shown in degrees.
  std::string_view unit{};
  /// A field of the same module, and a bit for each of its values under which this one has a say.
  std::pair<std::string_view, unsigned> when{};
};

/// The fields of the component itself, or of one module.
struct FieldGroup {
  std::string_view title;
  std::string_view module;
  std::vector<FieldRow> rows;
};

constexpr std::string_view kRadians = "radians";
constexpr std::string_view kRadiansASecond = "radians per second";
constexpr std::string_view kTrailModule = "_trailModule";

constexpr unsigned kIfOff = 1;
constexpr unsigned kIfOn = 2;
constexpr std::pair<std::string_view, unsigned> kIfBox{"shapeType", 0b00001};
constexpr std::pair<std::string_view, unsigned> kIfCone{"shapeType", 0b00100};
constexpr std::pair<std::string_view, unsigned> kIfRound{"shapeType", 0b11110};
constexpr std::pair<std::string_view, unsigned> kIfArc{"shapeType", 0b00110};
constexpr std::string_view kAxisHelp = "Along an axis of the simulation's space.";
constexpr std::string_view kFactorHelp = "Multiplies the start size.";
constexpr std::string_view kLimitHelp = "The speed above which a particle is slowed.";
constexpr std::string_view kStrengthHelp = "How fast the noise moves a particle along this axis.";
// clang-format off
const std::vector<FieldGroup> kFieldGroups{
    {"Emission", "", {
        {"_capacity", "Capacity", Saved::Count, "The most particles that live at once. Later births are dropped.", {0, 1000}},
        {"duration", "Duration", Saved::Amount, "How long it emits, or the length of one loop.", {0, 10}, "seconds"},
        {"loop", "Loop", Saved::Flag, "Starts again after the duration."},
        {"_prewarm", "Prewarm", Saved::Flag, "Starts as if one duration had passed, in steps of a whole second."},
        {"startDelay", "Start delay", Saved::FixedRange, "The wait before the first birth.", {0, 5}, "seconds", {"_prewarm", kIfOff}},
        {"rateOverTime", "Rate over time", Saved::FixedRange, "Births in each second.", {0, 200}, "per second"},
        {"rateOverDistance", "Rate by distance", Saved::FixedRange, "Births for each metre that the node moves.", {0, 50}, "/m"},
        {"bursts", "Bursts", Saved::Bursts, "Births at one moment of each loop."},
        {"simulationSpeed", "Simulation speed", Saved::Amount, "Plays it faster or slower.", {0, 3}, "×"},
        {"_simulationSpace", "Simulation space", Saved::Choice, "Whether live particles follow the node.", {}, "World|Local|Custom"},
        {"playOnAwake", "Play on awake", Saved::Flag, "Starts without a script."}}},
    {"Start", "", {
        {"startLifetime", "Lifetime", Saved::Range, "How long a particle lives.", {0, 10}, "seconds"},
        {"startSpeed", "Speed", Saved::Range, "Along the direction that the shape gives.", {-5, 20}, "m/s"},
        {"gravityModifier", "Gravity", Saved::Range, "Times 9.8 m/s², downward.", {-2, 2}, "×"},
        {"startSize", "Size", Saved::Range, "The width, and the height unless that has its own.", {0, 10}, "m"},
        {"startSize3D", "Own height", Saved::Flag, "Takes the height from a field of its own."},
        {"startSizeY", "Height", Saved::Range, "The height at birth.", {0, 10}, "m", {"startSize3D", kIfOn}},
        {"startRotation", "Rotation", Saved::Range, "About z, counter-clockwise.", {-360, 360}, kRadians},
        {"startColor", "Color", Saved::Colors, "A gradient is read at the moment of birth within the loop."}}},
    {"Shape", "_shapeModule", {
        {"shapeType", "Shape", Saved::Choice, "Where particles are born, and where they head.", {}, "Box|Circle|Cone|Sphere|Hemisphere"},
        {"emitFrom", "Emit from", Saved::Choice, "Only a cone has a base, and only a box has edges.", {}, "Base|Edge|Shell|Volume"},
        {"radius", "Radius", Saved::Amount, "Of the circle, the ball, or the cone's base.", {0, 10}, "m", kIfRound},
        {"radiusThickness", "Thickness", Saved::Amount, "The share of the radius that bears, from the rim inward.", {0, 1}, "", kIfRound},
        {"_angle", "Angle", Saved::Amount, "Between the cone's axis and its side.", {0, 90}, kRadians, kIfCone},
        {"length", "Length", Saved::Amount, "Of a cone that emits from its volume.", {0, 10}, "m", kIfCone},
        {"_arc", "Arc", Saved::Amount, "The part of the circle that bears.", {0, 360}, kRadians, kIfArc},
        {"arcMode", "Arc mode", Saved::Choice, "How births go round the arc.", {}, "Random|Loop|Ping-pong", kIfArc},
        {"arcSpeed", "Arc speed", Saved::FixedRange, "Turns in each second.", {-5, 5}, "per second", {"arcMode", 0b110}},
        {"boxThickness", "Thickness", Saved::Vector, "Of a box's shell or edges.", {0, 1}, "", kIfBox},
        {"_position", "Position", Saved::Vector, "Moves the shape.", {-10, 10}, "m"},
        {"_rotation", "Rotation", Saved::Vector, "Turns the shape and its directions.", {-180, 180}, "degrees"},
        {"_scale", "Scale", Saved::Vector, "A box is 1 m each way before it.", {0, 10}},
        {"randomPositionAmount", "Random position", Saved::Amount, "Scatters births along each axis.", {0, 5}, "m"},
        {"sphericalDirectionAmount", "Outward", Saved::Amount, "Bends directions away from the middle.", {0, 1}}}},
    {"Color over life", "_colorOverLifetimeModule", {
        {"color", "Color", Saved::Colors, "Multiplies the start colour. Outside its keys a gradient fades to black."}}},
    {"Size over life", "_sizeOvertimeModule", {
        {"separateAxes", "Separate axes", Saved::Flag, "Gives width and height a factor each."},
        {"size", "Size", Saved::Range, kFactorHelp, {0, 4}, "×", {"separateAxes", kIfOff}},
        {"x", "Width", Saved::Range, kFactorHelp, {0, 4}, "×", {"separateAxes", kIfOn}},
        {"y", "Height", Saved::Range, kFactorHelp, {0, 4}, "×", {"separateAxes", kIfOn}}}},
    {"Rotation over life", "_rotationOvertimeModule", {
        {"z", "Spin", Saved::Range, "About z, counter-clockwise.", {-720, 720}, kRadiansASecond}}},
    {"Velocity over life", "_velocityOvertimeModule", {
        {"x", "Velocity X", Saved::Range, kAxisHelp, {-10, 10}, "m/s"},
        {"y", "Velocity Y", Saved::Range, kAxisHelp, {-10, 10}, "m/s"},
        {"z", "Velocity Z", Saved::Range, kAxisHelp, {-10, 10}, "m/s"},
        {"speedModifier", "Speed factor", Saved::Range, "Multiplies the whole velocity.", {0, 4}, "×"}}},
    {"Force over life", "_forceOvertimeModule", {
        {"x", "Force X", Saved::Range, kAxisHelp, {-20, 20}, "m/s²"},
        {"y", "Force Y", Saved::Range, kAxisHelp, {-20, 20}, "m/s²"},
        {"z", "Force Z", Saved::Range, kAxisHelp, {-20, 20}, "m/s²"}}},
    {"Speed limit", "_limitVelocityOvertimeModule", {
        {"separateAxes", "Separate axes", Saved::Flag, "Gives each axis a limit."},
        {"limit", "Limit", Saved::Range, kLimitHelp, {0, 20}, "m/s", {"separateAxes", kIfOff}},
        {"limitX", "Limit X", Saved::Range, kLimitHelp, {0, 20}, "m/s", {"separateAxes", kIfOn}},
        {"limitY", "Limit Y", Saved::Range, kLimitHelp, {0, 20}, "m/s", {"separateAxes", kIfOn}},
        {"limitZ", "Limit Z", Saved::Range, kLimitHelp, {0, 20}, "m/s", {"separateAxes", kIfOn}},
        {"dampen", "Dampen", Saved::Amount, "The share of its speed that a particle over the limit loses in each frame.", {0, 1}}}},
    {"Noise", "_noiseModule", {
        {"_strengthX", "Strength X", Saved::Number, kStrengthHelp, {0, 20}, "m/s"},
        {"_strengthY", "Strength Y", Saved::Number, kStrengthHelp, {0, 20}, "m/s"},
        {"_strengthZ", "Strength Z", Saved::Number, kStrengthHelp, {0, 20}, "m/s"},
        {"_noiseFrequency", "Frequency", Saved::Amount, "Higher gives smaller swirls.", {0, 5}, "/m"},
        {"_octaves", "Octaves", Saved::Count, "Layers of ever finer noise.", {1, 4}}}},
    {"Flipbook", "_textureAnimationModule", {
        {"numTilesX", "Tiles across", Saved::Count, "The columns of the texture.", {1, 16}},
        {"numTilesY", "Tiles down", Saved::Count, "The rows of the texture.", {1, 16}},
        {"animation", "Plays", Saved::Choice, "All tiles, or those of one row.", {}, "Whole sheet|One row"},
        {"frameOverTime", "Frame", Saved::Range, "The place among those tiles, from 0 to 1.", {0, 1}},
        {"startFrame", "Start frame", Saved::Range, "Added to that place, in tiles.", {0, 16}},
        {"cycleCount", "Cycles", Saved::Amount, "How often the tiles are played in a life.", {0, 10}},
        {"randomRow", "Random row", Saved::Flag, "Gives each particle a row.", {}, "", {"animation", kIfOn}},
        {"rowIndex", "Row", Saved::Count, "Counted from 0, at the top.", {0, 16}, "", {"animation", kIfOn}}}},
    {"Trails", kTrailModule, {
        {"lifeTime", "Lifetime", Saved::FixedRange, "How long a point of a trail stays.", {0, 5}, "seconds"},
        {"widthRatio", "Width", Saved::FixedRange, "A curve runs from the head to the tail.", {0, 2}},
        {"widthFromParticle", "Times its size", Saved::Flag, "Multiplies the width by the particle's."},
        {"colorOverTrail", "Color", Saved::Colors, "A gradient runs from the head to the tail."},
        {"colorFromParticle", "Times its color", Saved::Flag, "Multiplies the colour by the particle's."}}},
    {"Renderer", "renderer", {
        {"_renderMode", "Render mode", Saved::Choice, "Which way a particle faces.", {}, "Billboard|Stretched|Horizontal|Vertical|Mesh"},
        {"_velocityScale", "Velocity scale", Saved::Number, "The seconds of flight that a quad reaches back.", {0, 2}, "", {"_renderMode", kIfOn}},
        {"_lengthScale", "Length scale", Saved::Number, "Its further length, in heights.", {0, 10}, "", {"_renderMode", kIfOn}}}},
};
// clang-format on

/// The keys by which the timeline finds a control, and the rules whose findings stand at it.
struct FieldRole {
  std::string_view name;
  std::string_view key;
  const Rule* rule = nullptr;
};
constexpr FieldRole kFieldRoles[] = {{"_capacity", "maxParticles", &rules::kBudgetParticles},
                                     {"startSize", "size", &rules::kBudgetArea},
                                     {"duration", "duration"},
                                     {"loop", "loop"},
                                     {"startDelay", "delay"},
                                     {"rateOverTime", "rate"},
                                     {"bursts", "bursts"},
                                     {"startLifetime", "life"},
                                     {"simulationSpeed", "timeScale"}};

/// A curve or gradient with more keys than this is shown without them.
constexpr std::size_t kMostShownKeys = 16;

/// Without the noise of a conversion.
Value shownNumber(double number) {
  return Value::real(static_cast<float>(number));
}

Value colorValueOf(const SavedField& color, std::string_view channels) {
  return json::listOf(channels, [&](const char& name) {
    return shownNumber(color[{&name, 1}].number() / 255);
  });
}

/// Adds the controls of one row.
class FieldControls {
 public:
  FieldControls(const FieldRow& row, std::string_view group, bool readsKeyFrames,
                std::vector<gate::Control>& into)
      : row_(row),
        group_(group),
        inRadians_(row.unit.starts_with(kRadians)),
        readsKeyFrames_(readsKeyFrames),
        into_(into) {}

  void add(const SavedField& field) {
    switch (row_.type) {
      case Saved::Flag:
        put(Type::Flag, field, Value::boolean(field.flag()));
        return;
      case Saved::Choice:
        for (auto& choices = put(Type::Choice, field, shownNumber(field.number())).choices;
             const std::string_view label : split(row_.unit, '|'))
          choices.push_back({std::string(label), Value::integer(std::ssize(choices))});
        return;
      case Saved::Vector:
        putNumbers(field, row_.label, {{"x", field["x"]}, {"y", field["y"]}, {"z", field["z"]}});
        return;
      case Saved::Range:
      case Saved::FixedRange:
        return addRange(field);
      case Saved::Colors:
        return addColors(field);
      case Saved::Bursts:
        return addBursts(field);
      default:
        gate::Control& control = putMeasure(row_.type == Saved::Count ? Type::Integer : Type::Number, field,
                                            measureOf(field.number()));
        if (row_.type != Saved::Number) control.min = 0;
    }
  }

 private:
  using Type = gate::Control::Type;

  Value measureOf(double saved) const {
    return shownNumber(inRadians_ ? saved * 180 / std::numbers::pi : saved);
  }

  gate::Control& put(Type type, const SavedField& field, const Value& value, std::string_view label = {}) {
    return into_.emplace_back(gate::Control{.type = type,
                                            .name = field.path(),
                                            .label = std::string(label.empty() ? row_.label : label),
                                            .group = std::string(group_),
                                            .help = std::string(row_.help),
                                            .value = value,
                                            .fallback = value,
                                            .places = {field.path()}});
  }

  gate::Control& putMeasure(Type type, const SavedField& field, const Value& value,
                            std::string_view label = {}) {
    gate::Control& control = put(type, field, value, label);
    control.slider = row_.slider;
    control.unit = inRadians_ ? fmt::format("degrees{}", row_.unit.substr(kRadians.size())) : row_.unit;
    if (inRadians_) control.name += creator::kInDegrees;
    return control;
  }

  /// One control for numbers that are saved apart.
  gate::Control& putNumbers(const SavedField& field, std::string_view label,
                            const std::vector<std::pair<std::string_view, SavedField>>& parts) {
    gate::Control& control =
        put(Type::Vector, field,
            json::listOf(parts, [](const auto& part) { return shownNumber(part.second.number()); }), label);
    control.keys = json::listOf(parts, [](const auto& part) { return Value::string(part.second.path()); });
    control.slider = row_.slider;
    for (const auto& [name, part] : parts) {
      control.parts.emplace_back(name);
      control.places.push_back(part.path());
    }
    return control;
  }

  /// Draws what the controls after it come to.
  void putPicture(Type type, const SavedField& field, const Effect& holder, std::string_view key) {
    const Value written = json::writeEffect(holder);
    const Value* value = written.find("emitters")->children.front().find(key);
    if (value == nullptr) return;
    gate::Control& control = putMeasure(type, field, *value);
    control.name = field.path() + " as a whole";
    control.forms = {"curve", "bezier"};
    control.locked = "keys are added and bent in Creator";
  }

  void addRange(const SavedField& field) {
    const creator::CurveRange range(field, 0, readsKeyFrames_);
    if (range.hasCurves()) return addCurves(range);
    const bool isPair = range.low() != range.high();
    const Value value = isPair ? json::listOf(std::array{range.low(), range.high()},
                                              [&](double end) { return measureOf(end); })
                               : measureOf(range.high());
    gate::Control& control = putMeasure(Type::Random, field, value);
    control.forms = {"constant"};
    if (isPair || row_.type == Saved::Range) control.forms.emplace_back("range");
  }

  void addCurves(const creator::CurveRange& range) {
    const SavedField& field = range.field();
    Effect holder;
    holder.emitters.emplace_back().size.curve = range.curve(inRadians_ ? 180 / std::numbers::pi : 1);
    putPicture(Type::OverLife, field, holder, "size");
    putMeasure(Type::Number, field.exactly("multiplier"), measureOf(range.multiplier()), "Multiplier");
    const bool hasTwo = field["mode"].number() == 2;
    for (const auto& [name, label] :
         {std::pair("spline", "Key"), {"splineMin", "Low key"}, {"splineMax", "High key"}}) {
      if (hasTwo == (std::string_view(name) == "spline")) continue;
      const std::vector<SavedField> times = field[name]["_times"].elements(kMostShownKeys);
      const std::vector<SavedField> keys = field[name]["_values"].elements(kMostShownKeys);
      for (std::size_t i = 0; i < std::min(times.size(), keys.size()); ++i)
        putNumbers(keys[i], fmt::format("{} {}", label, i + 1), {{"t", times[i]}, {"v", keys[i]["value"]}})
            .slider = {0, 1};
    }
  }

  void addColors(const SavedField& field) {
    const int mode = field["_mode"].choice(5);
    const bool hasGradients = mode != 0 && mode != 2;
    if (hasGradients) {
      Effect holder;
      holder.emitters.emplace_back().color.curve = creator::readGradientRange(field, ReadAt::Time).curve;
      putPicture(Type::ColorOverLife, field, holder, "color");
    }
    for (const auto& [ending, title] : {std::pair("", ""), {"Min", "First "}, {"Max", "Second "}}) {
      if ((mode == 2 || mode == 3) == std::string_view(ending).empty()) continue;
      const SavedField saved = field[fmt::format("{}{}", hasGradients ? "gradient" : "color", ending)];
      const std::string label = *title == 0 ? "Color" : fmt::format("{}color", title);
      if (saved && !hasGradients) put(Type::Color, saved, colorValueOf(saved, "rgba"), label);
      if (saved && hasGradients)
        addGradientKeys(saved, label, *title == 0 ? "Alpha" : fmt::format("{}alpha", title));
    }
  }

  void addGradientKeys(const SavedField& gradient, std::string_view colorLabel, std::string_view alphaLabel) {
    for (const bool ofAlpha : {false, true}) {
      int number = 0;
      for (const SavedField& key : gradient[ofAlpha ? "alphaKeys" : "colorKeys"].elements(kMostShownKeys)) {
        const std::string label = fmt::format("{} {}", ofAlpha ? alphaLabel : colorLabel, ++number);
        if (ofAlpha) {
          putUpTo(255, Type::Integer, key["alpha"], label);
        } else if (key["color"]) {
          put(Type::Color, key["color"], colorValueOf(key["color"], "rgb"), label);
        }
        putUpTo(1, Type::Number, key["time"], label + " at");
      }
    }
  }

  void putUpTo(double most, Type type, const SavedField& field, std::string_view label) {
    if (!field) return;
    gate::Control& control = put(type, field, shownNumber(field.number()), label);
    control.min = 0;
    control.max = most;
    control.slider = {0, most};
  }

  void addBursts(const SavedField& field) {
    struct Member {
      std::string_view key;
      std::string_view name;
      std::string_view label;
      Type type;
      double most;
    };
    constexpr Member kMembers[] = {{"time", "_time", "Time", Type::Number, 5},
                                   {"count", "count", "Count", Type::Integer, 200},
                                   {"cycles", "_repeatCount", "Repeats", Type::Integer, 10},
                                   {"interval", "repeatInterval", "Interval", Type::Number, 2}};
    gate::Control& control = put(Type::List, field, Value::array());
    control.keys = Value::array();
    for (const SavedField& burst : field.elements(limits::kBursts)) {
      Value& values = control.value.add(Value::object());
      Value& keys = control.keys.add(Value::object());
      for (const Member& member : kMembers) {
        SavedField saved = burst[member.name];
        double number = 0;
        if (member.key == "count") {
          const creator::CurveRange count(saved, 0, readsKeyFrames_);
          number = count.high();
          // A number in its place would take the curve away.
          if (count.hasCurves()) saved = saved.exactly("multiplier");
        } else {
          number = saved.number();
        }
        values.add(member.key, shownNumber(number));
        keys.add(member.key, Value::string(saved.path()));
        control.places.push_back(saved.path());
      }
    }
    control.fallback = control.value;
    for (const Member& member : kMembers) {
      control.entry.push_back({.type = member.type,
                               .key = std::string(member.key),
                               .label = std::string(member.label),
                               .unit = member.type == Type::Number ? "seconds" : "",
                               .slider = {0, member.most},
                               .min = 0});
    }
  }

  const FieldRow& row_;
  std::string_view group_;
  bool inRadians_;
  bool readsKeyFrames_;
  std::vector<gate::Control>& into_;
};

bool hasSay(const FieldRow& row, const SavedField& owner) {
  const auto& [name, values] = row.when;
  if (name.empty()) return true;
  const SavedField other = owner[name];
  const int value = other && (*other).isNumber() ? other.choice(5) : static_cast<int>(other.flag());
  return (values >> value & 1U) != 0;
}

void addGroup(const FieldGroup& group, const SavedField& owner, bool readsKeyFrames,
              std::vector<gate::Control>& into) {
  for (const FieldRow& row : group.rows) {
    const SavedField field = owner[row.name];
    if (!field || !hasSay(row, owner)) continue;
    const std::size_t first = into.size();
    FieldControls(row, group.title, readsKeyFrames, into).add(field);
    const FieldRole* role = std::ranges::find(kFieldRoles, field.path(), &FieldRole::name);
    if (role == std::end(kFieldRoles) || into.size() == first) continue;
    into[first].key = role->key;
    if (role->rule != nullptr) into[first].places.emplace_back(role->rule->name);
  }
}

}  // namespace

std::vector<gate::EmitterControls> spatialControlsOf(const EffectFile& file) {
  const creator::ParticleComponent& component = *file.parsed().component;
  // The reader has reported what is wrong with a field.
  Findings ignored;
  Reporter reporter(file.source(), ignored);
  const SavedField top(component.fields, component.span, reporter);
  const bool isOld = creator::hasOldClass(top);
  std::vector<gate::EmitterControls> all{{.id = "main"}};
  for (const FieldGroup& group : kFieldGroups) {
    const SavedField owner = group.module.empty() ? top : top[group.module];
    if (!owner) continue;
    if (group.module.ends_with("Module")) {
      const FieldRow row{"_enable", "On", Saved::Flag, "Whether Creator runs this module."};
      const bool isOn = static_cast<bool>(creator::moduleOf(top, group.module));
      FieldControls(row, group.title, isOld, all.front().controls).add(owner[row.name]);
      all.front().controls.back().isExtra = !isOn;
      if (!isOn) continue;
    }
    if (group.module == kTrailModule) all.push_back({.id = "trail", .parent = "main"});
    addGroup(group, owner, isOld, (group.module == kTrailModule ? all.back() : all.front()).controls);
  }
  return all;
}

}  // namespace fx::particles

#include "formats/creator/particles_3d.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/rules/component.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/effect_writer.h"
#include "effect/json/printer.h"
#include "effect/parameter_use.h"
#include "effect/parameters.h"
#include "formats/creator/field_paths.h"
#include "formats/creator/fields_3d.h"
#include "formats/creator/material.h"
#include "formats/creator/ranges.h"
#include "formats/creator/traps.h"

namespace fx::creator {
namespace {

constexpr double kDegreesPerRadian = 180 / std::numbers::pi;

enum class RenderMode : std::uint8_t { Billboard, Stretched, Horizontal, Vertical, Mesh };
enum class ShapeType : std::uint8_t { Box, Circle, Cone, Sphere, Hemisphere };
enum class BirthPlace : std::uint8_t { Base, Edge, Shell, Volume };

float notNegative(double number) {
  return asFloat(std::max(0.0, number));
}

float shareOf(double number) {
  return asFloat(std::clamp(number, 0.0, 1.0));
}

double meanOf(const Curve& curve, std::size_t component = 0) {
  constexpr int kSamples = 32;
  double sum = 0;
  for (int i = 0; i < kSamples; ++i) sum += valueAt(curve, (i + 0.5) / kSamples, 1, component);
  return sum / kSamples;
}

/// A file that is written from the emitter must have no key that its reader would call unused.
void clearIdleParameters(Emitter& emitter) {
  const Emitter defaults;
  for (const Parameter<Emitter>& row : parametersOf<Emitter>()) {
    if (reasonIgnored(row, emitter).empty()) continue;
    std::visit([&]<typename T>(T* member) { *member = *row.member.as<T>(defaults); }, row.member.in(emitter));
  }
}

/// In a few digits, for values that only have to be told apart.
std::string digestOf(std::span<const Curve> curves) {
  Effect holder;
  for (const Curve& curve : curves) holder.emitters.emplace_back().color.curve = curve;
  return "values " + hex64(fingerprint(json::printCompact(json::writeEffect(holder)))).substr(0, 8);
}

class SpatialReader {
 public:
  SpatialReader(const Particles3d& component, SavedField fields)
      : component_(component),
        top_(std::move(fields)),
        renderer_(top_["renderer"]),
        mode_(static_cast<RenderMode>(renderer_["_renderMode"].choice(5))) {}

  Effect read() {
    Effect effect{.timing = Timing::Creator3d};
    effect.timeScale = notNegative(top_["simulationSpeed"].numberUpTo(limits::kTimeScale, 1));
    emitter_.id = "main";
    readEmission();
    readShape(moduleOf(top_, "_shapeModule"));
    readMotion();
    readNoise(moduleOf(top_, "_noiseModule"));
    readLook();
    readSize();
    readRotation();
    readColor();
    readFlipbook(moduleOf(top_, "_textureAnimationModule"));
    effect.emitters = {emitter_};
    if (const SavedField trails = moduleOf(top_, "_trailModule")) effect.emitters.push_back(trailOf(trails));
    for (Emitter& emitter : effect.emitters) clearIdleParameters(emitter);
    readEngineValues();
    return effect;
  }

  /// What `read` had no place for.
  const Value& engineValues() const { return engineValues_; }

 private:
  CurveRange range(const SavedField& field, double byDefault = 0) const {
    return {field, byDefault, hasOldClass(top_)};
  }

  /// Creator 3.8 reads a field that was renamed under its former name only.
  SavedField formerly(const SavedField& owner, std::string_view name) const {
    return hasOldClass(top_) ? owner[name] : owner.exactly(name);
  }

  void keep(std::string_view name, const SavedField& field, std::string_view words) {
    engineValues_.add(name, movedTo(Value::string(words), field.span()));
  }

  static void noteStandIn(const SavedField& field, std::string message) {
    field.report(rules::kComponentStandIn, std::move(message));
  }

  /// The value is 1 times a curve over the loop, unless it is a plain one.
  static void readStart(const CurveRange& start, Random& value, std::optional<Curve>& overLoop,
                        double factor = 1) {
    const std::optional<Random> plain = start.plain(factor);
    value = plain.value_or(Random::constant(1));
    if (!plain) overLoop = start.curve(factor);
  }

  void readEmission() {
    emitter_.maxParticles =
        static_cast<std::uint32_t>(std::max(0.0, top_["_capacity"].numberUpTo(limits::kParticles, 100)));
    const bool prewarms = top_["_prewarm"].flag();
    const SavedField durationField = top_["duration"];
    const double duration =
        std::max(0.0, prewarms ? durationField.numberUpTo(limits::kCreator3dPrewarmSeconds, 5)
                               : durationField.number(5));
    emitter_.loop = top_["loop"].flag(true);
    // A loop of no length never ends, and none of its bursts comes due.
    emitter_.duration = emitter_.loop && duration == 0 ? kEndless : asFloat(duration);
    if (prewarms) {
      emitter_.prewarm = asFloat(duration);
    } else {
      emitter_.delay = notNegative(valueAt(range(top_["startDelay"]).highCurve(), 0));
    }

    const CurveRange life = range(top_["startLifetime"], 5);
    readStart(life, emitter_.life, emitter_.overLoop.life);
    if (emitter_.life.min() < 0) {
      emitter_.life = Random::constant(1);
      emitter_.overLoop.life = life.curve();
    }
    keepDoubles(emitter_, emitter_.life.isConstant() && !emitter_.overLoop.life ? life.low() : 0, duration);

    readRate(range(top_["rateOverTime"], 10));
    const CurveRange byDistance = range(top_["rateOverDistance"]);
    emitter_.rateOverDistance =
        notNegative(std::min(meanOf(byDistance.highCurve()), limits::kBirthsPerSecond));
    for (const SavedField& burst : top_["bursts"].elements(limits::kBursts))
      emitter_.bursts.push_back(duration > 0 ? burstOf(burst) : Burst());
  }

  void readRate(const CurveRange& rate) {
    const double scale = rate.hasCurves() ? std::abs(rate.multiplier()) : std::max(0.0, rate.high());
    // Births past the capacity are dropped, so a higher rate would play the same.
    emitter_.rate = std::min(scale, limits::kBirthsPerSecond);
    if (rate.hasCurves() && scale > 1e-30)
      emitter_.rateCurve =
          rate.highCurve(1 / scale, emitter_.loop || emitter_.delay > 0 || emitter_.prewarm > 0);
  }

  /// One that never fires stays in its place, with a count of 0.
  Burst burstOf(const SavedField& field) const {
    const double time = field["_time"].number();
    const double repeats = std::ceil(field["_repeatCount"].number(1));
    const double interval = field["repeatInterval"].number(1);
    const CurveRange count = range(field["count"]);
    if (time < 0 || repeats <= 0) return {};
    Burst burst{.time = asFloat(time), .count = 1};
    if (count.hasCurves()) {
      burst.countCurve = count.highCurve();
    } else {
      burst.count =
          static_cast<std::uint32_t>(std::clamp<double>(std::ceil(count.high()), 0, limits::kParticles));
    }
    if (repeats == 1 || interval <= 0) return burst;
    burst.cycles = static_cast<std::int32_t>(std::min(repeats, 1e9));
    burst.interval = asFloat(std::max(interval, 2 * (burst.count + 1.0) / limits::kBirthsPerSecond));
    return burst;
  }

  void readShape(const SavedField& module) {
    if (!module) return;
    ShapeDetail& detail = emitter_.shapeDetail;
    const auto type = static_cast<ShapeType>(formerly(module, "shapeType").choice(5, 2));
    const auto place = static_cast<BirthPlace>(module["emitFrom"].choice(4, 3));
    const bool isBall = type == ShapeType::Sphere || type == ShapeType::Hemisphere;
    if ((place == BirthPlace::Base && (isBall || type == ShapeType::Box)) ||
        (place == BirthPlace::Edge && (isBall || type == ShapeType::Cone))) {
      emitter_.shape = type == ShapeType::Box ? Shape::Box : Shape::Sphere;
      noteStandIn(module["emitFrom"],
                  "Creator cannot emit from this part of this shape, and starts each particle where an "
                  "earlier one died; fxgate starts them all in the shape's middle");
    } else if (type == ShapeType::Box) {
      emitter_.shape = Shape::Box;
      emitter_.shapeParams = {0.5F, 0.5F, 0.5F};
      if (place != BirthPlace::Volume)
        detail.emitFrom = place == BirthPlace::Edge ? EmitFrom::Edge : EmitFrom::Shell;
      std::ranges::transform(module["boxThickness"].vector(), detail.boxThickness.begin(), notNegative);
    } else {
      readRoundShape(module, type, place);
      if (!isBall) readArc(module);
    }
    detail.jitter.fill(notNegative(module["randomPositionAmount"].number()));
    detail.scale = module["_scale"].vector(1);
    detail.rotation = module["_rotation"].vector();
    detail.outward = asFloat(module["sphericalDirectionAmount"].numberWithin(0, 1));
    emitter_.position = module["_position"].vector();
  }

  void readRoundShape(const SavedField& module, ShapeType type, BirthPlace place) {
    const float radius = asFloat(std::abs(module["radius"].number(1)));
    const bool isShell = place == BirthPlace::Shell && type != ShapeType::Circle;
    const float thickness = isShell ? 0 : asFloat(module["radiusThickness"].numberWithin(0, 1, 1));
    if (isShell || (thickness < 1 && radius > 0)) {
      emitter_.shapeDetail.emitFrom = EmitFrom::Shell;
      emitter_.shapeDetail.thickness = thickness;
    }
    if (type != ShapeType::Cone) {
      emitter_.shape = type == ShapeType::Circle
                           ? Shape::Circle
                           : (type == ShapeType::Sphere ? Shape::Sphere : Shape::Hemisphere);
      emitter_.shapeParams = {radius};
      return;
    }
    emitter_.shape = Shape::Cone;
    const double angle = module.exactly("_angle").numberWithin(0, std::numbers::pi, 25 / kDegreesPerRadian);
    emitter_.shapeParams = {
        asFloat(angle * kDegreesPerRadian), radius,
        place == BirthPlace::Volume ? asFloat(module["length"].numberWithin(0, HUGE_VAL, 5)) : 0};
  }

  void readArc(const SavedField& module) {
    ShapeDetail& detail = emitter_.shapeDetail;
    const double arc = module.exactly("_arc").number(2 * std::numbers::pi) * kDegreesPerRadian;
    detail.arc = notNegative(arc);
    detail.arcMode = static_cast<ArcMode>(module["arcMode"].choice(3));
    detail.arcStep = notNegative(arc * module["arcSpread"].number());
    const CurveRange turns = range(module["arcSpeed"]);
    if (turns.hasCurves()) {
      detail.arcSpeedCurve = turns.highCurve(1, true);
    } else {
      detail.arcSpeed = asFloat(360 * turns.high());
    }
  }

  void readMotion() {
    constexpr double kGravity = -9.8;
    Steering& steering = emitter_.steering;
    emitter_.space = top_["_simulationSpace"].choice(3, 1) == 0 ? Space::World : Space::Local;
    readStart(range(top_["startSpeed"], 5), emitter_.speed, emitter_.overLoop.speed);
    const CurveRange gravity = range(top_["gravityModifier"]);
    const bool isSteady = gravity.isAlways(gravity.low());
    emitter_.forces.gravity[1] = asFloat(kGravity * (isSteady ? gravity.low() : 1));
    if (!isSteady) steering.gravityScale = gravity.overLife();

    const SavedField force = moduleOf(top_, "_forceOvertimeModule");
    const SavedField velocity = moduleOf(top_, "_velocityOvertimeModule");
    const SavedField limit = moduleOf(top_, "_limitVelocityOvertimeModule");
    const bool limitsAxes = limit["separateAxes"].flag();
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::string_view name = std::string_view("xyz").substr(axis, 1);
      steering.force[axis] = range(force[name]).overLife();
      steering.velocity[axis] = range(velocity[name]).overLife();
      if (limitsAxes) steering.axisLimit[axis] = range(limit[fmt::format("limit{}", "XYZ"[axis])]).overLife();
    }
    if (const CurveRange pace = range(velocity["speedModifier"], 1); !pace.isAlways(1))
      emitter_.speedCurve = pace.curve();
    if (limit && !limitsAxes) steering.speedLimit = range(limit["limit"]).overLife();
    steering.damping = shareOf(limit["dampen"].number(3));
  }

  void readNoise(const SavedField& module) {
    if (!module) return;
    Noise& noise = emitter_.noise;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      noise.strength[axis] = asFloat(module[fmt::format("_strength{}", "XYZ"[axis])].number(10));
      noise.scroll[axis] = asFloat(module[fmt::format("_noiseSpeed{}", "XYZ"[axis])].number());
    }
    noise.frequency = asFloat(std::abs(module["_noiseFrequency"].number(1)));
    noise.octaves = static_cast<std::uint32_t>(
        std::max(1.0, std::ceil(module["_octaves"].numberUpTo(limits::kNoiseOctaves, 1))));
    noise.octaveWeight = notNegative(module["_octaveMultiplier"].number(0.5));
    noise.octaveScale = notNegative(module["_octaveScale"].number(2));
  }

  Look lookOf(std::size_t emitter) {
    const Surface& surface = component_.surfaces[emitter];
    const std::vector<SavedField> materials = top_["_materials"].elements(limits::kEmitters);
    const SavedField field = emitter < materials.size() ? materials[emitter] : top_;
    if (!surface.shader.empty()) keep(emitter == 0 ? "shader" : "trailShader", field, surface.shader);
    if (!surface.standIn.empty())
      noteStandIn(field,
                  fmt::format("fxgate does not draw {}, so pictures show a stand-in", surface.standIn));
    return surface.look;
  }

  void readLook() {
    constexpr std::array kFacings{Facing::Camera, Facing::Stretched, Facing::Flat, Facing::Upright,
                                  Facing::Camera};
    Look& look = emitter_.look = lookOf(0);
    look.facing = kFacings[static_cast<std::size_t>(mode_)];
    look.stretch = asFloat(renderer_["_velocityScale"].number(1));
    look.lengthScale = asFloat(renderer_["_lengthScale"].number(1));
    if (mode_ != RenderMode::Mesh) return;
    const SavedField mesh = renderer_["_mesh"];
    keep("mesh", mesh, mesh && !uuidOf(*mesh).empty() ? cutAfter(printable(uuidOf(*mesh)), 60) : "unset");
    noteStandIn(
        renderer_["_renderMode"],
        "its particles are meshes, which fxgate simulates, but draws and measures as squares of their size");
  }

  void readExtent(const SavedField& start, double byDefault, const SavedField& factor, bool hasFactor,
                  OverLife<1>& extent, std::optional<Curve>& overLoop) const {
    readStart(range(start, byDefault), extent.start[0], overLoop);
    if (const CurveRange change = range(factor); hasFactor && !change.isAlways(1))
      extent.curve = change.curve();
  }

  void readSize() {
    const SavedField module = moduleOf(top_, "_sizeOvertimeModule");
    const bool isOn = static_cast<bool>(module);
    const bool startsApart = top_["startSize3D"].flag();
    const bool changesApart = module["separateAxes"].flag();
    OverLoop& overLoop = emitter_.overLoop;
    readExtent(top_["startSize"], 1, module[changesApart ? "x" : "size"], isOn, emitter_.size, overLoop.size);
    if (!startsApart && !changesApart) return;
    readExtent(top_[startsApart ? "startSizeY" : "startSize"], startsApart ? 0 : 1,
               module[changesApart ? "y" : "size"], isOn, emitter_.height.emplace(), overLoop.height);
    if (emitter_.height == emitter_.size && overLoop.height == overLoop.size) emitter_.height.reset();
    if (mode_ != RenderMode::Mesh) return;
    std::vector<Curve> depths;
    if (startsApart) depths.push_back(range(top_["startSizeZ"]).curve());
    if (changesApart) depths.push_back(range(module["z"]).curve());
    keep("sizeZ", startsApart ? top_["startSizeZ"] : module["z"], digestOf(depths));
  }

  void readRotation() {
    if (mode_ == RenderMode::Stretched) return;
    const SavedField module = moduleOf(top_, "_rotationOvertimeModule");
    readStart(range(top_["startRotation"]), emitter_.rotation.start[0], emitter_.overLoop.rotation,
              -kDegreesPerRadian);
    emitter_.spin = range(module["z"]).overLife(-kDegreesPerRadian);
    if (mode_ != RenderMode::Billboard && mode_ != RenderMode::Mesh) return;
    std::vector<Curve> tilts;
    std::optional<SavedField> first;
    const auto add = [&](bool counts, const SavedField& field) {
      const CurveRange tilt = range(field);
      const bool turns = counts && !tilt.isAlways(0);
      tilts.push_back(turns ? tilt.curve() : Curve{.keys = {{}}});
      if (turns && !first) first = field;
    };
    for (const std::string_view name : {"startRotationX", "startRotationY"})
      add(top_["startRotation3D"].flag(), top_[name]);
    for (const std::string_view name : {"x", "y"}) add(module["_separateAxes"].flag(), module[name]);
    if (!first) return;
    keep("rotationXY", *first, digestOf(tilts));
    if (mode_ != RenderMode::Mesh)
      noteStandIn(*first, "its particles also turn about x or y, but fxgate turns them about z alone");
  }

  void readColor() {
    GradientRange start = readGradientRange(top_["startColor"], ReadAt::Random);
    if (const auto color = start.constant()) {
      emitter_.color.start = *color;
    } else {
      emitter_.overLoop.color.curve = std::move(start.curve);
    }
    GradientRange change =
        readGradientRange(moduleOf(top_, "_colorOverLifetimeModule")["color"], ReadAt::Flicker);
    if (change.constant() != OverLife<4>::constant(1).start) emitter_.color.curve = std::move(change.curve);
  }

  void readFlipbook(const SavedField& module) {
    if (!module) return;
    const auto side = [&](std::string_view name) {
      return static_cast<std::uint32_t>(
          std::max(1.0, formerly(module, name).numberUpTo(limits::kTilesASide, 0)));
    };
    Look& look = emitter_.look;
    look.tileColumns = side("numTilesX");
    look.tileRows = side("numTilesY");
    const bool keepsToRow = module["animation"].choice(2) == 1;
    const double played = module["cycleCount"].number() * (keepsToRow ? look.tileColumns : look.tiles());
    emitter_.cell = range(module["frameOverTime"]).overLife(played);
    emitter_.cellOffset = range(module["startFrame"]).overLife(played / look.tiles());
    if (!keepsToRow) return;
    emitter_.cellRow = module["randomRow"].flag() ? Random::range(0, static_cast<float>(look.tileRows))
                                                  : Random::constant(asFloat(module["rowIndex"].number()));
  }

  /// Creator colours a trail by the place along it, for which a point's age stands here, and by its
  /// particle's age, for which the mean does.
  Emitter trailOf(const SavedField& module) {
    constexpr double kPointsASecond = 60;
    constexpr std::uint32_t kMostPoints = 1 << 18;
    const double life = std::max(0.0, valueAt(range(module["lifeTime"], 1).highCurve(), 0));
    // A point ends with its particle.
    const double oldest = std::min(life, longestLifeOf(emitter_) + 1 / kPointsASecond);
    const double points = emitter_.maxParticles * (std::ceil(oldest * kPointsASecond) + 2);
    Emitter trail{.id = "trail", .rate = kPointsASecond, .life = Random::constant(asFloat(life))};
    trail.maxParticles = static_cast<std::uint32_t>(
        std::min<double>(points, std::min(kMostPoints, limits::kParticles - emitter_.maxParticles)));
    trail.descent = {.parent = emitter_.id,
                     .bornOn = BornOn::Path,
                     .inheritSize = module["widthFromParticle"].flag(true),
                     .inheritColor = module["colorFromParticle"].flag(),
                     .endsWithParent = true};
    if (module["_space"].choice(3) == 0) trail.space = Space::World;
    trail.look = lookOf(1);
    trail.look.facing = Facing::Trail;
    const CurveRange width = range(module["widthRatio"]);
    trail.size = OverLife<1>::constant(width.hasCurves() ? 1 : asFloat(width.high()));
    if (width.hasCurves()) trail.size.curve = width.highCurve();

    GradientRange along = readGradientRange(module["colorOverTrail"], ReadAt::Flicker);
    if (!along.curve.otherKeys.empty()) along.curve.keys = std::exchange(along.curve.otherKeys, {});
    for (CurveKey& key : along.curve.keys)
      key.time = asFloat(oldest < life ? key.time * oldest / life : key.time);
    if (along.constant() != OverLife<4>::constant(1).start) trail.color.curve = std::move(along.curve);
    const GradientRange byAge = readGradientRange(module["colorOvertime"], ReadAt::Flicker);
    for (std::size_t c = 0; c < trail.color.start.size(); ++c)
      trail.color.start[c] = Random::constant(asFloat(meanOf(byAge.curve, c)));
    if (!byAge.constant()) keep("colorOvertime", module["colorOvertime"], digestOf({&byAge.curve, 1}));
    const SavedField spacing = module["_minParticleDistance"];
    keep("minParticleDistance", spacing, formatNumber(spacing.number(0.1) + 0.0));
    return trail;
  }

  void readEngineValues() {
    for (const auto& [name, byDefault] : {std::pair("enabled", true), std::pair("playOnAwake", true)})
      keep(name, top_[name], fmt::format("{}", top_[name].flag(byDefault)));
    if (const SavedField culling = top_["renderCulling"]; culling.flag()) {
      keep(
          "renderCulling", culling,
          fmt::format("mode {}, box [{}, {}, {}]", top_["_cullingMode"].number(), top_["_aabbHalfX"].number(),
                      top_["_aabbHalfY"].number(), top_["_aabbHalfZ"].number()));
    }
    constexpr auto kSpaces = std::to_array<std::string_view>({"world", "local", "custom"});
    keep("scaleSpace", top_["scaleSpace"], kSpaces[top_["scaleSpace"].choice(3, 1)]);
    if (const SavedField space = top_["_simulationSpace"]; space.choice(3, 1) == 2)
      keep("simulationSpace", space, "custom");
    if (const SavedField align = renderer_["_alignSpace"]; mode_ == RenderMode::Mesh)
      keep("alignSpace", align, align.choice(3, 2) == 2 ? "view" : kSpaces[align.choice(3, 2)]);
    if (const CurveRange byDistance = range(top_["rateOverDistance"]); byDistance.hasCurves())
      keep("rateOverDistanceCurve", byDistance.field(), digestOf(std::array{byDistance.highCurve()}));
    const SavedField gpu = renderer_["_useGPU"];
    if (!gpu.flag()) return;
    keep("useGPU", gpu, "true");
    noteStandIn(gpu,
                "Creator simulates it on the GPU, by other rules; fxgate plays it as Creator's CPU would");
  }

  const Particles3d& component_;
  SavedField top_;
  SavedField renderer_;
  RenderMode mode_;
  Emitter emitter_;
  Value engineValues_ = Value::object();
};

/// The effect as JSON, with each value at the field that it comes from.
Value rootOf(const Particles3d& component, const SavedField& fields, const Effect& effect) {
  Value root = movedTo(json::writeEffect(effect), component.span);
  std::vector<Value>& emitters = std::ranges::find(root.children, "emitters", &Value::key)->children;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    for (Value& member : emitters[i].children) {
      const Span span = fieldFor(fields, i, findParameter(member.key)).span();
      member = movedTo(std::move(member), span);
    }
    const Surface& surface = component.surfaces[i];
    emitters[i].add(kTextureIdKey, movedTo(Value::string(surface.texture), surface.material.span));
  }
  return root;
}

/// A field is read more than once.
void dropRepeats(Findings& findings) {
  std::set<std::pair<std::string, std::string>> seen;
  std::erase_if(findings, [&](const Finding& each) { return !seen.emplace(each.key, each.message).second; });
}

AssetField assetIn(const Value* value, std::string name, Span otherwise) {
  const Value* id = value != nullptr ? value->find("__uuid__") : nullptr;
  return {id != nullptr ? std::string(uuidOf(*value)) : "", std::move(name),
          id != nullptr ? id->span : otherwise};
}

}  // namespace

bool hasOldClass(const SavedField& component) {
  return textAt(*component, "__type__") != kParticleClass;
}

SavedField moduleOf(const SavedField& component, std::string_view name) {
  SavedField module = component[name];
  const SavedField enable = module["_enable"];
  const bool isOn = (hasOldClass(component) ? enable : module.exactly("_enable")).flag();
  return isOn ? module : component.exactly("");
}

Particles3d::Particles3d(Component component)
    : ParticleComponent(std::move(component), ParticleClass::Spatial) {
  if (textAt(fields, "__type__").ends_with("3D")) home = Target::Creator2;
  const Value* materials = fieldOf(fields, "materials");
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    const bool isThere = materials != nullptr && i < materials->children.size();
    surfaces[i].material =
        assetIn(isThere ? &materials->children[i] : nullptr, fmt::format("_materials[{}]", i), span);
  }
  const Value* renderer = fieldOf(fields, "renderer");
  mainTexture = assetIn(renderer != nullptr ? fieldOf(*renderer, "mainTexture") : nullptr,
                        "renderer._mainTexture", span);
}

const Particles3d* spatialComponentOf(const ParsedFile& file) {
  return file.component && file.component->isSpatial() ? static_cast<const Particles3d*>(file.component.get())
                                                       : nullptr;
}

void readParticles3d(EffectFile& file) {
  const Particles3d& component = *spatialComponentOf(file.parsed());
  std::optional<Value> assigned;
  if (!file.root().children.empty()) assigned = assignedFields(file.parsed());
  Findings findings;
  Reporter reporter(file.source(), findings);
  std::set<std::string> simplified;
  const SavedField fields(assigned ? *assigned : component.fields, component.span, reporter, &simplified);
  SpatialReader reader(component, fields);
  Effect effect = reader.read();
  if (!hasErrors(findings)) {
    checkTraps(fields, effect.emitters.front());
    Value root = rootOf(component, fields, effect);
    for (const Value& value : reader.engineValues().children) root.add(value.key, value);
    const std::vector<std::string_view> named(simplified.begin(), simplified.end());
    root.add("simplified", movedTo(Value::string(listed(named, "and")), component.span));
    file.replaceRoot(std::move(root));
    file.effect = std::move(effect);
  }
  dropRepeats(findings);
  file.findings.insert(file.findings.end(), findings.begin(), findings.end());
  file.findings.insert(file.findings.end(), component.faults.begin(), component.faults.end());
}

}  // namespace fx::creator

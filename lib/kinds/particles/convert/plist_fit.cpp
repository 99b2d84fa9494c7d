#include "kinds/particles/convert/plist_fit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.h"
#include "base/number.h"
#include "effect/parameter_use.h"
#include "kinds/particles/convert/plain_values.h"
#include "kinds/particles/lint/estimates.h"
#include "sim/clocks.h"

namespace fx::particles {
namespace {

constexpr double kEngineFps = 60;
/// Shorter than a frame at 60 a second, so that exactly one update emits.
constexpr float kOneUpdate = 0.01F;
/// A pool is a whole number, so small effects miss their rate by some of this share.
constexpr double kPoolRounding = 0.2;

/// Resets what the table of parameters calls lost, in the groups from `first` to `last`, and names it if it
/// has a say in `source`. The keys of one feature share their words, which are said once.
void dropLost(PlistFit& fit, const Emitter& source, ParameterGroup first, ParameterGroup last) {
  const Emitter defaults;
  for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
    if (parameter.inPlist != InPlist::Lost || parameter.group < first || parameter.group > last) continue;
    if (!parameter.appliesTo(source.motion) || !parameter.differs(source, defaults)) continue;
    reset(parameter, fit.emitter);
    std::string words = parameter.lossInWords();
    if (reasonIgnored(parameter, source).empty() && std::ranges::count(fit.losses, words, &Remark::text) == 0)
      fit.losses.push_back({parameter.id, std::move(words)});
  }
}

/// The mean of a factor over the emitter's duration. Without one it stays at its start.
template <std::size_t N>
float meanOverLoop(const Emitter& emitter, const OverLife<N>& factor, std::size_t component = 0) {
  return emitter.duration > 0 ? meanOf(factor, component) : meanAt(factor, 0, component);
}

/// Folds the means of the curves over the duration into what they multiply.
void evenOutLoop(Emitter& emitter) {
  const auto meanFactor = [&](const std::optional<Curve>& curve) {
    return meanOverLoop(emitter, OverLife<1>{{Random::constant(1)}, {}, curve});
  };
  const OverLoop& factors = emitter.overLoop;
  if (emitter.rateCurve && emitter.rate && emitter.duration > 0)
    emitter.rate = std::clamp(*emitter.rate * meanFactor(emitter.rateCurve), 0.0, limits::kBirthsPerSecond);
  if (factors.life) emitter.life = scaledBy(emitter.life, meanFactor(factors.life));
  if (factors.speed) emitter.speed = scaledBy(emitter.speed, meanFactor(factors.speed));
  if (factors.size) scale(emitter.size, meanFactor(factors.size));
  if (factors.rotation) scale(emitter.rotation, meanFactor(factors.rotation));
  std::array<float, 4> color{};
  for (std::size_t c = 0; c < color.size(); ++c) color[c] = meanOverLoop(emitter, factors.color, c);
  tint(emitter.color, color);
  for (Burst& burst : emitter.bursts) {
    burst.count =
        sim::countOf(burst, emitter.duration > 0 ? std::min(1.0F, burst.time / emitter.duration) : 0);
    burst.countCurve.reset();
  }
}

/// Makes a loop an endless stream, which bears what its bursts do on average.
void unloop(Emitter& emitter) {
  if (!emitter.loops()) return;
  double births = std::exchange(emitter.burst, 0);
  for (const Burst& burst : std::exchange(emitter.bursts, {})) {
    if (burst.time >= emitter.duration) continue;
    const double room = burst.cycles == 1 ? 1 : std::ceil((emitter.duration - burst.time) / burst.interval);
    births += burst.count * (burst.cycles < 0 ? room : std::min<double>(room, burst.cycles));
  }
  if (emitter.rate)
    emitter.rate = std::min(*emitter.rate + births / emitter.duration, limits::kBirthsPerSecond);
  emitter.duration = kEndless;
}

/// Adds the means of the forces over life to gravity.
void evenOutForces(Emitter& emitter) {
  const float weight = meanOf(emitter.steering.gravityScale);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    float& gravity = emitter.forces.gravity[axis];
    if (weight != 1) gravity *= weight;
    if (const float force = meanOf(emitter.steering.force[axis]); force != 0) gravity += force;
  }
}

/// Adds the turn that `spin` makes in a mean life to the end of a straight `rotation`.
void addSpin(Emitter& emitter, const Emitter& source, float timeScale) {
  if (source.spin == OverLife<1>()) return;
  const float life = std::max(0.0F, emitter.life.mean()) * timeScale;
  const Interval speeds = intervalOf(source.spin);
  const Random end = emitter.rotation.end.value_or(emitter.rotation.start)[0];
  const auto spread =
      static_cast<float>(source.spin.curve || source.spin.end ? 0 : (speeds.max - speeds.min) / 2);
  emitter.rotation.end = {
      Random::spread(end.mean() + meanOf(source.spin) * life, (end.max() - end.min()) / 2 + spread * life)};
}

/// Gives the emitter the times, speeds and forces with which it plays `factor` times as fast.
void hasten(Emitter& emitter, float factor) {
  // A pace of next to nothing has no likeness.
  if (factor == 1 || factor < 1 / limits::kTimeScale) return;
  if (emitter.rate) emitter.rate = std::min(*emitter.rate * factor, limits::kBirthsPerSecond);
  if (emitter.duration > 0) emitter.duration /= factor;
  for (Burst& burst : emitter.bursts) {
    burst.time /= factor;
    burst.interval /= factor;
  }
  emitter.life = scaledBy(emitter.life, 1 / factor);
  for (Random* speed : {&emitter.speed, &emitter.angularSpeed}) *speed = scaledBy(*speed, factor);
  for (Random* force : {&emitter.forces.radial, &emitter.forces.tangential})
    *force = scaledBy(*force, factor * factor);
  for (float& component : emitter.forces.gravity) component *= factor * factor;
}

std::uint32_t poolOf(double count) {
  return static_cast<std::uint32_t>(std::clamp<double>(count, 1, limits::kParticles));
}

/// Leaves one burst at the start or a rate, whichever is nearer to the emitter's bursts.
void mergeBursts(PlistFit& fit) {
  Emitter& emitter = fit.emitter;
  const bool streams = emitter.rate != 0.0;
  double once = emitter.burst;
  double repeated = 0;
  double lastEnd = 0;
  bool timed = false;
  for (const Burst& burst : emitter.bursts) {
    timed = timed || (burst.count > 0 && (burst.time != 0 || burst.cycles != 1));
    if (burst.cycles == 1) once += burst.count;
    if (burst.cycles == 1 || burst.cycles == 0) continue;
    repeated += burst.count / double{burst.interval};
    lastEnd =
        std::max(lastEnd, burst.cycles < 0 ? HUGE_VAL : burst.time + burst.cycles * double{burst.interval});
  }
  if (timed) fit.losses.push_back({ParameterId::Bursts, "a plist has no timed bursts"});
  if (streams && once > 0 && (emitter.burst > 0 || !timed)) {
    fit.losses.push_back({emitter.burst > 0 ? ParameterId::Burst : ParameterId::Bursts,
                          "a plist emits either a burst or at a rate"});
  }
  if (repeated > 0 && emitter.rate) {
    emitter.rate = std::min(*emitter.rate + repeated, limits::kBirthsPerSecond);
    if (!streams) emitter.duration = lastEnd > 1e9 ? kEndless : static_cast<float>(lastEnd);
  }
  emitter.bursts.clear();
  emitter.burst =
      emitter.rate != 0.0 ? 0 : static_cast<std::uint32_t>(std::min<double>(once, emitter.maxParticles));
}

/// A plist has no burst, so it emits for one update. Creator takes a rate that fills the pool at once. On
/// Cocos2d-x the rate is the pool over the mean life, so the pool is sized to give the burst in 1/60 s.
void burstInOneUpdate(PlistFit& fit, Target target) {
  Emitter& emitter = fit.emitter;
  emitter.duration = kOneUpdate;
  if (traitsOf(target).creatorRules) {
    emitter.maxParticles = emitter.burst;
    emitter.rate = std::min(1000.0 * emitter.burst, limits::kBirthsPerSecond);
  } else {
    const double pool = std::floor((emitter.burst + 0.5) * kEngineFps * emitter.life.mean());
    emitter.maxParticles = poolOf(std::max<double>(pool, emitter.burst));
    emitter.rate.reset();
    fit.cautions.push_back(
        {ParameterId::Burst,
         fmt::format("the burst of {} becomes one frame of emission from a pool of {}, so it is twice as "
                     "large at 30 fps as at 60",
                     emitter.burst, emitter.maxParticles)});
  }
  emitter.burst = 0;
}

void fitEmission(PlistFit& fit, Target target) {
  Emitter& emitter = fit.emitter;
  if (emitter.life.mean() < 0) emitter.life = Random::spread(0, std::max(0.0F, emitter.life.max()));
  mergeBursts(fit);
  if (emitter.burst > 0) return burstInOneUpdate(fit, target);
  if (!emitter.rate || (traitsOf(target).creatorRules && *emitter.rate > 0)) return;
  // The engine's rate is the pool over the mean life, so the pool has to give way, unless it is what limits.
  const double life = emitter.life.mean();
  const double rate = *std::exchange(emitter.rate, std::nullopt);
  const double needed =
      rate * (emitter.duration == kEndless ? life : std::min<double>(life, emitter.duration));
  if (rate == 0) {
    emitter.maxParticles = 0;
  } else if (life > 0 && needed <= emitter.maxParticles) {
    emitter.maxParticles = poolOf(std::round(rate * life));
  }
  // No rate does more than fill the pool in one update.
  const double fullPool = kEngineFps * emitter.maxParticles;
  const double reached = life > 0 ? std::min(emitter.maxParticles / life, fullPool) : fullPool;
  const double wanted = std::min(rate, fullPool);
  if (std::abs(reached - wanted) <= kPoolRounding * wanted) return;
  fit.losses.push_back(
      {ParameterId::Rate,
       fmt::format("a plist's rate is maxParticles divided by the life, which gives {} a second",
                   aboutNumber(reached))});
}

/// The half side of the square that spreads particles along an axis as widely as the shape does.
float halfSideLike(Shape shape, const Vec3& params) {
  switch (shape) {
    case Shape::Sphere:
    case Shape::Hemisphere:
      return params[0] * std::sqrt(0.6F);
    case Shape::Circle:
      return params[0] * std::sqrt(0.75F);
    case Shape::Ring:
      return static_cast<float>(std::sqrt(double{params[0]} * params[0] + double{params[1]} * params[1])) *
             std::sqrt(0.75F);
    case Shape::Cone:
      return params[1] * std::sqrt(0.75F);
    case Shape::Sector:
      return params[1] / 2;
    default:
      return 0;
  }
}

void fitShape(PlistFit& fit) {
  Emitter& emitter = fit.emitter;
  const Shape shape = emitter.shape;
  const Vec3 params = emitter.shapeParams;
  const bool fans = shape == Shape::Cone || shape == Shape::Sector;
  const bool isBall = shape == Shape::Sphere || shape == Shape::Hemisphere;
  const bool boxed =
      shape == Shape::Box || shape == Shape::Rectangle || shape == Shape::Patch || shape == Shape::Edge;
  const bool leavesPlane = !emitter.angle && !emitter.speed.isZero() &&
                           (shape == Shape::Point || isBall || (shape == Shape::Cone && params[0] > 0));
  const float half = halfSideLike(shape, params);
  const bool isLongCone = shape == Shape::Cone && params[2] > 0;
  const bool deep = shape == Shape::Box
                        ? params[2] > 0
                        : (half > 0 && (isBall || shape == Shape::Cone)) || (isLongCone && params[0] > 0);
  if (leavesPlane || deep) {
    fit.losses.push_back(
        {ParameterId::Shape, fmt::format("this {} emits in 3D, and a plist is flat", kShapeNames.of(shape))});
  } else if (half > 0 || isLongCone) {
    fit.losses.push_back(
        {ParameterId::Shape,
         fmt::format("a plist emits from a point or a rectangle, not a {}", kShapeNames.of(shape))});
  }
  const ShapeDetail& detail = emitter.shapeDetail;
  const bool isArc = (shape == Shape::Circle || shape == Shape::Ring) && detail.arc < 360;
  const float fan = boxed                        ? 0
                    : fans                       ? params[0]
                    : isArc                      ? detail.arc / 2
                    : shape == Shape::Hemisphere ? 90
                                                 : 180;
  if (!emitter.angle) emitter.angle = Random::spread((isArc ? fan : 90) + detail.rotation[2], fan);
  emitter.shapeParams =
      boxed ? Vec3{params[0], params[1], 0} : Vec3{half, shape == Shape::Cone ? 0 : half, 0};
  for (std::size_t axis = 0; axis < 2; ++axis)
    emitter.shapeParams[axis] =
        (emitter.shapeParams[axis] + detail.jitter[axis]) * std::abs(detail.scale[axis]);
  emitter.shape = emitter.shapeParams == Vec3{} ? Shape::Point : Shape::Rectangle;
}

void fitFlight(PlistFit& fit) {
  const Interval factors = factorsOf(std::exchange(fit.emitter.speedCurve, std::nullopt));
  if (factors.min != 1 || factors.max != 1)
    fit.losses.push_back({ParameterId::SpeedCurve, "a plist has no speed curve"});
  if (std::exchange(fit.emitter.forces.gravity[2], 0) != 0)
    fit.losses.push_back({ParameterId::Gravity, "a plist has no third dimension"});
}

bool isFlat(const Curve& curve) {
  return std::all_of(curve.keys.begin(), curve.keys.end(),
                     [&](const CurveKey& key) { return key.value == curve.keys[0].value; });
}

/// Why the curve is not one straight line over the whole life; empty if it is.
std::string bendOf(const Curve& curve) {
  if (isFlat(curve)) return "";
  if (curve.keys.size() > 2) return fmt::format("has {} keys", curve.keys.size());
  if (curve.keys[0].time != 0 || curve.keys[1].time != 1) return "has keys that are not at 0 and 1";
  const Interpolation kind = curve.keys[0].interpolation;
  return kind == Interpolation::Linear ? "" : fmt::format("has a {} segment", kInterpolationNames.of(kind));
}

/// The ends of the least-squares line through a component. Bezier segments count as straight, and a loop as
/// played once.
std::array<float, 2> lineThrough(const Curve& curve, std::size_t component) {
  double area = 0;
  double moment = 0;
  // The integrals of v and of t * v over the life, from which the line follows in closed form.
  const auto addSegment = [&](double from, double to, double first, double last) {
    area += (to - from) * (first + last) / 2;
    moment += (to - from) * (first * (2 * from + to) + last * (from + 2 * to)) / 6;
  };
  const CurveKey* previous = curve.keys.data();
  addSegment(0, previous->time, previous->value[component], previous->value[component]);
  for (const CurveKey& key : curve.keys) {
    const CurveKey& reached = previous->interpolation == Interpolation::Step ? *previous : key;
    addSegment(previous->time, key.time, previous->value[component], reached.value[component]);
    previous = &key;
  }
  addSegment(previous->time, 1, previous->value[component], previous->value[component]);
  return {static_cast<float>(4 * area - 6 * moment), static_cast<float>(6 * moment - 2 * area)};
}

Random timesScale(float value, const Random& scale) {
  const float one = value * scale.min();
  const float other = value * scale.max();
  return Random::range(std::min(one, other), std::max(one, other));
}

/// The ranges that a curve which differs between particles has at birth and at death.
std::array<Random, 2> rangesOf(const Curve& curve, std::size_t component, const Random& factor) {
  std::array<Interval, 2> ends{intervalOf(curve, component), intervalOf(curve, component)};
  if (curve.readAt == ReadAt::Time) {
    const std::array<float, 2> one = lineThrough(curve, component);
    const std::array<float, 2> other = lineThrough({.keys = curve.otherKeys}, component);
    for (std::size_t end = 0; end < 2; ++end) ends[end] = {one[end], other[end]};
  }
  const auto scaled = [&](const Interval& values) {
    const Interval products = values * intervalOf(factor);
    return Random::range(static_cast<float>(products.min), static_cast<float>(products.max));
  };
  return {scaled(ends[0]), scaled(ends[1])};
}

/// `canHold` says whether the plist has a way to keep a random start for life.
template <std::size_t N>
void straighten(OverLife<N>& value, ParameterId parameter, bool canHold, PlistFit& fit) {
  if (value.curve && value.curve->isRandom()) {
    fit.losses.push_back(
        {parameter, "the curve differs between particles, and a plist has one straight line"});
    std::array<Random, N> end;
    for (std::size_t i = 0; i < N; ++i) {
      const auto [first, last] = rangesOf(*value.curve, i, value.start[i]);
      value.start[i] = first;
      end[i] = last;
    }
    value = {value.start, end};
    return;
  }
  bool tied = false;
  if (const std::optional<Curve> curve = std::exchange(value.curve, std::nullopt)) {
    const std::string bend = bendOf(*curve);
    if (!bend.empty())
      fit.losses.push_back({parameter, fmt::format("the curve {}, and a plist has one straight line", bend)});
    std::array<Random, N> end;
    for (std::size_t i = 0; i < N; ++i) {
      const auto [first, last] = bend.empty()
                                     ? std::array{curve->keys.front().value[i], curve->keys.back().value[i]}
                                     : lineThrough(*curve, i);
      end[i] = timesScale(last, value.start[i]);
      value.start[i] = timesScale(first, value.start[i]);
      tied = tied || (!value.start[i].isConstant() && !end[i].isConstant());
    }
    if (!isFlat(*curve)) value.end = end;
  }
  if (!value.end) {
    tied = !canHold && !std::all_of(value.start.begin(), value.start.end(),
                                    [](const Random& r) { return r.isConstant(); });
  }
  if (tied)
    fit.losses.push_back(
        {parameter,
         "a plist draws the start and the end apart, so a particle cannot keep its own random value"});
}

/// Turns size, colour, rotation and radius into straight lines.
void fitCurves(PlistFit& fit) {
  Emitter& emitter = fit.emitter;
  const auto isBright = [](const CurveKey& key) {
    return *std::max_element(key.value.begin(), key.value.end()) > 1;
  };
  if (const auto& curve = emitter.color.curve; curve && (std::ranges::any_of(curve->keys, isBright) ||
                                                         std::ranges::any_of(curve->otherKeys, isBright))) {
    fit.losses.push_back({ParameterId::Color, "a plist has no colour above 1"});
  }
  straighten(emitter.size, ParameterId::Size, true, fit);
  straighten(emitter.rotation, ParameterId::Rotation, false, fit);
  straighten(emitter.color, ParameterId::Color, false, fit);
  if (emitter.motion == Motion::Polar) straighten(emitter.radius, ParameterId::Radius, true, fit);
}

}  // namespace

void absorbFlip(Emitter& emitter) {
  const auto flip = static_cast<float>(std::exchange(emitter.flip, 1));
  if (emitter.motion == Motion::Polar && flip < 0) {
    emitter.angle = scaledBy(emitter.angle.value_or(Random{}), -1);
    emitter.angularSpeed = scaledBy(emitter.angularSpeed, -1);
  } else if (emitter.motion == Motion::Cartesian) {
    for (Random* random : {&emitter.speed, &emitter.forces.radial, &emitter.forces.tangential}) {
      *random = scaledBy(*random, flip);
    }
    for (float& component : emitter.forces.gravity) component *= flip;
  }
}

void reset(const Parameter<Emitter>& parameter, Emitter& emitter) {
  static const Emitter kDefaults;
  std::visit([&]<typename T>(T* member) { *member = *parameter.member.as<T>(kDefaults); },
             parameter.member.in(emitter));
}

PlistFit fitEmitter(const Emitter& emitter, Target target, float timeScale) {
  PlistFit fit{emitter};
  evenOutLoop(fit.emitter);
  unloop(fit.emitter);
  if (emitter.motion == Motion::Cartesian) evenOutForces(fit.emitter);
  hasten(fit.emitter, timeScale);
  // Three calls that cover all groups, so that losses are named in the order of the manual.
  dropLost(fit, emitter, ParameterGroup::Emission, ParameterGroup::Parent);
  // A stream that starts again is merely endless.
  if (emitter.burst == 0 && emitter.bursts.empty())
    std::erase_if(fit.losses, [](const Remark& loss) { return loss.parameter == ParameterId::Loop; });
  fitEmission(fit, target);
  if (emitter.position != Vec3{}) {
    fit.losses.push_back({ParameterId::Position,
                          "a plist's sourcePosition places the node, and a game's own placing replaces it"});
  }
  if (emitter.motion == Motion::Cartesian) {
    fitShape(fit);
    fitFlight(fit);
  } else if (!emitter.angle) {
    fit.emitter.angle = Random::spread(180, 180);
  }
  dropLost(fit, emitter, ParameterGroup::Motion, ParameterGroup::Noise);
  if (!traitsOf(target).readsFlipAndConfigName && emitter.flip != 1) absorbFlip(fit.emitter);
  fitCurves(fit);
  addSpin(fit.emitter, emitter, timeScale);
  if (emitter.look.facing == Facing::Velocity && emitter.motion == Motion::Cartesian)
    fit.emitter.alignToLaunch = true;
  dropLost(fit, emitter, ParameterGroup::Appearance, ParameterGroup::Drawing);
  return fit;
}

}  // namespace fx::particles

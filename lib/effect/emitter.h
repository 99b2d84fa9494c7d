#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/names.h"
#include "base/value.h"
#include "effect/curve.h"
#include "effect/look.h"
#include "effect/random.h"

/// An emitter as plain data. What each member means to an artist, and its range, stand in its row of
/// parameters.cpp. The initialisers here are the defaults of the file format, so they never change.
namespace fx {

/// x, y, z, with y up.
using Vec3 = std::array<float, 3>;

/// Where particles are born, and which way they leave. The comments give `Emitter::shapeParams`.
enum class Shape : std::uint8_t {
  Point,      ///< None. In all directions of space.
  Sphere,     ///< Radius. In its volume, outward.
  Box,        ///< Three half sizes. Along +y.
  Cone,       ///< Half angle in degrees, base radius. From a disc in x and z, around +y.
  Circle,     ///< Radius. In a disc in x and y, outward.
  Ring,       ///< Inner radius, outer radius. Outward.
  Sector,     ///< Half angle in degrees, radius. A slice of the circle around +y, outward.
  Rectangle,  ///< Half width, half height. Along +y.
  Patch,      ///< The same, but `position` moves only the births. See `Emitter::center`.
};
inline constexpr Names<Shape, 9> kShapeNames{
    {"point", "sphere", "box", "cone", "circle", "ring", "sector", "rectangle", "patch"}};

enum class Motion : std::uint8_t { Cartesian, Polar };
inline constexpr Names<Motion, 2> kMotionNames{{"cartesian", "polar"}};

inline constexpr float kEndless = -1;

struct Burst {
  /// Seconds after the emitter's delay. Bursts do not end with its duration.
  float time = 0;
  std::uint32_t count = 0;
  /// How often it fires; -1 is for ever.
  std::int32_t cycles = 1;
  /// Seconds between firings; above 0 unless `cycles` is 1.
  float interval = 0;

  bool operator==(const Burst&) const = default;
};

struct Attractor {
  /// Relative to the emitter.
  Vec3 position{};
  /// Acceleration toward it; a negative one repels.
  float strength = 0;
  /// The pull fades linearly to nothing at this distance. With 0 it is the same everywhere.
  float radius = 0;

  bool operator==(const Attractor&) const = default;
};

/// Particles stay on the side that the normal points to.
struct Plane {
  /// A point of the plane, relative to the emitter.
  Vec3 position{};
  /// Of any length but 0.
  Vec3 normal{0, 1, 0};
  /// The share of the speed into the plane that comes back, 0..1.
  float bounce = 1;
  /// The share of the speed along the plane that a hit takes away, 0..1.
  float friction = 0;

  bool operator==(const Plane&) const = default;
};

/// What moves a particle under Cartesian motion.
struct Forces {
  Vec3 gravity{};
  /// Acceleration away from the emitter, and counter-clockwise around it in x and y.
  Random radial;
  Random tangential;
  /// A velocity that moves every particle besides its own, which is all that the other forces act on.
  Vec3 wind{};
  /// A rate of decay, at least 0: each step keeps 1 - drag * dt of the velocity, or nothing.
  float drag = 0;
  std::vector<Attractor> attractors;
  std::vector<Plane> planes;

  bool operator==(const Forces&) const = default;
};

/// Names a parameter, for code that treats it specially or reports on it. Those of an emitter are in the
/// order of their rows in parameters.cpp.
// clang-format off
enum class ParameterId : std::uint8_t {
  Id, MaxParticles, Rate, Burst, Bursts, Duration, Delay, Prewarm, Life,
  Position, Motion, Shape, ShapeParams, Angle, Speed, SpeedCurve, Radius, AngularSpeed, Flip,
  Gravity, RadialAcceleration, TangentialAcceleration, Wind, Drag, Attractors, Planes,
  Size, Rotation, AlignToLaunch, Color,
  Blend, Texture, PremultiplyTexture, SubTexture, KeepAspect, SoftParticle, DrawOrder,
  None,
  // The rows of other owners have an id only if code names them.
  BurstCycles, BurstInterval, PlaneNormal,
};
// clang-format on

/// Times are seconds, angles degrees. All numbers are finite.
struct Emitter {
  std::string id;
  /// The pool's capacity. 0 only under an engine's timing.
  std::uint32_t maxParticles = 0;

  /// Births a second. Empty is the engines' rule: `maxParticles` over the mean life, which is then at least
  /// 0.
  std::optional<double> rate = 0.0;
  /// Births at the start, and at each trigger.
  std::uint32_t burst = 0;
  std::vector<Burst> bursts;
  /// How long `rate` applies. Only exactly `kEndless` is endless.
  float duration = kEndless;
  float delay = 0;
  /// Time that is simulated before the first frame.
  float prewarm = 0;
  /// A draw below 0 counts as 0.
  Random life = Random::constant(1);
  /// The mean life and the duration for a timing that keeps doubles, if the file has more digits than the
  /// shortest spelling of the float. Otherwise 0. Read them through `meanLifeOf` and `durationOf`.
  double exactLife = 0;
  double exactDuration = 0;

  /// Relative to the effect's origin.
  Vec3 position{};
  Motion motion = Motion::Cartesian;
  /// Counter-clockwise from +x. Cartesian: the direction of launch, in place of the shape's. Polar: the
  /// heading from the particle to the centre, so 0 lies on the -x side; empty is any angle.
  std::optional<Random> angle;
  /// Cocos2d-x's `yCoordFlipped`. It multiplies a Cartesian step on all axes, but not the wind; and a polar
  /// y.
  std::int32_t flip = 1;

  // Cartesian motion.
  Shape shape = Shape::Point;
  /// At least 0; the unused ones are 0.
  std::array<float, 3> shapeParams{};
  Random speed;
  /// A factor on the distance that the particle's velocity covers, over its life.
  std::optional<Curve> speedCurve;
  Forces forces;
  /// Replaces the starting rotation with the direction of launch; the turn over the life stays.
  bool alignToLaunch = false;

  // Polar motion.
  OverLife<1> radius;
  /// Degrees a second, counter-clockwise.
  Random angularSpeed;

  /// The quad's edge, never below 0.
  OverLife<1> size = OverLife<1>::constant(1);
  /// Clockwise.
  OverLife<1> rotation;
  /// r, g, b and straight alpha. Start and end draws are clamped to 0..1; a curve is not.
  OverLife<4> color = OverLife<4>::constant(1);
  Look look;

  /// What only a round trip needs: null, or an object. It never changes how the emitter plays.
  Value extras;

  /// What its forces and its circles are measured from.
  Vec3 center() const { return motion == Motion::Cartesian && shape == Shape::Patch ? Vec3{} : position; }

  bool operator==(const Emitter&) const = default;
};

}  // namespace fx

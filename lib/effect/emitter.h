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
  Point,       ///< None. In all directions of space.
  Sphere,      ///< Radius. In its volume, outward.
  Box,         ///< Three half sizes. Along +y.
  Cone,        ///< Half angle in degrees, base radius, length. From a disc in x and z, around +y.
  Circle,      ///< Radius. In a disc in x and y, outward.
  Ring,        ///< Inner radius, outer radius. Outward.
  Sector,      ///< Half angle in degrees, radius. A slice of the circle around +y, outward.
  Rectangle,   ///< Half width, half height. Along +y.
  Patch,       ///< The same, but `position` moves only the births. See `Emitter::center`.
  Hemisphere,  ///< Radius. The half of a sphere toward +y.
  Edge,        ///< Half length. On a line along x, along +y.
};
inline constexpr Names<Shape, 11> kShapeNames{{"point", "sphere", "box", "cone", "circle", "ring", "sector",
                                               "rectangle", "patch", "hemisphere", "edge"}};

/// A round shape's edge is its shell, and a flat one's shell is its outline.
enum class EmitFrom : std::uint8_t { Volume, Shell, Edge };
inline constexpr Names<EmitFrom, 3> kEmitFromNames{{"volume", "shell", "edge"}};

enum class ArcMode : std::uint8_t { Random, Loop, PingPong, Even };
inline constexpr Names<ArcMode, 4> kArcModeNames{{"random", "loop", "ping-pong", "even"}};

/// What refines a shape, in the order in which it applies.
struct ShapeDetail {
  EmitFrom emitFrom = EmitFrom::Volume;
  /// How far a shell reaches inward: as a share of the radius, and for a box of each side.
  float thickness = 0;
  Vec3 boxThickness{};
  /// The part of a round shape's turn that is used, from +x. The step and the speed are in degrees too.
  float arc = 360;
  ArcMode arcMode = ArcMode::Random;
  float arcSpeed = 360;
  std::optional<Curve> arcSpeedCurve;
  float arcStep = 0;
  /// Half sizes of a box of random offsets.
  Vec3 jitter{};
  /// Of the places only.
  Vec3 scale{1, 1, 1};
  /// Of places and directions: counter-clockwise about x, then z, then y.
  Vec3 rotation{};
  /// How far the direction is mixed toward that of the place, 0..1.
  float outward = 0;

  bool operator==(const ShapeDetail&) const = default;
};

/// Whether live particles follow an emitter that the host moves. `Host` is as the parent has it, or else as
/// the host chooses.
enum class Space : std::uint8_t { Host, Local, World };
inline constexpr Names<Space, 3> kSpaceNames{{"host", "local", "world"}};

/// What a parent's particle does to bear children. `Path` is all of its life.
enum class BornOn : std::uint8_t { Death, Birth, Collision, Path };
inline constexpr Names<BornOn, 4> kBornOnNames{{"death", "birth", "collision", "path"}};

/// What makes an emitter a sub-emitter: its particles are born at those of another.
struct Descent {
  /// The id of another emitter of the effect, without a cycle. Empty for none.
  std::string parent;
  BornOn bornOn = BornOn::Death;
  bool inheritSize = false;
  bool inheritColor = false;
  bool endsWithParent = false;

  bool operator==(const Descent&) const = default;
};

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
  /// A factor on `count` over the emitter's duration. The product is rounded up.
  std::optional<Curve> countCurve;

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
  bool kills = false;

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

/// What changes a particle's way over its life, under Cartesian motion. Arrays are x, y, z.
struct Steering {
  OverLife<1> gravityScale = OverLife<1>::constant(1);
  std::array<OverLife<1>, 3> force;
  /// Moves the particle besides its own velocity, and leaves that as it is.
  std::array<OverLife<1>, 3> velocity;
  std::optional<OverLife<1>> speedLimit;
  std::array<std::optional<OverLife<1>>, 3> axisLimit;
  /// The share of its speed that a particle over the limit loses in a step, down to the limit.
  float damping = 1;

  bool limits() const { return speedLimit || axisLimit[0] || axisLimit[1] || axisLimit[2]; }

  bool operator==(const Steering&) const = default;
};

/// A field of Perlin's noise that carries particles along, under Cartesian motion.
struct Noise {
  Vec3 strength{};
  float frequency = 0.02F;
  Vec3 scroll{};
  std::uint32_t octaves = 1;
  float octaveWeight = 0.5F;
  float octaveScale = 2;

  bool isOn() const { return strength != Vec3{}; }

  bool operator==(const Noise&) const = default;
};

/// Factors that a particle gets at birth, from curves over the emitter's duration. One draw serves them all.
struct OverLoop {
  std::optional<Curve> life;
  std::optional<Curve> speed;
  std::optional<Curve> size;
  std::optional<Curve> height;
  std::optional<Curve> rotation;
  OverLife<4> color = OverLife<4>::constant(1);

  bool operator==(const OverLoop&) const = default;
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
  Loop, RateCurve, RateOverDistance, SmoothBirths,
  Parent, BornOn, InheritSize, InheritColor, EndsWithParent, Space, InheritVelocity,
  EmitFrom, Thickness, BoxThickness, Arc, ArcMode, ArcSpeed, ArcSpeedCurve, ArcStep,
  Jitter, ShapeScale, ShapeRotation, Outward,
  GravityScale, ForceX, ForceY, ForceZ, VelocityX, VelocityY, VelocityZ,
  SpeedLimit, SpeedLimitX, SpeedLimitY, SpeedLimitZ, Damping,
  Noise, NoiseFrequency, NoiseScroll, NoiseOctaves, NoiseOctaveWeight, NoiseOctaveScale,
  Height, Spin, TileColumns, TileRows, Cell, CellOffset, CellRow,
  LifeOverLoop, SpeedOverLoop, SizeOverLoop, HeightOverLoop, RotationOverLoop, ColorOverLoop,
  Facing, Stretch, LengthScale, Tint,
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

  // From version 3 on.
  /// Starts again whenever `duration` has passed. See `loops`.
  bool loop = false;
  /// A factor on `rate` over the duration.
  std::optional<Curve> rateCurve;
  /// Births for each unit that the emitter moves, or a particle of its parent.
  float rateOverDistance = 0;
  bool smoothBirths = false;
  Descent descent;
  Space space = Space::Host;
  float inheritVelocity = 0;
  ShapeDetail shapeDetail;
  Steering steering;
  Noise noise;
  /// With it, `size` is the width.
  std::optional<OverLife<1>> height;
  /// Degrees a second, clockwise, which add up on top of `rotation`.
  OverLife<1> spin;
  /// The tile that shows is `cell` plus `cellOffset`, cut to a whole number and wrapped. Without `cell`, the
  /// tiles play once over the life. With `cellRow`, only those of that row count.
  std::optional<OverLife<1>> cell;
  OverLife<1> cellOffset;
  std::optional<Random> cellRow;
  OverLoop overLoop;

  bool hasParent() const { return !descent.parent.empty(); }
  bool loops() const { return loop && duration > 0; }

  /// What its forces and its circles are measured from.
  Vec3 center() const { return motion == Motion::Cartesian && shape == Shape::Patch ? Vec3{} : position; }

  bool operator==(const Emitter&) const = default;
};

}  // namespace fx

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/names.h"
#include "base/source.h"
#include "scene/device_profile.h"

/// A scene as plain data. The reader holds it to the ranges and limits given here, and nothing after it
/// checks them again. `Runner` plays it with three parts that stay apart:
///
///     logic/         timeline and fire, in ticks; it emits events, and reads neither of the others
///     presentation/  particles, lights and sound for those events, within a device's limits
///     governor/      lowers and raises presentation's detail by the frame times
///
/// Nothing in this layer touches a file or a clock, and all of it gives the same bits on every platform.
namespace fx::scene {

/// Past one of these, the answer is a finding, before the memory or the time is taken.
namespace most {

inline constexpr float kSeconds = 600;
inline constexpr float kFrameMs = 60'000;
inline constexpr float kCoordinate = 1e6F;
inline constexpr std::size_t kEffects = 256;
inline constexpr std::size_t kTimelineEntries = 4096;
inline constexpr std::size_t kWaypoints = 4096;
inline constexpr std::size_t kTriggers = 4096;
inline constexpr std::int32_t kGridSide = 2048;
inline constexpr std::size_t kMaterials = 200;
/// The cells that the entries of `objects` cover, summed.
inline constexpr std::uint64_t kPlacedCells = std::uint64_t{1} << 25;
inline constexpr std::size_t kActors = 4096;
inline constexpr std::size_t kIgnitions = 256;
inline constexpr std::size_t kCalls = 500'000;
/// In cells: of spread, blasts, jets, scorch and fear.
inline constexpr std::int32_t kReach = 16;
inline constexpr float kScorchFactor = 4;
inline constexpr std::int32_t kHealth = 1'000'000;
/// The pool capacities of all the simulations that a scene holds at once.
inline constexpr std::uint64_t kParticleSlots = std::uint64_t{1} << 23;
/// What logic, and presentation, may each spend on a run. A unit is about one cell or particle visited.
inline constexpr std::uint64_t kWork = 2'000'000'000;

}  // namespace most

/// Logic counts time in steps of 1/60 s, whatever the frame rate.
using Tick = std::uint32_t;
inline constexpr Tick kTicksPerSecond = 60;
inline constexpr Tick kNever = UINT32_MAX;

namespace most {
inline constexpr Tick kTicks = static_cast<Tick>(kSeconds) * kTicksPerSecond;
}

/// In the effects' units, with y up.
struct WorldPoint {
  float x = 0;
  float y = 0;

  bool operator==(const WorldPoint&) const = default;
};

/// Column and row, from the grid's top left corner.
struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;

  bool operator==(const Cell&) const = default;
};

struct Waypoint {
  Tick tick = 0;
  WorldPoint position;
};

/// At least one waypoint, in rising time, joined by straight lines.
using Path = std::vector<Waypoint>;

struct SceneCamera {
  Path path{{}};
  WorldPoint size{960, 640};
  /// What lies further than this from the centre is "far" to the governor. Above 0.
  float farDistance = 240;
};

/// An index into `Scene::effects`.
using EffectIndex = std::uint16_t;

/// A file, and where the scene first names it.
struct NamedFile {
  /// Relative to the scene's folder.
  std::string path;
  Span span;
  std::string key;
};

/// One effect instance of the timeline. Its times count from the scene's start, or from the signal `on`.
struct TimelineEntry {
  std::string id;
  EffectIndex effect = 0;
  /// An index into `Scene::signals`.
  std::optional<std::uint32_t> on;
  Tick start = 0;
  /// After `start`.
  Tick stop = kNever;
  /// In rising order, from `start` and before `stop`.
  std::vector<Tick> triggers;
  Path path{{}};
  std::int32_t priority = 0;
};

/// How an object or an actor burns.
struct Fuel {
  /// 0..1. With 0 nothing can light it.
  float flammability = 0;
  /// What the burn value, 0..1, gains in a second.
  float burnRate = 1;
  /// At least 1.
  Tick burnTicks = 4 * kTicksPerSecond;
  std::int32_t spreadRadius = 3;
  /// Dealt to the actors within one cell, each time that the fire tries to spread.
  std::int32_t damage = 5;
  std::int32_t health = 100;
};

/// What presentation plays for a burning thing. Only `burning` is always set.
struct FireLook {
  std::optional<EffectIndex> burning;
  std::optional<EffectIndex> exploded;
  std::optional<EffectIndex> special;
  std::optional<EffectIndex> burntOut;
  std::int32_t priority = 0;
};

/// What an object does besides burning: it explodes, carries fire faster without doing harm, or fires an
/// event of its own.
enum class BurnBehavior : std::uint8_t { Ordinary, Explosive, Conductor, Special };
inline constexpr Names<BurnBehavior, 4> kBehaviorNames{{"ordinary", "explosive", "conductor", "special"}};

enum class Direction : std::uint8_t { Left, Right, Up, Down };
inline constexpr Names<Direction, 4> kDirectionNames{{"left", "right", "up", "down"}};

/// A line of cells that a special object ignites and damages.
struct Jet {
  Direction direction = Direction::Right;
  std::int32_t length = 4;
  std::int32_t damage = 20;
};

/// What a kind of object is like. The members from `threshold` on count only for their behaviour.
struct GridMaterial {
  std::string name;
  /// What stands for it in a map; 0 for nothing.
  char symbol = 0;
  /// 0xRRGGBB, for pictures.
  std::uint32_t color = 0x8A8A8A;
  /// Whether it keeps actors out of its cell until it is gone.
  bool solid = true;
  /// Whether it shelters what lies behind it until it is gone.
  bool stopsFire = false;
  Fuel fuel;
  FireLook look;
  BurnBehavior behavior = BurnBehavior::Ordinary;

  /// The burn value at which an explosive or a special object acts.
  float threshold = 0.6F;
  std::int32_t blastRadius = 2;
  std::int32_t blastDamage = 40;
  /// How many times as often a conductor tries to spread; at least 1.
  float spreadSpeed = 2;
  /// A special object's own event: an index into `Scene::signals`.
  std::uint32_t signal = 0;
  std::optional<Jet> jet;
  /// An index into `FireGrid::actorKinds`.
  std::optional<std::uint16_t> releases;
};

struct ActorKind {
  std::string name = "actor";
  /// 0..1.
  float fear = 0.8F;
  /// The time that a step of one cell takes; at least 1.
  Tick stepTicks = 15;
  Fuel fuel{.burnTicks = 3 * kTicksPerSecond, .spreadRadius = 1};
  FireLook look;
  /// Above 0, flames give it this much health in place of their damage.
  std::int32_t healing = 0;
  /// Where healing ends; at least `fuel.health`.
  std::int32_t maxHealth = 0;
};

/// The marks that an object's fire leaves on the ground around it.
struct Scorch {
  std::int32_t radius = 1;
  /// Multiplies the chance that what stands on a mark catches fire.
  float spreadFactor = 0.5F;
};

struct FireRules {
  /// All intervals are at least 1.
  Tick spreadTicks = 12;
  float spreadChance = 0.35F;
  /// For one cell, two cells and so on.
  std::vector<float> distanceFactors{1.0F, 0.6F, 0.3F};
  /// Between a fire's `burning` events.
  Tick burningTicks = kTicksPerSecond;
  Tick fearTicks = 30;
  float fearThreshold = 0.3F;
  /// In cells.
  std::int32_t fearRadius = 4;
  /// 0..1: the share of the chance to spread that it takes away.
  float rain = 0;
  /// Where it blows to; each part is -1..1.
  WorldPoint wind;
  std::optional<Scorch> scorch;
};

/// An index into `FireGrid::materials`, whose first entry is the bare floor.
using MaterialIndex = std::uint8_t;
inline constexpr MaterialIndex kFloor = 0;

/// A rectangle of one material, inside the grid.
struct MaterialRect {
  MaterialIndex material = kFloor;
  Cell cell;
  Cell size{1, 1};
};

struct ActorStart {
  std::uint16_t kind = 0;
  Cell cell;
};

struct Ignition {
  Tick tick = 0;
  Cell cell;
  /// By a game or the editor, and not in the scene's file.
  bool isAsked = false;
};

struct MaterialShare {
  MaterialIndex material = kFloor;
  std::uint32_t weight = 1;
};

/// A shortest way between two cells, which the generator clears and then sets with traps.
struct MainPath {
  Cell from;
  Cell to;
  MaterialIndex material = kFloor;
  MaterialIndex trap = kFloor;
  /// At most the cells between the ends.
  std::uint32_t traps = 0;
};

/// How the seed fills a grid.
struct Generation {
  /// The share of cells that get an object.
  float density = 0.3F;
  /// Its weights sum to more than 0.
  std::vector<MaterialShare> mix;
  /// What rings the grid.
  MaterialIndex wall = kFloor;
  std::optional<MainPath> mainPath;
};

/// The grid's centre is the world's origin.
struct FireGrid {
  Cell size{1, 1};
  float cellSize = 32;
  FireRules rules;
  std::vector<GridMaterial> materials;
  /// Whether any of them stops fire. If none does, no line is traced.
  bool hasFireWalls = false;
  std::vector<ActorKind> actorKinds;
  std::optional<Generation> generation;
  /// Laid over what is generated, in this order.
  std::vector<MaterialRect> placements;
  /// In different cells.
  std::vector<ActorStart> actors;
  /// In rising time.
  std::vector<Ignition> ignitions;

  bool contains(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y; }
  std::uint32_t indexOf(Cell cell) const { return static_cast<std::uint32_t>(cell.y * size.x + cell.x); }
  Cell cellAt(std::uint32_t index) const {
    return {static_cast<std::int32_t>(index) % size.x, static_cast<std::int32_t>(index) / size.x};
  }
};

/// A file of frame times that was recorded on a device.
struct FrameTimesFile {
  std::string profile;
  NamedFile file;
};

/// What a game can ask of a running scene.
enum class Verb : std::uint8_t { Spawn, Move, Aim, Tint, Stop, Remove, Camera, Ignite };

/// One such request, made before `tick` is played. calls.h says what the numbers are.
struct Call {
  Tick tick = 0;
  Verb verb = Verb::Spawn;
  /// Spawns count from 1, in their order.
  std::uint32_t instance = 0;
  /// Of a spawn.
  EffectIndex effect = 0;
  std::array<float, 5> numbers{};

  WorldPoint point() const { return {numbers[0], numbers[1]}; }
  Cell cell() const { return {static_cast<std::int32_t>(numbers[0]), static_cast<std::int32_t>(numbers[1])}; }
};

/// All that it takes to play again what a game has played.
struct PlayThrough {
  DeviceProfile device;
  /// Of the frames from 1 on, at 60 a second.
  std::vector<float> frameMs;
  /// In rising time.
  std::vector<Call> calls;
};

struct Scene {
  std::uint32_t seed = 0;
  Tick duration = 10 * kTicksPerSecond;
  SceneCamera camera;
  /// Each path once, in the order in which the reader met them.
  std::vector<NamedFile> effects;
  /// The names of the special objects' events.
  std::vector<std::string> signals;
  std::vector<TimelineEntry> timeline;
  std::optional<FireGrid> fire;
  std::vector<FrameTimesFile> recordings;
  std::optional<PlayThrough> played;
};

}  // namespace fx::scene

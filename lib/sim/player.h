#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "effect/effect.h"
#include "effect/frame.h"
#include "effect/version.h"
#include "sim/particle_system.h"

/// The one way to play an effect. The gate, scenes and the runtime of a game all step this class, which is
/// why a game shows the frames that CI checked. Hashes, statistics, effort and pictures are taken from
/// outside, by watching `frame` after each `advance`.
namespace fx::sim {

/// One version of an effect. Players share it, and an emitter that drains keeps its older version alive.
using Definition = std::shared_ptr<const Effect>;

/// `effect` without its extras, which never change how it plays.
Definition definitionOf(Effect effect);

struct Plan;

/// What the built-in motion works out for each emitter of a definition, for many players to share: they then
/// start sooner, and find it in the cache.
struct SharedPlans {
  SharedPlans(Definition planned, bool worldSpace);

  Definition definition;
  std::vector<std::shared_ptr<const Plan>> emitters;
};

/// The timings under which a player remembers the step before, for `Player::between`.
enum class KeptSteps : std::uint8_t { None, Fixed, All };

struct PlayerOptions {
  /// Supplies the pools' memory, and must outlive the player. Null is the standard allocator.
  PoolOwner* owner = nullptr;
  /// In place of the effect's own, through all reloads.
  std::optional<std::uint32_t> seed;
  /// Whether particles keep the place where their emitter stood at their birth. Otherwise they move with it,
  /// and frames leave that place out: see `Player::offsetOf`. An emitter's own `space` overrides it.
  bool worldSpace = false;
  /// Where emitters stand at first, also those that a reload adds.
  Vec3 origin{};
  std::uint32_t version = kLatestVersion;
  KeptSteps keeps = KeptSteps::None;
  /// May be null. They must be for the same `worldSpace`, and count only while the player has their
  /// definition.
  std::shared_ptr<const SharedPlans> plans;
  /// If set, it is asked whenever an emitter needs a pool. Null gives that emitter the built-in behaviour.
  std::function<std::unique_ptr<Behaviour>(const Effect&, const Emitter&)> customBehaviour;
};

/// One emitter id of a playing effect, through all reloads.
struct PlayingEmitter {
  /// What the live particles play by. While they drain, it is an earlier version of the effect.
  Definition definition;
  std::uint32_t index = 0;
  /// Null only while a drained pool waits for the memory of its successor.
  std::unique_ptr<ParticleSystem> system;
  /// Its own, since an emitter that a reload starts begins between two steps of the others.
  Pacer pacer;
  Vec3 origin{};
  /// By the host. The clock's flag cannot say so, because draining sets that too.
  bool stopped = false;
  /// In the latest `advance`.
  std::uint64_t births = 0;
  /// Whether it takes its steps from its parent's system.
  bool isAdopted = false;
  /// For a new parent, whose prewarming must wait for its children.
  bool awaitsPrewarm = false;

  const Emitter& emitter() const { return definition->emitters[index]; }
};

/// A system with an empty pool and no seed yet. `layout` is as for `planFor`.
std::unique_ptr<ParticleSystem> makeSystem(const PlayerOptions& options, const Effect& effect,
                                           std::uint32_t index, std::uint64_t layout = 0);

/// A playing effect. It takes its memory when it is made or reloaded; after that it allocates only to give a
/// drained emitter its new pool. Lack of memory, and a custom behaviour's exception, pass through it and
/// leave it usable. It computes in the standard float mode, whatever the caller's.
class Player {
 public:
  /// Starts at frame 0, after any prewarming.
  explicit Player(Definition definition, PlayerOptions options = {});
  explicit Player(const Effect& effect, PlayerOptions options = {})
      : Player(definitionOf(effect), std::move(options)) {}
  /// Goes on from a snapshot. `emitters` are in the order of `emitters()`.
  Player(Definition definition, PlayerOptions options, std::vector<PlayingEmitter> emitters);

  /// Goes back to frame 0 with another seed if one is given, and undoes `stop`. Places, aim, scale and limit
  /// stay.
  void restart(std::optional<std::uint32_t> seed);

  /// Changes to an edited effect, matching emitters by id. Live particles play on under the new parameters,
  /// or drain first where they cannot. It changes everything or, if it throws, nothing.
  void reload(Definition next);

  /// Plays one frame of `seconds`; for a replay, 1.0 / fps.
  void advance(double seconds);

  /// Takes the steps of 1/60 s that come nearest to `seconds`, whatever the timing.
  void prewarm(float seconds);

  /// The next three act on the emitter with this id, or for null on all, and return false for an unknown id.
  /// A trigger bears the emitter's `burst` in the next step, even after `stop`.
  bool trigger(const char* id = nullptr);
  /// Ends the emission. Live particles play on, and bear their children unless `id` names those.
  bool stop(const char* id = nullptr);
  bool moveTo(const Vec3& origin, const char* id = nullptr);

  /// As `moveTo` for all, but an emitter with a place of its own keeps its distance, and the particles of the
  /// built-in motion come along.
  void moveAllWith(const Vec3& origin);

  /// A trigger as if the origin stood at `place`, for the emitters that `bearsAnywhere`. It adds all or, if
  /// it throws, none. False if there are none, or too many wait.
  bool triggerAt(const Vec3& place, const char* id = nullptr);
  bool bearsAnywhere(const PlayingEmitter& each) const {
    return each.system && !drains(each) && !each.emitter().hasParent() && each.system->isInWorld();
  }

  /// Multiplies rates and bursts by `scale`, from 0 to `limits::kRateScale`.
  void scaleEmission(float scale) { emissionScale_.factor = scale; }
  /// Whether a scale leaves each burst a particle, and a limit each emitter a slot. Only the timeline and the
  /// fire of scenes do without, since their hashes are stored.
  void keepOne(bool keeps) { emissionScale_.keepsOne = keeps; }
  /// See `Controls::aim`.
  void aim(float degrees);

  /// Holds the live count at or below `most`, shared among the emitters by capacity. The excess goes at once.
  void limitParticles(std::uint32_t most);

  /// One view for each of `emitters`, until the next change. None after a behaviour has thrown in a step.
  Frame frame() const { return {views_.data(), viewCount_}; }

  /// One view of `frame`, at the moment when `share` of its latest step had passed. By default that is as
  /// much as has passed of the next. Where no step is kept it is the view itself. It lasts until the next
  /// call.
  ParticleView between(std::size_t emitter, std::optional<float> share = std::nullopt) const;

  /// True when no particle lives and none will be born without a trigger.
  bool finished() const;

  /// One for each emitter of the definition, in its order, and then the removed ones that still drain.
  std::span<const PlayingEmitter> emitters() const { return emitters_; }
  /// Zeros for an emitter that waits for its pool.
  EmitterCounters counters(std::size_t emitter) const {
    return emitters_[emitter].system ? emitters_[emitter].system->counters() : EmitterCounters{};
  }
  /// What to add to an emitter's positions to reach the world's.
  Vec3 offsetOf(const PlayingEmitter& each) const {
    return each.system && each.system->isInWorld() ? Vec3{} : each.origin;
  }
  const Definition& definition() const { return definition_; }
  /// With the seed of the latest `restart`, and the origin of the latest `moveTo` for all.
  const PlayerOptions& options() const { return options_; }
  float emissionScale() const { return emissionScale_.factor; }
  float aim() const { return aim_; }
  std::uint32_t mostParticles() const { return mostParticles_; }

 private:
  bool drains(const PlayingEmitter& each) const { return each.definition != definition_; }
  Controls controlsOf(const PlayingEmitter& each) const { return {each.origin, emissionScale_, aim_}; }
  void start(PlayingEmitter& each) const;
  PlayingEmitter successor(const PlayingEmitter* old, const Definition& next, std::uint32_t index) const;
  void endFrame();
  void replaceDrained();
  void rebuildViews();
  void linkFamilies();
  void passControls();

  template <typename Action>
  bool forEmitter(const char* id, const Action& action);

  PlayerOptions options_;
  Definition definition_;
  std::vector<PlayingEmitter> emitters_;
  std::vector<ParticleView> views_;
  /// 0 during a step, so that an exception leaves no view of a half-stepped pool.
  std::size_t viewCount_ = 0;
  /// Every emitter is built in, has its pool and does not drain. A step then changes only the views' counts.
  bool steady_ = false;
  EmissionScale emissionScale_;
  float aim_ = 0;
  std::uint32_t mostParticles_ = UINT32_MAX;
};

}  // namespace fx::sim

#pragma once

#include <fxgate/effect.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/definition.h"
#include "sim/pacer.h"
#include "sim/particle_system.h"

namespace fx::runtime {

/// What the host chose when it loaded an effect.
struct Setup {
  std::string name;
  std::optional<std::uint32_t> seed;
  bool worldSpace = false;
  /// Where emitters stand that a reload adds.
  Vec3 origin{};
  std::uint32_t simulation = sim::kLatestVersion;
  fxgate::Simulators simulators;
  sim::PoolOwner* owner = nullptr;
};

/// One emitter id of a playing effect, through all reloads.
struct Track {
  /// What the live particles play by. While they drain, it is an earlier version of the file.
  Definition definition;
  std::uint32_t index = 0;
  /// Null only while a drained pool waits for the memory of its successor.
  std::unique_ptr<sim::ParticleSystem> system;
  sim::Pacer pacer;
  Vec3 origin{};
  /// By the host.
  bool stopped = false;

  const Emitter& emitter() const { return definition->emitters[index]; }
};

/// Plays the emitters of one effect, and carries them through reloads. Lack of memory, and a simulator's
/// exception, pass through it and leave it usable.
class Player {
 public:
  /// Starts at frame 0.
  Player(Setup setup, Definition definition);
  /// Goes on with these tracks: one for each emitter of `definition` in its order, then removed ones.
  Player(Setup setup, Definition definition, std::vector<Track> tracks);

  /// Takes all the memory that it needs first, so that it changes everything or nothing.
  void reload(Definition next);

  void update(double seconds);
  void prewarm(float seconds);

  /// Each acts on the emitter with this id, or for null on all, and returns false for an unknown id.
  bool trigger(const char* id);
  bool stop(const char* id);
  bool move(const char* id, const Vec3& origin);

  bool finished() const;
  /// One view for each track; none after a simulator has thrown in a step.
  Frame frame() const { return views_; }
  /// What to add to a track's positions to reach the world's.
  Vec3 offsetOf(const Track& track) const { return setup_.worldSpace ? Vec3{} : track.origin; }

  const Setup& setup() const { return setup_; }
  const Definition& definition() const { return definition_; }
  std::span<const Track> tracks() const { return tracks_; }

 private:
  bool drains(const Track& track) const { return track.definition != definition_; }
  sim::Controls controlsOf(const Track& track) const;
  std::unique_ptr<sim::ParticleSystem> start(const Track& track) const;
  Track succeed(const Track* old, const Definition& next, std::uint32_t index) const;
  void replaceDrained();
  void refreshViews();

  template <typename Action>
  bool forEmitter(const char* id, const Action& action);

  Setup setup_;
  Definition definition_;
  std::vector<Track> tracks_;
  std::vector<ParticleView> views_;
};

/// A system with an empty pool: the host's simulator for that emitter, or else the built-in behaviour.
std::unique_ptr<sim::ParticleSystem> makeSystem(const Setup& setup, const Effect& effect, std::uint32_t index,
                                                std::uint64_t layout = 0);

}  // namespace fx::runtime

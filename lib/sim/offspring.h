#pragma once

#include <cstdint>
#include <vector>

#include "sim/built_in.h"
#include "sim/origins.h"

namespace fx::sim {

/// Bears the particles of an emitter's sub-emitters. Parents take their turns in the order of their ids, and
/// a child's stream follows from its parent's, so the order of the pool has no say in any child. A step costs
/// at most a sort of the parents for each sub-emitter, and as many births as its pool holds.
class Offspring {
 public:
  /// Takes all its memory now, for `count` children.
  Offspring(ParticleSystem& parent, ChannelPool& particles, std::size_t count);

  /// For the particles that have no life left, before they are removed. Those from `firstUnmovedId` on end
  /// before their first move, and get the children of their birth now.
  void bearAtDeaths(double seconds, std::uint32_t firstUnmovedId);

  /// For all else that particles have done in a step. Those from `firstNewId` on were born in it.
  void bearAfterStep(double seconds, std::uint32_t firstNewId);

  /// The player links them. Each takes its step after the parent's.
  std::vector<ParticleSystem*> children;

 private:
  /// A run of a parent's births along its path. The first has the number `first` among all of them.
  struct PathBirths {
    double first = 0;
    BirthRun run;
  };

  template <typename Takes>
  void select(const Takes& takes);
  Origin originAt(std::uint32_t slot, const ParticleSystem& child, Channel velocity) const;
  bool isFrom(std::uint32_t firstId, std::uint32_t slot) const;
  double ageAt(std::uint32_t slot) const;
  void bearBursts(ParticleSystem& child, double seconds, bool hasMoved);
  void endChildren(ParticleSystem& child) const;
  void bearAlongPaths(ParticleSystem& child, double seconds, std::uint32_t firstNewId);
  PathBirths byTime(std::uint32_t slot, double rate, double seconds, bool isNew) const;
  PathBirths byDistance(std::uint32_t slot, double rate) const;

  ParticleSystem& parent_;
  ChannelPool& particles_;
  /// The parents whose turn it is: an id in the upper half, and a slot in the lower.
  std::vector<std::uint64_t> selected_;
};

}  // namespace fx::sim

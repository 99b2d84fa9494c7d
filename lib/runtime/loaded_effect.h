#pragma once

#include <fxgate/effect.h>

#include <array>
#include <vector>

#include "runtime/definition.h"
#include "runtime/drawer.h"
#include "runtime/placement.h"
#include "sim/player.h"

namespace fx::runtime {

/// A player, and the controls of a host that the simulation never sees. It is what a snapshot stores.
struct LoadedEffect {
  fxgate_definition definition;
  sim::Player player;
  Placement placement;
  /// Factors on r, g and b, and the opacity.
  std::array<float, 4> tint{1, 1, 1, 1};
  bool isPaused = false;
  /// The host's wish. See `turnsAtBirthplace`.
  bool prefersBirthplace = false;

  const char* name() const { return definition.info().name; }

  /// A particle's birthplace is known only where the host alone decides it.
  bool turnsAtBirthplace() const;

  /// Lets the simulation stand where the effect does again.
  void rejoinWorld();

  /// Where the simulation has a point of the world.
  Vec3 simulated(const Vec3& point) const { return turnsAtBirthplace() ? point : placement.simulated(point); }

  /// The particles of `player.frame()[emitter]`: as they stand, or with `smoothly` as the host draws them.
  Drawable drawable(std::size_t emitter, bool smoothly) const;

  /// Adds all its emitters that have particles.
  void addTo(Drawer& drawer) const;
};

/// What the effects of one owner share.
struct OwnerServices {
  sim::PoolOwner pools;
  Drawer drawer;
  fxgate::Profiler profiler{};
};

}  // namespace fx::runtime

struct fxgate::Effect::State : fx::runtime::LoadedEffect {
  fx::runtime::OwnerServices& services;
  /// Of its latest draw.
  std::vector<Batch> batches;

  /// Takes the memory for drawing now, and after a reload to `next`.
  void reserveFor(const fx::Effect& next);
};

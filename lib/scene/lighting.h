#pragma once

#include <cstdint>
#include <vector>

#include "scene/governor.h"
#include "scene/shown.h"
#include "scene/state.h"

namespace fx::scene {

/// The fires whose light reaches the picture in one frame. The nearest and strongest get dynamic lights.
class Lighting {
 public:
  Lighting(const Scene& scene, const LogicState& state, const Viewpoint& view, std::uint32_t mostLights);

  std::uint32_t asked() const { return static_cast<std::uint32_t>(candidates_.size()); }
  std::uint32_t grantedAt(Stage stage) const;

  /// Adds a light or a baked glow for each fire.
  void show(Stage stage, Shown& shown) const;

  /// How much fire the player stands in, 0..1.
  float heat() const;

 private:
  struct Candidate {
    Light light;
    /// The burn value, lessened by distance.
    float strength;
    Id id;
    bool isFar;
    bool chosen = false;

    bool litAt(Stage stage) const { return chosen && !(isFar && stage >= Stage::NoFarLights); }
  };

  /// By rising id.
  std::vector<Candidate> candidates_;
};

}  // namespace fx::scene

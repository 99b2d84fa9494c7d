#pragma once

#include <array>
#include <vector>

#include "effect/effect.h"
#include "effect/frame.h"
#include "formats/creator/particles_2d.h"
#include "measure/source.h"

/// Pictures and fill show a component as its nodes place it. Hashes, dumps and statistics do not.
namespace fx::particles {

/// With the angle of launch that the nodes give it.
Effect turned(Effect effect, const creator::Placement& placement);

/// Moves frames into the world. A quad keeps its shape, so under an uneven scale it only gets the right area.
class Placer {
 public:
  explicit Placer(const creator::Placement& placement) : matrix_(placement.matrix) {}

  /// For a frame of one emitter. The result lasts until the next call.
  Frame place(Frame frame);

 private:
  std::array<double, 6> matrix_;
  ParticleView view_;
  /// x, y, size and rotation.
  std::array<std::vector<float>, 4> columns_;
};

/// The playback of a `turned` effect, in the world.
measure::Playback placed(measure::Playback playback, const creator::Placement& placement);

}  // namespace fx::particles

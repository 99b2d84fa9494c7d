#include <algorithm>

#include "kinds/particles/identity.h"
#include "measure/play.h"

namespace fx::particles {
namespace {

void steady(Random& random) {
  // Off the middle, so that a spread around 0 still moves something.
  random = Random::constant(random.isConstant() ? random.first : random.min() * 0.25F + random.max() * 0.75F);
}

template <std::size_t N>
void steady(OverLife<N>& quantity) {
  for (Random& random : quantity.start) steady(random);
  if (!quantity.end) return;
  for (Random& random : *quantity.end) steady(random);
}

void steady(Emitter& emitter) {
  constexpr std::uint32_t kMostSteadyParticles = 64;
  emitter.maxParticles = std::min(emitter.maxParticles, kMostSteadyParticles);
  emitter.shape = Shape::Rectangle;
  emitter.shapeParams = {};
  Random angle = emitter.angle.value_or(Random::constant(60));
  for (Random* random : {&angle, &emitter.life, &emitter.speed, &emitter.angularSpeed, &emitter.forces.radial,
                         &emitter.forces.tangential}) {
    steady(*random);
  }
  emitter.angle = angle;
  steady(emitter.radius);
  steady(emitter.size);
  steady(emitter.rotation);
  steady(emitter.color);
}

}  // namespace

std::uint64_t steadyHash(const Effect& effect, std::uint32_t frames) {
  constexpr std::uint32_t kMostSteadyFrames = 1800;
  Effect copy = effect;
  for (Emitter& emitter : copy.emitters) steady(emitter);
  const OrFinding<std::uint64_t> value =
      measure::hashEffect({}, copy, {.frames = std::min(frames, kMostSteadyFrames), .framesChosen = true});
  return value ? *value : 0;
}

}  // namespace fx::particles

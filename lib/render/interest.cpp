#include <algorithm>
#include <cmath>

#include "render/particle_footage.h"

namespace fx::render {

double interestOf(Frame frame, bool overdraw) {
  constexpr std::uint32_t kMostSampled = 512;
  double ink = 0, area = 0, squares = 0;
  std::array<double, 3> moment{};
  for (const ParticleView& particles : frame) {
    const std::uint32_t stride = particles.count / kMostSampled + 1;
    for (std::uint32_t slot = 0; slot < particles.count; slot += stride) {
      const auto unit = [&](Attribute attribute) {
        return std::clamp(particles[attribute][slot], 0.01F, 1.0F);
      };
      const double size = std::abs(particles[Attribute::Size][slot]);
      const float brightness =
          std::max({unit(Attribute::Red), unit(Attribute::Green), unit(Attribute::Blue)});
      const double weight = size * stride * unit(Attribute::Alpha) * (0.25 + brightness);
      ink += weight;
      area += size * size * stride;
      squares += weight * size * size / 16;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const double position = particles.columns[axis][slot];
        moment[axis] += weight * position;
        squares += weight * position * position;
      }
    }
  }
  if (overdraw || ink == 0) return area;
  const double centered =
      squares - (moment[0] * moment[0] + moment[1] * moment[1] + moment[2] * moment[2]) / ink;
  return ink * std::sqrt(std::max(0.0, centered / ink));
}

}  // namespace fx::render

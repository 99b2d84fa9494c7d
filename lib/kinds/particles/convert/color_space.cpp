#include "kinds/particles/convert/color_space.h"

#include <algorithm>
#include <limits>

#include "render/srgb.h"

namespace fx::particles {
namespace {

float inSpace(double value, ColorSpace space) {
  const double converted =
      space == ColorSpace::Linear ? render::linearOfSrgb(value) : render::srgbOfLinear(value);
  constexpr double kLargest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(converted, -kLargest, kLargest));
}

void convertChannel(Random& channel, ColorSpace space) {
  channel = Random::range(inSpace(channel.min(), space), inSpace(channel.max(), space));
}

}  // namespace

void convertColors(Effect& effect, ColorSpace space) {
  if (effect.colorSpace == space) return;
  effect.colorSpace = space;
  for (Emitter& emitter : effect.emitters) {
    OverLife<4>& color = emitter.color;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      convertChannel(color.start[channel], space);
      if (color.end) convertChannel((*color.end)[channel], space);
      if (!color.curve) continue;
      for (CurveKey& key : color.curve->keys) key.value[channel] = inSpace(key.value[channel], space);
    }
  }
}

}  // namespace fx::particles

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

void convertChannel(OverLife<4>& color, std::size_t channel, ColorSpace space) {
  convertChannel(color.start[channel], space);
  if (color.end) convertChannel((*color.end)[channel], space);
  if (!color.curve) return;
  for (std::vector<CurveKey>* keys : {&color.curve->keys, &color.curve->otherKeys}) {
    for (CurveKey& key : *keys) key.value[channel] = inSpace(key.value[channel], space);
  }
}

}  // namespace

void convertColors(Effect& effect, ColorSpace space) {
  if (effect.colorSpace == space) return;
  effect.colorSpace = space;
  for (Emitter& emitter : effect.emitters) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      convertChannel(emitter.color, channel, space);
      convertChannel(emitter.overLoop.color, channel, space);
      emitter.look.tint[channel] = inSpace(emitter.look.tint[channel], space);
    }
  }
}

}  // namespace fx::particles

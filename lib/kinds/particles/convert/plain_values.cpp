#include "kinds/particles/convert/plain_values.h"

#include <algorithm>
#include <cmath>

#include "kinds/particles/lint/estimates.h"

namespace fx::particles {
namespace {

constexpr int kMeanSamples = 16;

}  // namespace

Random scaledBy(const Random& random, float factor) {
  return Random::spread(random.mean() * factor, (random.max() - random.min()) / 2 * std::abs(factor));
}

void tint(OverLife<4>& color, const std::array<float, 4>& factors) {
  for (std::size_t c = 0; c < factors.size(); ++c) {
    if (factors[c] == 1) continue;
    const auto tinted = [&](const Random& random) {
      const Random product = scaledBy(random, factors[c]);
      return color.curve ? product
                         : Random::range(std::min(product.min(), 1.0F), std::min(product.max(), 1.0F));
    };
    color.start[c] = tinted(color.start[c]);
    if (color.end) (*color.end)[c] = tinted((*color.end)[c]);
  }
}

template <std::size_t N>
float meanAt(const OverLife<N>& quantity, double time, std::size_t component) {
  const double start = quantity.start[component].mean();
  if (quantity.end) return static_cast<float>(start + ((*quantity.end)[component].mean() - start) * time);
  if (!quantity.curve) return static_cast<float>(start);
  double sum = 0;
  for (int i = 0; i < kMeanSamples; ++i)
    sum += valueAt(*quantity.curve, time, (i + 0.5) / kMeanSamples, component);
  return static_cast<float>(start * sum / kMeanSamples);
}

template <std::size_t N>
float meanOf(const OverLife<N>& quantity, std::size_t component) {
  double sum = 0;
  for (int i = 0; i < kMeanSamples; ++i) sum += meanAt(quantity, (i + 0.5) / kMeanSamples, component);
  return static_cast<float>(sum / kMeanSamples);
}

template float meanAt(const OverLife<1>&, double, std::size_t);
template float meanAt(const OverLife<4>&, double, std::size_t);
template float meanOf(const OverLife<1>&, std::size_t);
template float meanOf(const OverLife<4>&, std::size_t);

bool unmirror(Emitter& emitter) {
  const auto turn = [](OverLife<1>& extent) {
    const Interval values = intervalOf(extent);
    const bool isMirrored = values.min < 0 && values.max <= 0;
    if (isMirrored) scale(extent, -1);
    return isMirrored;
  };
  const bool hasTurnedHeight = emitter.height && turn(*emitter.height);
  return turn(emitter.size) || hasTurnedHeight;
}

}  // namespace fx::particles

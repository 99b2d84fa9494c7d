#include "report/pages/layer_info.h"

#include <algorithm>
#include <array>

#include "render/blend.h"

namespace fx::pages {
namespace {

/// Each pixel is the mean of a grid of taps, weighted by alpha so that clear texels add no fringe.
image::Image shrunkTexture(const image::Image& source, const image::Rect& area, std::uint32_t longestSide) {
  const auto width = static_cast<std::uint32_t>(area.width);
  const auto height = static_cast<std::uint32_t>(area.height);
  image::Image result = image::blankImage(std::min(width, longestSide), std::min(height, longestSide));
  const std::uint32_t taps = std::min((std::max(width, height) + longestSide - 1) / longestSide, 4U);
  for (std::uint32_t y = 0; y < result.height; ++y) {
    for (std::uint32_t x = 0; x < result.width; ++x) {
      std::array<std::uint32_t, 3> sums{};
      std::uint32_t weight = 0;
      for (std::uint32_t tap = 0; tap < taps * taps; ++tap) {
        const std::uint32_t column = (x * taps + tap % taps) * width / (result.width * taps);
        const std::uint32_t row = (y * taps + tap / taps) * height / (result.height * taps);
        const std::uint8_t* texel =
            source.at(static_cast<std::uint32_t>(area.x) + column, static_cast<std::uint32_t>(area.y) + row);
        for (std::size_t i = 0; i < 3; ++i) sums[i] += texel[i] * (texel[3] + 1U);
        weight += texel[3] + 1U;
      }
      for (std::size_t i = 0; i < 3; ++i) result.at(x, y)[i] = static_cast<std::uint8_t>(sums[i] / weight);
      result.at(x, y)[3] = static_cast<std::uint8_t>(weight / (taps * taps) - 1);
    }
  }
  return result;
}

/// Four planes of differences. A PNG would not do: a canvas loses the colour of clear pixels, which some
/// blends show.
Value textureInfo(const image::Image& texture, Blobs& blobs) {
  Numbers numbers;
  std::int32_t previous = 0;
  for (std::size_t channel = 0; channel < 4; ++channel) {
    for (std::size_t i = channel; i < texture.rgba.size(); i += 4) {
      numbers.add(texture.rgba[i] - previous);
      previous = texture.rgba[i];
    }
  }
  Value info = Value::object();
  info.add("blob", Value::string(blobs.add(numbers.packed())));
  info.add("width", Value::integer(texture.width));
  info.add("height", Value::integer(texture.height));
  return info;
}

}  // namespace

Value layerInfo(const render::EmitterMaterial& material, std::uint32_t longestSide, Blobs& blobs) {
  const Look& look = material.look;
  const image::Image& pixels = render::pixelsOf(material);
  const Blend blend = render::blendInForce(look.blend);
  Value info = Value::object();
  info.add("texture",
           textureInfo(shrunkTexture(pixels, image::areaOf(pixels, look.subTexture), longestSide), blobs));
  Value& factors = info.add("blend", Value::array());
  factors.add(Value::integer(blend.source));
  factors.add(Value::integer(blend.destination));
  info.add("premultipliesTexture", Value::boolean(look.premultiplyTexture));
  info.add("premultipliesVertices", Value::boolean(look.premultipliesVertices()));
  info.add("aspect", Value::real(look.keepAspect ? render::drawnAspectOf(material) : 1.0F));
  return info;
}

}  // namespace fx::pages

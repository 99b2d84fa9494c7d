#include "render/sampler.h"

#include "render/srgb.h"

namespace fx::render {
namespace {

Shade linearTexelOf(const std::uint8_t* rgba, bool premultiply) {
  const SrgbTables& tables = SrgbTables::get();
  const Shade stored = Shade::ofBytes(rgba);
  const float factor = premultiply ? stored.a() : 1;
  return {tables.toLinear(stored.r()) * factor, tables.toLinear(stored.g()) * factor,
          tables.toLinear(stored.b()) * factor, stored.a()};
}

/// The part in use, and the pixels around it that filtering reaches.
image::Rect reachedArea(const image::Image& texture, const Look& look) {
  constexpr int kReach = 2;
  const image::Rect part = image::areaOf(texture, look.subTexture);
  const int x = std::max(0, part.x - kReach);
  const int y = std::max(0, part.y - kReach);
  return {x, y, std::min(static_cast<int>(texture.width), part.x + part.width + kReach) - x,
          std::min(static_cast<int>(texture.height), part.y + part.height + kReach) - y};
}

}  // namespace

Sampler::Sampler(const Material& material, int longestSide) {
  const image::Image& texture = pixelsOf(material);
  const image::Rect area = reachedArea(texture, material.look);
  const int step = (std::max(area.width, area.height) + longestSide - 1) / longestSide;
  const int columns = (area.width + step - 1) / step;
  const int rows = (area.height + step - 1) / step;
  stride_ = columns + 1;
  lastColumn_ = placeOf(columns - 1);
  lastRow_ = placeOf(rows - 1);
  scale_ = {1.0 * texture.width / step, 1.0 * texture.height / step};
  shift_ = {-(area.x + 0.5) / step, -(area.y + 0.5) / step};

  const auto load = material.colorSpace == ColorSpace::Linear ? linearTexelOf : texelOf;
  texels_.resize(static_cast<std::size_t>(stride_) * (rows + 1));
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      texels_[y * stride_ + x] =
          load(texture.at(area.x + x * step, area.y + y * step), material.look.premultiplyTexture);
    }
  }
}

}  // namespace fx::render

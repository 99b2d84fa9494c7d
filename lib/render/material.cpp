#include "render/material.h"

#include <algorithm>

namespace fx::render {
namespace {

image::Image softDot() {
  constexpr int kSide = 64;
  image::Image dot = image::blankImage(kSide, kSide);
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const int dx = 2 * x + 1 - kSide;
      const int dy = 2 * y + 1 - kSide;
      const int inside = std::max(0, kSide * kSide - dx * dx - dy * dy) * 255 / (kSide * kSide);
      std::fill_n(dot.at(x, y), 3, 255);
      dot.at(x, y)[3] = static_cast<std::uint8_t>(inside * inside / 255);
    }
  }
  return dot;
}

}  // namespace

std::vector<Material> materialsOf(const Effect& effect, std::span<const image::Texture> textures) {
  std::vector<Material> materials;
  materials.reserve(effect.emitters.size());
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    Material& material =
        materials.emplace_back(Material{effect.emitters[i].look, nullptr, effect.colorSpace});
    if (i < textures.size()) material.texture = textures[i].image;
    if (material.texture) continue;
    // The dot is whole, and is clear under every blend only when premultiplied.
    material.look.subTexture = Look().subTexture;
    material.look.premultiplyTexture |= material.look.blend.source != gl::kSrcAlpha;
  }
  return materials;
}

const Material& materialAt(std::span<const Material> materials, std::size_t view) {
  static const Material kPlain;
  return view < materials.size() ? materials[view] : kPlain;
}

const image::Image& pixelsOf(const Material& material) {
  static const image::Image kDot = softDot();
  return material.texture ? *material.texture : kDot;
}

float aspectOf(const Material& material) {
  const image::Rect area = image::areaOf(pixelsOf(material), material.look.subTexture);
  return static_cast<float>(area.width) / static_cast<float>(area.height);
}

}  // namespace fx::render

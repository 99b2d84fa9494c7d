#include "render/material.h"

#include <algorithm>

namespace fx::render {
namespace {

/// White, with an alpha of (1 - r * r) squared. Whole numbers make it the same on every machine.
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

bool isEven(const image::Image& image, std::size_t channel, std::uint8_t value) {
  for (std::size_t i = channel; i < image.rgba.size(); i += 4) {
    if (image.rgba[i] != value) return false;
  }
  return true;
}

}  // namespace

Look lookInForce(Look look, const image::Texture& texture) {
  using image::Storage;
  if (texture.storage == Storage::Unmarked && look.blend != kPremultipliedBlend)
    look.premultiplyTexture = false;
  if ((texture.storage != Storage::Grey && texture.storage != Storage::Straight) || !look.premultiplyTexture)
    return look;
  look.premultiplyTexture = false;
  if (look.blend == kPremultipliedBlend) look.blend = kAlphaBlend;
  return look;
}

Look lookOfTexels(const Look& look, const image::Texture& texture) {
  Look drawn = lookInForce(look, texture);
  drawn.premultiplyTexture &= texture.storage != image::Storage::Unmarked;
  return drawn;
}

Look portableLook(const Look& look, const image::Texture& texture) {
  Look drawn = lookInForce(look, texture);
  if (drawn == look || !texture.image) return look;
  // The blend that the engine swaps in draws the same, unless filtering has several colours to mix.
  const bool swapIsHarmless = texture.storage == image::Storage::Grey && look.blend == kPremultipliedBlend &&
                              isEven(*texture.image, 0, texture.image->rgba[0]);
  return swapIsHarmless || isEven(*texture.image, 3, 255) ? look : drawn;
}

Look lookLeftToLoader(Look look, const image::Texture& texture) {
  look.premultiplyTexture |= texture.storage == image::Storage::Grey && look.blend != kPremultipliedBlend;
  return look;
}

image::Rect reachedArea(const image::Image& texture, const Look& look) {
  constexpr int kReach = 2;
  const image::Rect part = image::areaOf(texture, look.subTexture);
  const int x = std::max(0, part.x - kReach);
  const int y = std::max(0, part.y - kReach);
  return {x, y, std::min(static_cast<int>(texture.width), part.x + part.width + kReach) - x,
          std::min(static_cast<int>(texture.height), part.y + part.height + kReach) - y};
}

std::vector<EmitterMaterial> materialsOf(const Effect& effect, std::span<const image::Texture> textures) {
  std::vector<EmitterMaterial> materials;
  materials.reserve(effect.emitters.size());
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    EmitterMaterial& material =
        materials.emplace_back(EmitterMaterial{effect.emitters[i].look, nullptr, effect.colorSpace});
    if (i < textures.size() && textures[i].image) {
      material.texture = textures[i].image;
      material.look = lookInForce(material.look, textures[i]);
      material.takenAsStored = textures[i].storage == image::Storage::Unmarked;
      if (textures[i].source != image::Texture::Source::BuiltIn) continue;
    }
    // A stand-in is whole, and is clear under every blend only when premultiplied.
    material.look.subTexture = Look().subTexture;
    material.look.tileColumns = material.look.tileRows = 1;
    material.look.premultiplyTexture |= material.look.blend.source != gl::kSrcAlpha;
  }
  return materials;
}

const EmitterMaterial& materialAt(std::span<const EmitterMaterial> materials, std::size_t view) {
  static const EmitterMaterial kPlain;
  return view < materials.size() ? materials[view] : kPlain;
}

const image::Image& pixelsOf(const EmitterMaterial& material) {
  static const image::Image kDot = softDot();
  return material.texture ? *material.texture : kDot;
}

float drawnAspectOf(const EmitterMaterial& material) {
  const image::Rect area = image::areaOf(pixelsOf(material), material.look.subTexture);
  return static_cast<float>(area.width) / static_cast<float>(area.height);
}

sim::QuadShape shapeOf(const EmitterMaterial& material) {
  const Look& look = material.look;
  return sim::QuadShape::of(look, double{drawnAspectOf(material)} * look.tileRows / look.tileColumns);
}

image::Rect tileArea(const image::Image& texture, const Look& look, std::uint32_t tile) {
  const auto [left, top, allWidth, allHeight] = look.subTexture;
  const float width = allWidth / static_cast<float>(look.tileColumns);
  const float height = allHeight / static_cast<float>(look.tileRows);
  const std::uint32_t row = tile / look.tileColumns;
  return image::areaOf(texture, {left + width * static_cast<float>(tile % look.tileColumns),
                                 top + height * static_cast<float>(row), width, height});
}

}  // namespace fx::render

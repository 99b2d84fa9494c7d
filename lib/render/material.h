#pragma once

#include <memory>
#include <span>
#include <vector>

#include "effect/effect.h"
#include "image/image.h"
#include "image/texture.h"

namespace fx::render {

/// How one view of a frame is drawn.
struct Material {
  Look look;
  /// Null draws a soft white dot.
  std::shared_ptr<const image::Image> texture;
  ColorSpace colorSpace = ColorSpace::Srgb;
};

/// One for each emitter. `textures` has an entry for each, or none.
std::vector<Material> materialsOf(const Effect& effect, std::span<const image::Texture> textures);

/// The material of a view. Views past the end of `materials` are soft dots with alpha blending.
const Material& materialAt(std::span<const Material> materials, std::size_t view);

/// The material's texture, or the soft dot.
const image::Image& pixelsOf(const Material& material);

/// Width over height of the texture's part in use.
float aspectOf(const Material& material);

}  // namespace fx::render

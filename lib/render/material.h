#pragma once

#include <memory>
#include <span>
#include <vector>

#include "effect/effect.h"
#include "image/image.h"
#include "image/texture.h"

/// An emitter's look together with its pixels. The texture is shared, so a material is cheap to copy and may
/// outlive whoever loaded it.
namespace fx::render {

/// How one view of a frame is drawn.
struct EmitterMaterial {
  Look look;
  /// Null draws a soft white dot.
  std::shared_ptr<const image::Image> texture;
  ColorSpace colorSpace = ColorSpace::Srgb;
};

/// One for each emitter. `textures` has an entry for each, or none.
std::vector<EmitterMaterial> materialsOf(const Effect& effect, std::span<const image::Texture> textures);

/// The material of a view. Views past the end of `materials` are soft dots with alpha blending.
const EmitterMaterial& materialAt(std::span<const EmitterMaterial> materials, std::size_t view);

/// The material's texture, or the soft dot.
const image::Image& pixelsOf(const EmitterMaterial& material);

/// Width over height of the whole pixels that are drawn. `measure::aspectOf` does not round the part to
/// pixels.
float drawnAspectOf(const EmitterMaterial& material);

}  // namespace fx::render

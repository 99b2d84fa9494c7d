#pragma once

#include <memory>
#include <span>
#include <vector>

#include "effect/effect.h"
#include "image/image.h"
#include "image/texture.h"
#include "sim/extent.h"

/// An emitter's look together with its pixels. The texture is shared, so a material is cheap to copy and may
/// outlive whoever loaded it.
namespace fx::render {

/// How one view of a frame is drawn.
struct EmitterMaterial {
  Look look;
  /// Null draws a soft white dot.
  std::shared_ptr<const image::Image> texture;
  ColorSpace colorSpace = ColorSpace::Srgb;
  /// The engine takes the texture for premultiplied as it is.
  bool takenAsStored = false;

  bool premultipliesTexels() const { return look.premultiplyTexture && !takenAsStored; }
};

/// How the target draws `look` with `texture`: Cocos2d-x swaps the premultiplied blend for the plain one when
/// its loader has left the texture as it was. Under that blend it premultiplies the vertices of an unmarked
/// TIFF but not its texels. No look can say so, and `look` then stays.
Look lookInForce(Look look, const image::Texture& texture);

/// The look in force as far as texels go.
Look lookOfTexels(const Look& look, const image::Texture& texture);

/// A look that draws the same whichever way the texture is stored: the one in force, if that shows.
Look portableLook(const Look& look, const image::Texture& texture);

/// The reverse, where it exists: a look that says to premultiply a grey PNG which the loader will not.
Look lookLeftToLoader(Look look, const image::Texture& texture);

/// The part of a texture that `look` uses, and the pixels around it that filtering reaches.
image::Rect reachedArea(const image::Image& texture, const Look& look);

/// One for each emitter. `textures` has an entry for each, or none.
std::vector<EmitterMaterial> materialsOf(const Effect& effect, std::span<const image::Texture> textures);

/// The material of a view. Views past the end of `materials` are soft dots with alpha blending.
const EmitterMaterial& materialAt(std::span<const EmitterMaterial> materials, std::size_t view);

/// The material's texture, or the soft dot.
const image::Image& pixelsOf(const EmitterMaterial& material);

/// Width over height of the whole pixels that are drawn, with all their tiles. `measure::aspectOf` is of one
/// tile, and does not round the part to pixels.
float drawnAspectOf(const EmitterMaterial& material);

sim::QuadShape shapeOf(const EmitterMaterial& material);

/// The pixels of one tile, or without tiles of the part in use.
image::Rect tileArea(const image::Image& texture, const Look& look, std::uint32_t tile);

}  // namespace fx::render

#pragma once

#include <cstdint>

#include "effect/effect.h"
#include "image/texture.h"

/// Tells an edit of a texture that can reach the picture from one that cannot, such as what a PNG optimiser
/// does to the colour under clear pixels.
namespace fx::render {

/// Of the texture's size, and of the texels that `look` can show, as the GPU gets them. Under one look, two
/// textures with one fingerprint draw the same. Without pixels it is `texture.fingerprint`. Baselines store
/// it, so it must not change.
std::uint64_t drawnFingerprintOf(const image::Texture& texture, const Look& look, ColorSpace colorSpace);

}  // namespace fx::render

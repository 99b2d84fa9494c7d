#pragma once

#include "image/image.h"

namespace fx::shader {

/// The sprite that shaders are drawn on by default: a rounded tile of 160 pixels with a clear margin, four
/// colours, fine lines and an arrow, so that any shift, flip, tint or wrong blend shows. Baselines depend on
/// its pixels, so they must not change.
image::Image testSprite();

}  // namespace fx::shader

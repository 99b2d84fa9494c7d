#pragma once

#include "image/image.h"
#include "render/camera.h"
#include "scene/shown.h"
#include "scene/state.h"

namespace fx::scene {

/// Draws the objects in their condition and the actors, from the front. With `shown`, its lights and glows
/// brighten the cells; without, each fire is a plain flame. The cost follows the picture's size, not the
/// grid's.
void drawGrid(image::Image& picture, const render::Camera& camera, const FireGrid& grid,
              const LogicState& state, const Shown* shown);

/// Draws the flickering stand-ins, `size` units high.
void drawSprites(image::Image& picture, const render::Camera& camera, const Shown& shown, float size);

}  // namespace fx::scene

#pragma once

#include "image/image.h"
#include "render/camera.h"
#include "scene/logic/state.h"
#include "scene/presentation/presented_frame.h"

/// Draws what a scene has besides particles. It uses plain shapes, since a scene names no art for its grid.
namespace fx::scene {

/// Draws the objects in their condition and the actors, from the front. With `shown`, its lights and glows
/// brighten the cells; without, each fire is a plain flame. The cost follows the picture's size, not the
/// grid's.
void drawGrid(image::Image& picture, const render::Camera& camera, const FireGrid& grid,
              const LogicState& state, const PresentedFrame* shown);

/// Draws the flickering stand-ins, `size` units high.
void drawSprites(image::Image& picture, const render::Camera& camera, const PresentedFrame& shown,
                 float size);

}  // namespace fx::scene

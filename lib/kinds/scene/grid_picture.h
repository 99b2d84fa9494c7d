#pragma once

#include "image/image.h"
#include "render/camera.h"
#include "render/drawing.h"
#include "scene/logic/state.h"
#include "scene/presentation/presented_frame.h"

/// Draws what a scene has besides particles. It uses plain shapes, since a scene names no art for its grid.
namespace fx::scene {

/// Takes the shapes, in a camera's pixels. Each lies over those before it.
class Canvas {
 public:
  virtual ~Canvas() = default;

  virtual void box(render::PixelPoint topLeft, render::PixelPoint bottomRight, render::Color color) = 0;
  virtual void dot(render::PixelPoint centre, float radius, render::Color color) = 0;
};

class PictureCanvas final : public Canvas {
 public:
  explicit PictureCanvas(image::Image& picture) : picture_(picture) {}

  void box(render::PixelPoint topLeft, render::PixelPoint bottomRight, render::Color color) override;
  void dot(render::PixelPoint centre, float radius, render::Color color) override;

 private:
  image::Image& picture_;
};

/// Draws the objects in their condition and the actors, from the front. With `shown`, its lights and glows
/// brighten the cells; without, each fire is a plain flame. The cost follows the picture's size, not the
/// grid's.
void drawGrid(Canvas& canvas, const render::Camera& camera, const FireGrid& grid, const LogicState& state,
              const PresentedFrame* shown);

/// A cell's side, or without a grid a share of the camera's picture.
float spriteSizeIn(const Scene& scene);

/// Draws the flickering stand-ins, `size` units high.
void drawSprites(Canvas& canvas, const render::Camera& camera, const PresentedFrame& shown, float size);

}  // namespace fx::scene

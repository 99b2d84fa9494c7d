#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "effect/frame.h"
#include "image/image.h"
#include "render/camera.h"
#include "render/material.h"

/// Draws a frame of particles without a GPU. ci/checks/mesa.sh holds the result to a real OpenGL.
namespace fx::render {

/// The threads that the caller lends for drawing. This layer starts none, so that it builds where there are
/// none.
struct Threads {
  unsigned count = 1;
  /// Calls `work(i)` for each i below `shares`, side by side. Needed only with a `count` above 1.
  void (*run)(unsigned shares, const std::function<void(std::size_t)>& work) = nullptr;
};

struct DrawOptions {
  /// The y of a level ground, which hides what lies below it. A soft particle fades toward it over a quarter
  /// of its own size.
  std::optional<float> ground;
  /// Samples along each side of a pixel. With 1, as on a GPU, a particle smaller than a pixel may not show.
  std::uint32_t samples = 1;
  Threads threads;
};

/// Draws particles as OpenGL does into an 8-bit RGBA buffer, with the same result on every machine and for
/// any `threads`. It keeps the textures that it has prepared, so use one for many frames, from one thread at
/// a time.
class Renderer {
 public:
  Renderer();
  ~Renderer();

  /// Draws the views in their order over `picture`, which has the camera's size, and leaves it opaque. Values
  /// that are not finite are not drawn.
  void draw(image::Image& picture, Frame frame, std::span<const EmitterMaterial> materials,
            const Camera& camera, const DrawOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// About how many pixels `draw` fills at one sample each, found without drawing.
std::uint64_t fillOf(Frame frame, std::span<const EmitterMaterial> materials, const Camera& camera);

/// For each pixel, in rows from the top, the number of quads on it, clear parts included.
std::vector<std::uint32_t> quadsPerPixel(Frame frame, std::span<const EmitterMaterial> materials,
                                         const Camera& camera);

}  // namespace fx::render

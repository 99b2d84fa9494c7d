#pragma once

#include <cstdint>

namespace fx::shader {

/// The world is in pixels with y up, and the sprite's lower left corner is at this x and y.
inline constexpr float kSpriteCorner = 48;

/// What to draw. The camera looks at the sprite's centre.
struct Shot {
  /// From 1; its time is `frame / fps`.
  std::uint32_t frame = 1;
  std::uint32_t fps = 60;
  /// Pixels of the picture for each pixel of the world.
  float zoom = 1;
};

}  // namespace fx::shader

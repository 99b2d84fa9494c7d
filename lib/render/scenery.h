#pragma once

#include <cstdint>
#include <span>

#include "render/drawing.h"

/// What pictures show besides particles.
namespace fx::render {

/// A level ground at `y`: a grid that fades with distance, or from the side a shaded lower part.
void drawGround(image::Image& picture, const Camera& camera, float y, Background background);

/// Colours each pixel by its count, on a scale that is the same in every picture, and adds a legend.
void drawHeatMap(image::Image& picture, std::span<const std::uint32_t> counts, Background background);

}  // namespace fx::render

#pragma once

#include <cstdint>
#include <optional>

#include "image/image.h"

/// Measures of opaque pictures.
namespace fx::shader {

/// Drivers round differently, by fewer of the 255 levels than this.
inline constexpr int kDriverLevels = 4;

struct PictureDifference {
  /// In levels, of any channel.
  int largest = 0;
  /// Of the pixels that differ by more than the tolerance.
  double share = 0;

  /// A few pixels along an edge may fall either way.
  bool isVisible() const { return share > 0.001; }
};

/// Pictures of different sizes differ everywhere.
PictureDifference differenceOf(const image::Image& a, const image::Image& b, int levels = kDriverLevels);

/// The box around the pixels that differ from the background, which has the same size; empty if none do.
std::optional<image::Rect> drawnArea(const image::Image& picture, const image::Image& background);

/// The means of whole squares of pixels, so that no side is longer than `side`.
image::Image thumbnailOf(const image::Image& picture, std::uint32_t side);

}  // namespace fx::shader

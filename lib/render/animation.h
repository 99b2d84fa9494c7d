#pragma once

#include <cstdint>
#include <string>

#include "render/footage.h"

namespace fx::render {

enum class AnimationFormat : std::uint8_t { Png, Gif };

struct Animation {
  std::string fileBytes;
  std::size_t pictures = 0;
};

/// The whole timeline as a loop in real time. It leaves frames out evenly, so as to have at most 30 pictures
/// a second and 300 in all.
OrFinding<Animation> animationOf(Footage& footage, AnimationFormat format, const PictureOptions& options);

/// `options`, with a smaller size if nobody chose one and the animation would take long to draw.
PictureOptions affordableForAnimation(const Footage::Timeline& timeline, PictureOptions options);

}  // namespace fx::render

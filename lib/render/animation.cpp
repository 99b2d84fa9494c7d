#include "render/animation.h"

#include <algorithm>
#include <vector>

#include "image/gif_writer.h"
#include "image/png_writer.h"

namespace fx::render {
namespace {

std::uint32_t framesPerPicture(const Footage::Timeline& timeline) {
  constexpr std::uint32_t kMostPerSecond = 30;
  constexpr std::uint32_t kMostPictures = 300;
  return 1 + std::max((timeline.fps - 1) / kMostPerSecond, (timeline.frames - 1) / kMostPictures);
}

}  // namespace

PictureOptions affordableForAnimation(const Footage::Timeline& timeline, PictureOptions options) {
  constexpr double kAffordableFill = 6e8;
  constexpr std::uint32_t kLeastSide = 128;
  double fill = timeline.fill * timeline.frames / framesPerPicture(timeline);
  // With a zoom given, a smaller picture would show less.
  if (options.sizeChosen || options.zoom) return options;
  for (; fill > kAffordableFill && std::min(options.width, options.height) >= 2 * kLeastSide; fill /= 4) {
    options.width /= 2;
    options.height /= 2;
  }
  return options;
}

OrFinding<Animation> animationOf(Footage& footage, AnimationFormat format, const PictureOptions& options) {
  const Footage::Timeline timeline = footage.timeline();
  const std::uint32_t step = framesPerPicture(timeline);
  const bool gif = format == AnimationFormat::Gif;

  std::vector<std::string> pictures;
  for (std::uint32_t frame = 1; frame <= timeline.frames; frame += step) {
    const auto picture = footage.picture(frame);
    if (!picture) return picture.error();
    pictures.push_back(gif ? image::packGifPicture(*picture) : image::packPngRows(*picture));
  }
  const image::Delay delay{static_cast<std::uint16_t>(step), static_cast<std::uint16_t>(timeline.fps)};
  return Animation{
      (gif ? image::encodeGif : image::encodeAnimatedPng)(options.width, options.height, pictures, delay),
      pictures.size()};
}

}  // namespace fx::render

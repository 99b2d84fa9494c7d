#include "render/animation.h"

#include <algorithm>
#include <vector>

#include "image/gif_writer.h"
#include "image/png_writer.h"

namespace fx::render {

replay::Played<Animation> animationOf(Footage& footage, AnimationFormat format,
                                      const PictureOptions& options) {
  constexpr std::uint32_t kMostPerSecond = 30;
  constexpr std::uint32_t kMostPictures = 300;
  const Footage::Timeline timeline = footage.timeline();
  const std::uint32_t step =
      1 + std::max((timeline.fps - 1) / kMostPerSecond, (timeline.frames - 1) / kMostPictures);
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

#include "kinds/shader/play/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/rules/shader.h"
#include "base/text.h"
#include "kinds/shader/play/pictures.h"
#include "kinds/shader/play/test_sprite.h"
#include "render/drawing.h"

namespace fx::shader {
namespace {

/// To find a sprite that has left the picture altogether.
constexpr float kSearchZoom = 1.0F / 32;

image::Image trialBackground(const Show& show) {
  const auto margin =
      static_cast<std::uint32_t>(std::max<double>(kSpriteCorner, std::ceil(show.bounds.value_or(0)) + 8));
  // Neither black nor white, so that adding, multiplying and covering all show.
  return render::filledPicture(show.sprite->width + 2 * margin, show.sprite->height + 2 * margin,
                               {64, 96, 128});
}

Show withOpaqueSprite(Show show) {
  const auto sprite = std::make_shared<image::Image>(*show.sprite);
  for (std::size_t i = 3; i < sprite->rgba.size(); i += 4) sprite->rgba[i] = 255;
  for (DrawPass& pass : show.passes) {
    for (TextureBinding& texture : pass.textures) {
      if (texture.picture == show.sprite) texture.picture = sprite;
    }
  }
  show.sprite = sprite;
  return show;
}

}  // namespace

Trial::Trial(const Show& show, std::uint32_t fps)
    : show_(show), fps_(fps), player_(show, trialBackground(show)) {
  if (!show.bounds || show.sprite->rgba != testSprite().rgba) return;
  opaqueShow_ = std::make_unique<const Show>(withOpaqueSprite(show));
  opaque_ = std::make_unique<Trial>(*opaqueShow_, fps);
}

bool Trial::measure(const image::Image& picture, const Shot& shot) {
  const std::optional<image::Rect> area = drawnArea(picture, player_.background());
  if (!area) return false;
  const auto halfSpan = [](std::int32_t from, std::int32_t length, std::uint32_t side) {
    return std::max(side / 2.0 - from, from + length - side / 2.0);
  };
  const double across = halfSpan(area->x, area->width, picture.width);
  const double down = halfSpan(area->y, area->height, picture.height);
  const double reach =
      std::max(across / shot.zoom - show_.sprite->width / 2.0, down / shot.zoom - show_.sprite->height / 2.0);
  if (widestFrame_ == 0 || reach > reach_) {
    widestFrame_ = shot.frame;
    reach_ = reach;
    cutOff_ = 2 * across >= picture.width || 2 * down >= picture.height;
  }
  return true;
}

Result<image::Image, Finding> Trial::draw(std::uint32_t frame) {
  Result<image::Image, Finding> picture = player_.draw({frame, fps_});
  if (!picture) return picture;
  ++frames_;
  if (opaque_) {
    if (Result<image::Image, Finding> copy = opaque_->draw(frame); !copy) return copy;
  }
  if (!measure(*picture, {frame, fps_}) && show_.bounds) {
    const Shot wide{frame, fps_, kSearchZoom};
    Result<image::Image, Finding> overview = player_.draw(wide);
    if (!overview) return overview;
    measure(*overview, wide);
  }
  return picture;
}

Findings Trial::findings() const {
  if (widestFrame_ == 0) {
    return {fileFinding(
        rules::kShaderDrawsNothing, show_.path,
        fmt::format("the shader draws nothing on or near the sprite in {}", counted(frames_, "frame")),
        "check that the position is multiplied by cc_matViewProj, the alpha, and the properties' values")};
  }
  if (opaque_ && opaque_->widestFrame_ != 0) return opaque_->findings();
  if (!show_.bounds || reach_ <= *show_.bounds) return {};
  return {fileFinding(
      rules::kShaderOutOfBounds, show_.path,
      fmt::format("in frame {} the shader draws {}{:.0f} pixels beyond the sprite; its bounds allow {}",
                  widestFrame_, cutOff_ ? "at least " : "", reach_, *show_.bounds),
      "lower the amplitude, or raise --bounds")};
}

}  // namespace fx::shader

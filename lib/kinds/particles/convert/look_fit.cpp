#include "kinds/particles/convert/plist_fit.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace fx::particles {
namespace {

using image::Image;
using Pixel = std::span<std::uint8_t, 4>;

/// Whether `change` altered any pixel.
template <typename Change>
bool changePixels(Image& image, const Change& change) {
  const std::vector<std::uint8_t> before = image.rgba;
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) change(Pixel(image.rgba.data() + i, 4));
  return image.rgba != before;
}

void multiplyByAlpha(Pixel pixel) {
  for (std::uint8_t& channel : pixel.first<3>())
    channel = static_cast<std::uint8_t>((channel * pixel[3] + 127) / 255);
}

/// False if a channel is brighter than any product with this alpha.
bool divideByAlpha(Pixel pixel) {
  bool fits = true;
  for (std::uint8_t& channel : pixel.first<3>()) {
    fits = fits && channel <= pixel[3];
    if (pixel[3] > 0)
      channel = static_cast<std::uint8_t>(std::min(255, (channel * 255 + pixel[3] / 2) / pixel[3]));
  }
  return fits;
}

/// Stretches the shorter side, as drawing it on a square quad does.
Image stretchedToSquare(const Image& source) {
  const std::uint32_t side = std::max(source.width, source.height);
  const bool wide = source.width == side;
  const std::uint32_t length = wide ? source.height : source.width;
  Image square = image::blankImage(side, side);
  for (std::uint32_t along = 0; along < side; ++along) {
    const double at = std::clamp((along + 0.5) * length / side - 0.5, 0.0, length - 1.0);
    const auto low = static_cast<std::uint32_t>(at);
    const std::uint32_t high = std::min(low + 1, length - 1);
    for (std::uint32_t across = 0; across < side; ++across) {
      const std::uint8_t* a = wide ? source.at(across, low) : source.at(low, across);
      const std::uint8_t* b = wide ? source.at(across, high) : source.at(high, across);
      std::uint8_t* pixel = wide ? square.at(across, along) : square.at(along, across);
      for (int i = 0; i < 4; ++i)
        pixel[i] = static_cast<std::uint8_t>(std::lround(a[i] + (b[i] - a[i]) * (at - low)));
    }
  }
  return square;
}

Image paddedToSquare(const Image& source) {
  const auto width = static_cast<std::int32_t>(source.width);
  const auto height = static_cast<std::int32_t>(source.height);
  const std::int32_t side = std::max(width, height);
  return image::cropped(source, {(width - side) / 2, (height - side) / 2, side, side});
}

void fitAspect(PlistFit& fit, Image& pixels, bool engineKeepsAspect) {
  const Look& look = fit.emitter.look;
  if (pixels.width == pixels.height || look.keepAspect == engineKeepsAspect) return;
  if (engineKeepsAspect) {
    pixels = stretchedToSquare(pixels);
    fit.notes.push_back({ParameterId::Texture,
                         "the texture is stretched to a square, because Creator keeps its proportions"});
    return;
  }
  pixels = paddedToSquare(pixels);
  const std::int32_t destination = look.blend.destination;
  const bool hidesPadding =
      destination == gl::kOne || destination == gl::kOneMinusSrcAlpha || destination == gl::kOneMinusSrcColor;
  if (hidesPadding) {
    fit.notes.push_back({ParameterId::KeepAspect,
                         "the texture is padded to a square, because the engine draws square quads"});
  } else {
    fit.losses.push_back(
        {ParameterId::KeepAspect, "the engine draws square quads, and this blend would show the padding"});
  }
}

/// For an engine that leaves textures as they are.
void premultiplyAhead(PlistFit& fit, std::optional<Image>& pixels) {
  Blend& blend = fit.emitter.look.blend;
  if (blend == kPremultipliedBlend) {
    blend = kAlphaBlend;
    fit.notes.push_back(
        {ParameterId::Blend, "written as 770, 771, which draws the same where nothing is premultiplied"});
  } else if (pixels && changePixels(*pixels, multiplyByAlpha)) {
    fit.notes.push_back(
        {ParameterId::PremultiplyTexture,
         "the texture's colour is multiplied by its alpha, because Creator does not do that"});
  }
}

/// Whether the blend gives the same colours with the texture's alpha moved into its colour, or dropped.
bool canDoWithoutAlpha(const Blend& blend) {
  const auto isOneOf = [](std::int32_t factor, std::int32_t a, std::int32_t b) {
    return factor == a || factor == b;
  };
  if (isOneOf(blend.destination, gl::kSrcAlpha, gl::kOneMinusSrcAlpha)) return false;
  if (blend.source == gl::kSrcAlpha) return !isOneOf(blend.destination, gl::kSrcColor, gl::kOneMinusSrcColor);
  return !isOneOf(blend.source, gl::kOneMinusSrcAlpha, gl::kSrcAlphaSaturate);
}

/// For an engine that premultiplies every texture.
void undoPremultiplying(PlistFit& fit, std::optional<Image>& pixels) {
  Blend& blend = fit.emitter.look.blend;
  if (blend == kAlphaBlend) {
    blend = kPremultipliedBlend;
    fit.notes.push_back(
        {ParameterId::Blend, "written as 1, 771, which draws the same once the engine has premultiplied"});
    return;
  }
  const OverLife<4>& color = fit.emitter.color;
  if (blend == kPremultipliedBlend &&
      (color.start[3].min() < 1 || color.end.value_or(color.start)[3].min() < 1)) {
    fit.losses.push_back({ParameterId::PremultiplyTexture,
                          "under this blend the engine multiplies each particle's colour by its alpha"});
  }
  if (!pixels) return;
  if (canDoWithoutAlpha(blend)) {
    const bool changed = changePixels(*pixels, [&](Pixel pixel) {
      if (blend.source == gl::kSrcAlpha) multiplyByAlpha(pixel);
      pixel[3] = 255;
    });
    if (changed)
      fit.notes.push_back(
          {ParameterId::Texture,
           "written opaque, because the engine would apply its alpha once more than this effect does"});
    return;
  }
  bool fits = true;
  const bool changed = changePixels(*pixels, [&](Pixel pixel) { fits = divideByAlpha(pixel) && fits; });
  if (!fits) {
    fit.losses.push_back(
        {ParameterId::PremultiplyTexture,
         "the engine multiplies the texture by its alpha, which darkens its edges under this blend"});
  } else if (changed) {
    fit.notes.push_back(
        {ParameterId::Texture, "its colour is divided by its alpha, because the engine multiplies it again"});
  }
}

}  // namespace

void fitLook(PlistFit& fit, std::optional<Image>& pixels, Target target) {
  const bool creator = !traitsOf(target).premultipliesTextures;
  Look& look = fit.emitter.look;
  // Added light comes to the same sum in any order.
  if (look.drawOrder == DrawOrder::Birth && look.blend.destination != gl::kOne) {
    fit.losses.push_back({ParameterId::DrawOrder, "engines draw in pool order"});
  }
  if (pixels) fitAspect(fit, *pixels, creator);
  if (creator && look.premultiplyTexture) premultiplyAhead(fit, pixels);
  if (!creator && !look.premultiplyTexture) undoPremultiplying(fit, pixels);
  look = {
      .blend = look.blend, .premultiplyTexture = !creator, .texture = look.texture, .keepAspect = creator};
}

}  // namespace fx::particles

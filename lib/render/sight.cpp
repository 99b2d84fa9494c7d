#include "render/sight.h"

#include <algorithm>
#include <cmath>

namespace fx::render {
namespace {

/// A smaller change of a pixel is lost on a viewer.
constexpr float kLeastMark = 3.0F / 255;

float unitAt(const ParticleView& particles, Attribute attribute, std::uint32_t slot) {
  const float value = particles[attribute][slot];
  return value > 0 ? std::min(value, 1.0F) : 0;
}

}  // namespace

std::string_view reasonFor(Showing best) {
  constexpr std::array<std::string_view, 9> kReasons{
      "no particles",
      "nothing shows, because no particle has a size",
      "nothing shows, because the particles or their texture are transparent",
      "nothing shows, because the particles do not change this --background, as when black is added to it",
      "nothing shows, because the particles are below the --ground",
      "nothing shows, because the particles are out of view; try another --zoom or --center",
      "nothing shows, because the particles are seen edge on; try another --view",
      "nothing shows, because the particles are too small or too faint; try another --zoom",
      ""};
  return kReasons[static_cast<std::size_t>(best)];
}

/// The most opaque texel, the one with most light, and the brightest.
Sight::Ink Sight::inkOf(const EmitterMaterial& material) {
  constexpr int kMostProbes = 256;
  const image::Image& texture = pixelsOf(material);
  const image::Rect area = image::areaOf(texture, material.look.subTexture);
  const int step = std::max(area.width, area.height) / (kMostProbes + 1) + 1;
  Ink ink{.look = material.look, .shape = render::shapeOf(material)};
  std::array<float, 3> best{-1, -1, -1};
  for (int y = area.y; y < area.y + area.height; y += step) {
    for (int x = area.x; x < area.x + area.width; x += step) {
      const FloatColor texel = texelOf(texture.at(x, y), material.premultipliesTexels());
      const float light = texel.r() + texel.g() + texel.b();
      const std::array scores{texel.a() - light / 1000, texel.a() * light, light - texel.a() / 1000};
      for (std::size_t i = 0; i < scores.size(); ++i) {
        if (scores[i] <= best[i]) continue;
        best[i] = scores[i];
        ink.texels[i] = texel;
      }
    }
  }
  return ink;
}

Sight::Sight(std::span<const EmitterMaterial> materials, Background background)
    : background_(FloatColor::ofBytes(backgroundPicture(1, 1, background).at(0, 0))) {
  for (std::size_t i = 0; i <= materials.size(); ++i) inks_.push_back(inkOf(materialAt(materials, i)));
}

Spot Sight::spotFor(const Ink& ink, const ParticleView& particles, std::uint32_t slot) const {
  static const Camera kAnyCamera = Camera::of(View::Angled, 1, 1);
  return Spot::of(particles, slot, ink.shape, camera ? *camera : kAnyCamera);
}

Showing Sight::of(std::size_t material, const ParticleView& particles, std::uint32_t slot) const {
  return of(inkAt(material), particles, slot, spotFor(inkAt(material), particles, slot));
}

Showing Sight::of(const Ink& ink, const ParticleView& particles, std::uint32_t slot, const Spot& spot) const {
  const float half = spot.size / 2;
  if (!(half > 0)) return Showing::Sizeless;
  if (!overdraw) {
    const std::array<float, 4>& tint = ink.look.tint;
    const float alpha = unitAt(particles, Attribute::Alpha, slot) * tint[3];
    const float factor = ink.look.premultipliesVertices() ? alpha : 1;
    const auto channel = [&](Attribute attribute) { return unitAt(particles, attribute, slot) * factor; };
    const FloatColor color{channel(Attribute::Red) * tint[0], channel(Attribute::Green) * tint[1],
                           channel(Attribute::Blue) * tint[2], alpha};
    const auto marks = [&](FloatColor texel) {
      const FloatColor change =
          blended(blendInForce(ink.look.blend), (texel * color).atMostOne(), background_).atMostOne() -
          background_;
      return change.brightest() >= kLeastMark || change.dimmest() <= -kLeastMark;
    };
    if (std::none_of(ink.texels.begin(), ink.texels.end(), marks))
      return alpha * ink.texels[0].a() < 2 * kLeastMark ? Showing::Transparent : Showing::Colorless;
    // A quad that lies on the ground is seen.
    if (ground && spot.middle[1] + spot.rise <= *ground && spot.middle[1] != *ground)
      return Showing::Underground;
  }
  if (!camera) return Showing::Seen;
  const PixelPoint at = camera->project(spot.middle);
  // The rim of a texture is mostly clear.
  const float across = spot.reach[0] * camera->zoom * (overdraw ? 1 : 0.6F);
  const float upward = spot.reach[1] * camera->zoom * (overdraw ? 1 : 0.6F);
  const bool inView = at.x > -across && at.y > -upward && at.x < static_cast<float>(camera->width) + across &&
                      at.y < static_cast<float>(camera->height) + upward;
  if (!inView) return Showing::OutOfView;
  if (spot.reach[0] == 0 || spot.reach[1] == 0) return Showing::EdgeOn;
  return half * camera->zoom < 0.25F ? Showing::Speck : Showing::Seen;
}

Sight::Survey Sight::survey(Frame frame, std::span<const std::size_t> materials) const {
  constexpr std::uint32_t kMostSampled = 512;
  Survey found;
  double ink = 0, seenArea = 0, squares = 0;
  std::array<double, 3> moment{};
  for (std::size_t view = 0; view < frame.size(); ++view) {
    const ParticleView& particles = frame[view];
    const Ink& own = inkAt(materials.empty() ? view : materials[view]);
    const std::uint32_t stride = particles.count / kMostSampled + 1;
    for (std::uint32_t slot = 0; slot < particles.count; slot += stride) {
      const Spot spot = spotFor(own, particles, slot);
      const double size = spot.size;
      found.area += spot.area * stride;
      const Showing showing = of(own, particles, slot, spot);
      found.best = std::max(found.best, showing);
      if (showing != Showing::Seen) continue;
      // Some blends show a particle that is black, or whose alpha is 0.
      const auto unit = [&](Attribute attribute) {
        return std::max(unitAt(particles, attribute, slot), 0.01F);
      };
      const float brightness =
          std::max({unit(Attribute::Red), unit(Attribute::Green), unit(Attribute::Blue)});
      const double weight = spot.area / size * stride * unit(Attribute::Alpha) * (0.25 + brightness);
      ink += weight;
      seenArea += spot.area * stride;
      squares += weight * size * size / 16;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const double position = spot.middle[axis];
        moment[axis] += weight * position;
        squares += weight * position * position;
      }
    }
  }
  found.interest = seenArea;
  if (overdraw || ink == 0) return found;
  // The score is the amount of colour, times its root mean square distance from its own centre.
  const double centered =
      squares - (moment[0] * moment[0] + moment[1] * moment[1] + moment[2] * moment[2]) / ink;
  found.interest = ink * std::sqrt(std::max(1e-30, centered / ink));
  return found;
}

}  // namespace fx::render

#include <cmath>

#include "render/appearance.h"
#include "render/blend.h"

namespace fx::render {
namespace {

constexpr int kProbes = 16;
constexpr float kNothing = 0.04F;

/// A texture's part in use, as a grid of probes from edge to edge.
class Probes {
 public:
  Probes(const Look& look, const image::Image& texture)
      : texture_(texture), area_(image::areaOf(texture, look.subTexture)) {}

  int width() const { return area_.width; }

  const std::uint8_t* inRow(int x, int row) const {
    return texture_.at(area_.x + x, area_.y + row * (area_.height - 1) / (kProbes - 1));
  }
  const std::uint8_t* at(int column, int row) const {
    return inRow(column * (area_.width - 1) / (kProbes - 1), row);
  }

  template <typename Visit>
  void forEach(const Visit& visit) const {
    for (int i = 0; i < kProbes * kProbes; ++i) visit(at(i % kProbes, i / kProbes));
  }

 private:
  const image::Image& texture_;
  image::Rect area_;
};

/// A glow painted on black, which is meant to be added. A square with a black outline is not one.
bool isGlowOnBlack(const Probes& probes) {
  for (const int row : {2, kProbes - 3}) {
    for (const int column : {2, kProbes - 3}) {
      if (Shade::ofBytes(probes.at(column, row)).brightest() > 3 * kNothing) return false;
    }
  }
  float brightest = 0;
  probes.forEach(
      [&](const std::uint8_t* pixel) { brightest = std::max(brightest, texelOf(pixel, true).brightest()); });
  return brightest > 0.4F;
}

bool drawsItsMargin(const Look& look, const Probes& probes) {
  const Shade scene{0.5F, 0.5F, 0.5F, 1};
  constexpr float kVisible = 0.1F;
  const bool glow = isGlowOnBlack(probes);
  int drawn = 0;
  for (int i = 0; i < kProbes; ++i) {
    for (const std::uint8_t* pixel :
         {probes.at(i, 0), probes.at(i, kProbes - 1), probes.at(0, i), probes.at(kProbes - 1, i)}) {
      const Shade stored = Shade::ofBytes(pixel);
      if (stored.a() > kNothing && !(glow && stored.brightest() <= kNothing)) continue;
      const Shade change = blended(look.blend, texelOf(pixel, look.premultiplyTexture), scene) - scene;
      drawn += change.brightest() > kVisible || change.dimmest() < -kVisible ? 1 : 0;
    }
  }
  return drawn >= 2 * kProbes;
}

bool appliesAlphaTwice(const Look& look, const Probes& probes) {
  // Sums of light and of coverage, whose ratio is the colour that the player sees.
  std::array<float, 2> edge{};
  std::array<float, 2> middle{};
  bool storedPremultiplied = true;
  probes.forEach([&](const std::uint8_t* pixel) {
    const Shade texel = texelOf(pixel, look.premultiplyTexture);
    storedPremultiplied = storedPremultiplied && std::max({pixel[0], pixel[1], pixel[2]}) <= pixel[3] + 2;
    std::array<float, 2>& sums = texel.a() < 0.5F ? edge : middle;
    sums[0] += blended(look.blend, texel, {0, 0, 0, 1}).brightest();
    sums[1] += texel.a();
  });
  const int times =
      int{storedPremultiplied} + int{look.premultiplyTexture} + int{look.blend.source == gl::kSrcAlpha};
  if (times < 2 || edge[1] <= 0.02F * middle[1] || middle[1] == 0) return false;
  const float middleColor = middle[0] / middle[1];
  return middleColor > 0.25F && edge[0] / edge[1] < 0.6F * middleColor;
}

/// Filtering mixes a clear pixel's colour into its opaque neighbour, unless the texture is premultiplied.
bool bleedsBlack(const Look& look, const Probes& probes) {
  constexpr int kWidest = 256;
  if (look.premultiplyTexture || look.blend.source != gl::kSrcAlpha || probes.width() > kWidest) return false;
  const auto isClearBlack = [](const std::uint8_t* p) { return std::max({p[0], p[1], p[2], p[3]}) < 8; };
  const auto isBright = [](const std::uint8_t* p) {
    return p[3] > 200 && std::max({p[0], p[1], p[2]}) > 128;
  };
  int edges = 0;
  for (int row = 0; row < kProbes; ++row) {
    const std::uint8_t* pixel = probes.inRow(0, row);
    for (int x = 1; x < probes.width(); ++x, pixel += 4) {
      if (pixel[3] == pixel[7]) continue;
      edges += (isClearBlack(pixel) && isBright(pixel + 4)) || (isBright(pixel) && isClearBlack(pixel + 4))
                   ? 1
                   : 0;
    }
  }
  return edges >= kProbes / 2;
}

}  // namespace

AlphaFault alphaFaultOf(const Look& look, const image::Image& texture) {
  if (blendInForce(look.blend) != look.blend) return AlphaFault::None;
  const Probes probes(look, texture);
  if (drawsItsMargin(look, probes)) return AlphaFault::SolidBox;
  if (look.blend.destination != gl::kOneMinusSrcAlpha) return AlphaFault::None;
  return appliesAlphaTwice(look, probes) || bleedsBlack(look, probes) ? AlphaFault::DarkFringe
                                                                      : AlphaFault::None;
}

}  // namespace fx::render

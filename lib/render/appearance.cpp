#include "render/appearance.h"

#include <cmath>
#include <limits>
#include <vector>

#include "render/blend.h"

namespace fx::render {
namespace {

/// Along each side of the texture.
constexpr int kProbes = 16;
/// An alpha or a brightness up to this counts as none.
constexpr float kNothing = 0.04F;

/// A texture's part in use, as a grid of probes from edge to edge. Of a flipbook it is the middle tile, since
/// the first and the last are often nearly empty.
class Probes {
 public:
  Probes(const Look& look, const image::Image& texture)
      : texture_(texture), area_(tileArea(texture, look, look.tiles() / 2)) {}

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
      if (FloatColor::ofBytes(probes.at(column, row)).brightest() > 3 * kNothing) return false;
    }
  }
  float brightest = 0;
  probes.forEach(
      [&](const std::uint8_t* pixel) { brightest = std::max(brightest, texelOf(pixel, true).brightest()); });
  return brightest > 0.4F;
}

/// Blends the empty pixels of the border over middle grey, on which both lightening and darkening show. True
/// if half the border changes it.
bool drawsItsMargin(const Look& look, const Probes& probes) {
  const FloatColor scene{0.5F, 0.5F, 0.5F, 1};
  constexpr float kVisible = 0.1F;
  const bool glow = isGlowOnBlack(probes);
  int drawn = 0;
  for (int i = 0; i < kProbes; ++i) {
    for (const std::uint8_t* pixel :
         {probes.at(i, 0), probes.at(i, kProbes - 1), probes.at(0, i), probes.at(kProbes - 1, i)}) {
      const FloatColor stored = FloatColor::ofBytes(pixel);
      if (stored.a() > kNothing && !(glow && stored.brightest() <= kNothing)) continue;
      const FloatColor change = blended(look.blend, texelOf(pixel, look.premultiplyTexture), scene) - scene;
      drawn += change.brightest() > kVisible || change.dimmest() < -kVisible ? 1 : 0;
    }
  }
  return drawn >= 2 * kProbes;
}

/// Alpha can be multiplied in by the artist, by the loader and by the blend. Twice is a fault only where it
/// shows: the half-clear edge must come out clearly darker than the middle.
bool appliesAlphaTwice(const Look& look, const Probes& probes) {
  // Sums of light and of coverage, whose ratio is the colour that the player sees.
  std::array<float, 2> edge{};
  std::array<float, 2> middle{};
  bool storedPremultiplied = true;
  probes.forEach([&](const std::uint8_t* pixel) {
    const FloatColor texel = texelOf(pixel, look.premultiplyTexture);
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

/// Wash-out is judged on a coarse grid over the additive particles, from a sample of them.
constexpr int kGridSide = 20;
constexpr std::size_t kMostSplats = 256;

/// A particle as an upright box, which also stands for those that were passed over.
struct Splat {
  float x, y, width, height;
  std::uint32_t tile;
  FloatColor color;
  float weight;
  const EmitterMaterial* material;
};

struct LightSum {
  FloatColor light;
  int hits = 0;
};

using LightGrid = std::array<LightSum, std::size_t{kGridSide} * kGridSide>;

/// The picture is opaque, so the destination's alpha is a factor of 1.
bool addsLight(Blend blend) {
  return blend.destination == gl::kOne || blend.destination == gl::kDstAlpha;
}

std::vector<Splat> sampleSplats(Frame frame, std::span<const EmitterMaterial> materials) {
  std::size_t total = 0;
  for (std::size_t view = 0; view < frame.size(); ++view) {
    if (addsLight(materialAt(materials, view).look.blend)) total += frame[view].count;
  }
  const auto stride = static_cast<std::uint32_t>(total / kMostSplats + 1);
  std::vector<Splat> splats;
  splats.reserve(total / stride + frame.size());
  for (std::size_t view = 0; view < frame.size(); ++view) {
    const EmitterMaterial& material = materialAt(materials, view);
    if (!addsLight(material.look.blend)) continue;
    const ParticleView& particles = frame[view];
    const auto weight = static_cast<float>(std::min(stride, particles.count));
    const sim::QuadShape shape = shapeOf(material);
    const auto [red, green, blue, alpha] = material.look.tint;
    for (std::uint32_t slot = 0; slot < particles.count; slot += stride) {
      const auto unit = [&](Attribute attribute) {
        return std::clamp(particles[attribute][slot], 0.0F, 1.0F);
      };
      const float size = std::abs(particles[Attribute::Size][slot]);
      Splat splat{particles[Attribute::X][slot],
                  particles[Attribute::Y][slot],
                  size,
                  size,
                  material.look.tiles() > 1 ? static_cast<std::uint32_t>(particles.cells()[slot]) : 0,
                  {unit(Attribute::Red) * red, unit(Attribute::Green) * green, unit(Attribute::Blue) * blue,
                   unit(Attribute::Alpha) * alpha},
                  weight,
                  &material};
      if (!shape.isPlain(particles)) {
        const std::optional<sim::Extent> extent = sim::extentOf(particles, slot, shape);
        if (!extent) continue;
        const auto [width, height] = extent->fromFront().uprightSides();
        splat.x = extent->middle[0];
        splat.y = extent->middle[1];
        splat.width = static_cast<float>(width);
        splat.height = static_cast<float>(height);
      }
      if (splat.width > 1e-6F && splat.height > 1e-6F &&
          std::abs(splat.x) + std::abs(splat.y) + std::max(splat.width, splat.height) < 1e9F)
        splats.push_back(splat);
    }
  }
  return splats;
}

/// The grid's points along one axis.
struct GridAxis {
  float low = std::numeric_limits<float>::max();
  float high = std::numeric_limits<float>::lowest();

  void include(float center, float size) {
    low = std::min(low, center - size / 2);
    high = std::max(high, center + size / 2);
  }

  /// The texel that each point under a particle falls on; -1 for the other points.
  std::array<int, kGridSide> texelsUnder(float center, float size, int first, int count) const {
    std::array<int, kGridSide> texels{};
    const float step = (high - low) / kGridSide / size;
    const float start = (low - center) / size + 0.5F + step / 2;
    for (int i = 0; i < kGridSide; ++i) {
      const float share = start + step * static_cast<float>(i);
      const bool under = share >= 0 && share < 1;
      texels[i] =
          under ? first + std::min(count - 1, static_cast<int>(share * static_cast<float>(count))) : -1;
    }
    return texels;
  }
};

void addSplat(const Splat& splat, const GridAxis& across, const GridAxis& down, LightGrid& grid) {
  const Look& look = splat.material->look;
  const image::Image& texture = pixelsOf(*splat.material);
  const image::Rect area = tileArea(texture, look, splat.tile);
  const auto columns = across.texelsUnder(splat.x, splat.width, area.x, area.width);
  const auto rows = down.texelsUnder(-splat.y, splat.height, area.y, area.height);
  for (int row = 0; row < kGridSide; ++row) {
    for (int column = 0; rows[row] >= 0 && column < kGridSide; ++column) {
      if (columns[column] < 0) continue;
      const FloatColor source =
          (texelOf(texture.at(columns[column], rows[row]), splat.material->premultipliesTexels()) *
           splat.color)
              .atMostOne();
      const FloatColor light = source * blendFactor(look.blend.source, source, {0, 0, 0, 1});
      LightSum& sum = grid[row * kGridSide + column];
      sum.light = sum.light + light * FloatColor::all(splat.weight);
      // One sampled particle with a large weight says little about its neighbours.
      sum.hits += splat.weight == 1 ? 3 : int{light.brightest() > 0};
    }
  }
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

float washedOutShare(Frame frame, std::span<const EmitterMaterial> materials) {
  const std::vector<Splat> splats = sampleSplats(frame, materials);
  GridAxis across;
  GridAxis down;
  for (const Splat& splat : splats) {
    across.include(splat.x, splat.width);
    down.include(-splat.y, splat.height);
  }
  LightGrid grid{};
  for (const Splat& splat : splats) addSplat(splat, across, down, grid);

  constexpr int kFewestLit = 8;
  int lit = 0;
  int white = 0;
  for (const auto& [light, hits] : grid) {
    lit += light.brightest() >= 0.1F ? 1 : 0;
    // Every channel clips, though the sum has a hue. Light that is white anyway loses nothing.
    white += hits >= 3 && light.dimmest() >= 0.95F && light.dimmest() < 0.8F * light.brightest() ? 1 : 0;
  }
  return lit < kFewestLit ? 0 : static_cast<float>(white) / static_cast<float>(lit);
}

}  // namespace fx::render

#include <cmath>
#include <limits>
#include <vector>

#include "render/appearance.h"
#include "render/blend.h"

namespace fx::render {
namespace {

constexpr int kGridSide = 20;
constexpr std::size_t kMostSplats = 256;

/// A particle as an unrotated square, which also stands for those that were passed over.
struct Splat {
  float x, y, size;
  Shade color;
  float weight;
  const Material* material;
};

struct LightSum {
  Shade light;
  int hits = 0;
};

using LightGrid = std::array<LightSum, std::size_t{kGridSide} * kGridSide>;

bool addsLight(Blend blend) {
  return blend.destination == gl::kOne || blend.destination == gl::kDstAlpha;
}

std::vector<Splat> sampleSplats(Frame frame, std::span<const Material> materials) {
  std::size_t total = 0;
  for (std::size_t view = 0; view < frame.size(); ++view) {
    if (addsLight(materialAt(materials, view).look.blend)) total += frame[view].count;
  }
  const std::size_t stride = total / kMostSplats + 1;
  std::vector<Splat> splats;
  splats.reserve(total / stride + frame.size());
  for (std::size_t view = 0; view < frame.size(); ++view) {
    const Material& material = materialAt(materials, view);
    if (!addsLight(material.look.blend)) continue;
    const ParticleView& particles = frame[view];
    const auto weight = static_cast<float>(std::min<std::size_t>(stride, particles.count));
    for (std::size_t slot = 0; slot < particles.count; slot += stride) {
      const auto unit = [&](Attribute attribute) {
        return std::clamp(particles[attribute][slot], 0.0F, 1.0F);
      };
      const Splat splat{
          particles[Attribute::X][slot],
          particles[Attribute::Y][slot],
          particles[Attribute::Size][slot],
          {unit(Attribute::Red), unit(Attribute::Green), unit(Attribute::Blue), unit(Attribute::Alpha)},
          weight,
          &material};
      if (splat.size > 1e-6F && std::abs(splat.x) + std::abs(splat.y) + splat.size < 1e9F)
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
  const image::Rect area = image::areaOf(texture, look.subTexture);
  const auto columns = across.texelsUnder(splat.x, splat.size, area.x, area.width);
  const auto rows = down.texelsUnder(-splat.y, splat.size, area.y, area.height);
  for (int row = 0; row < kGridSide; ++row) {
    for (int column = 0; rows[row] >= 0 && column < kGridSide; ++column) {
      if (columns[column] < 0) continue;
      const Shade source =
          texelOf(texture.at(columns[column], rows[row]), look.premultiplyTexture) * splat.color;
      const Shade light = source * blendFactor(look.blend.source, source, {0, 0, 0, 1});
      LightSum& sum = grid[row * kGridSide + column];
      sum.light = sum.light + light * Shade::all(splat.weight);
      // One sampled particle with a large weight says little about its neighbours.
      sum.hits += splat.weight == 1 ? 3 : int{light.brightest() > 0};
    }
  }
}

}  // namespace

float washedOutShare(Frame frame, std::span<const Material> materials) {
  const std::vector<Splat> splats = sampleSplats(frame, materials);
  GridAxis across;
  GridAxis down;
  for (const Splat& splat : splats) {
    across.include(splat.x, splat.size);
    down.include(-splat.y, splat.size);
  }
  LightGrid grid{};
  for (const Splat& splat : splats) addSplat(splat, across, down, grid);

  constexpr int kFewestLit = 8;
  int lit = 0;
  int white = 0;
  for (const auto& [light, hits] : grid) {
    lit += light.brightest() >= 0.1F ? 1 : 0;
    white += hits >= 3 && light.dimmest() >= 0.95F && light.dimmest() < 0.8F * light.brightest() ? 1 : 0;
  }
  return lit < kFewestLit ? 0 : static_cast<float>(white) / static_cast<float>(lit);
}

}  // namespace fx::render

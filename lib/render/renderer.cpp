#include "render/renderer.h"

#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "base/float_mode.h"
#include "render/footprint.h"
#include "render/surface.h"

namespace fx::render {
namespace {

/// The texture is held, so that no other can take its address.
using SamplerKey = std::tuple<std::shared_ptr<const image::Image>, std::array<float, 4>, bool, ColorSpace>;

/// The share of a quad that shows above the ground: 0 at the ground, and 1 or more where nothing fades.
Slope clearanceOf(const sim::Quad& quad, const Footprint& footprint, float ground, bool soft) {
  const auto edge = [&](std::size_t corner) {
    const double x = quad[corner].x - quad[0].x, y = quad[corner].y - quad[0].y,
                 z = quad[corner].z - quad[0].z;
    return std::sqrt(x * x + y * y + z * z);
  };
  const double depth = std::max(edge(1), edge(2)) * (soft ? 0.25 : 1e-6);
  const auto at = [&](std::size_t corner) { return (quad[corner].y - ground) / depth; };
  // A quad that lies on the ground is seen whole.
  if (at(0) == 0 && at(1) == 0 && at(2) == 0) return {1};
  return footprint.slopeOf(at(0), at(1), at(2));
}

std::vector<Stamp> stampsOf(std::span<const sim::Quad> quads, const Sampler& sampler, const Look& look,
                            const Camera& camera, std::optional<float> ground) {
  std::vector<Stamp> stamps;
  stamps.reserve(quads.size());
  for (const sim::Quad& quad : quads) {
    const std::optional<Footprint> footprint = Footprint::of(quad, camera);
    if (!footprint) continue;
    stamps.push_back(
        {*footprint,
         footprint->slopeOf(sampler.column(quad[0].u), sampler.column(quad[1].u), sampler.column(quad[2].u)),
         footprint->slopeOf(sampler.row(quad[0].v), sampler.row(quad[1].v), sampler.row(quad[2].v)),
         ground ? clearanceOf(quad, *footprint, *ground, look.softParticle) : Slope{1},
         Shade::ofBytes(quad[0].rgba.data())});
  }
  return stamps;
}

}  // namespace

struct Renderer::State {
  const Sampler& samplerOf(const Material& material) {
    // A texel takes 16 bytes here, so an effect with many large textures gets coarser ones.
    constexpr std::size_t kFineTexels = std::size_t{4} << 20;
    const Look& look = material.look;
    const auto [entry, isNew] = samplers.try_emplace(
        {material.texture, look.subTexture, look.premultiplyTexture, material.colorSpace}, material,
        texels < kFineTexels ? 1024 : 256);
    if (isNew) texels += entry->second.texelCount();
    return entry->second;
  }

  std::map<SamplerKey, Sampler> samplers;
  std::size_t texels = 0;
  Surface surface;
};

Renderer::Renderer() : state_(std::make_unique<State>()) {}

Renderer::~Renderer() = default;

void Renderer::draw(image::Image& picture, Frame frame, std::span<const Material> materials,
                    const Camera& camera, const DrawOptions& options) {
  const StandardFloatMode floatMode;
  Surface& surface = state_->surface;
  surface.load(picture, options.samples);
  Camera fine = camera;
  fine.width *= options.samples;
  fine.height *= options.samples;
  fine.zoom *= static_cast<float>(options.samples);

  for (std::size_t view = 0; view < frame.size(); ++view) {
    if (frame[view].count == 0) continue;
    const Material& material = materialAt(materials, view);
    const Paint paint{state_->samplerOf(material), blendInForce(material.look.blend), material.colorSpace};
    constexpr std::uint64_t kFillForThreads = 100'000;
    const unsigned jobs =
        fillOf(frame.subspan(view, 1), fine) < kFillForThreads ? 1 : std::min(options.threads.count, 16U);
    forEachQuadBatch(frame[view], material, fine, [&](std::span<const sim::Quad> quads) {
      const std::vector<Stamp> stamps = stampsOf(quads, paint.sampler, material.look, fine, options.ground);
      const auto fillShare = [&](std::size_t share) {
        surface.fill(stamps, paint, {static_cast<int>(share), static_cast<int>(jobs)});
      };
      if (jobs == 1) return fillShare(0);
      options.threads.run(jobs, fillShare);
    });
  }
  surface.store(picture);
}

std::uint64_t fillOf(Frame frame, const Camera& camera) {
  constexpr double kPerQuad = 32;
  const double whole = 1.0 * camera.width * camera.height;
  double fill = 0;
  for (const ParticleView& particles : frame) {
    for (std::size_t slot = 0; slot < particles.count; ++slot) {
      const double side = double{particles[Attribute::Size][slot]} * camera.zoom;
      fill += kPerQuad + (side * side < whole ? side * side : whole);
    }
  }
  return static_cast<std::uint64_t>(fill);
}

std::vector<std::uint32_t> overdrawOf(Frame frame, std::span<const Material> materials,
                                      const Camera& camera) {
  // Each run adds one at its start and takes it off at its end, so that a running sum gives the counts.
  std::vector<std::uint32_t> counts(std::size_t{camera.width} * camera.height + 1);
  for (std::size_t view = 0; view < frame.size(); ++view) {
    forEachQuadBatch(frame[view], materialAt(materials, view), camera, [&](std::span<const sim::Quad> quads) {
      for (const sim::Quad& quad : quads) {
        const std::optional<Footprint> footprint = Footprint::of(quad, camera);
        if (!footprint) continue;
        for (int row = footprint->rows().first; row < footprint->rows().end; ++row) {
          const PixelRun run = footprint->columnsOf(row);
          ++counts[row * camera.width + run.first];
          --counts[row * camera.width + run.end];
        }
      }
    });
  }
  counts.pop_back();
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

}  // namespace fx::render

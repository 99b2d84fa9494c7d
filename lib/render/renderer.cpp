#include "render/renderer.h"

#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "base/float_mode.h"
#include "render/rasteriser.h"

namespace fx::render {
namespace {

/// The texture is held, so that no other can take its address.
using SamplerKey = std::tuple<std::shared_ptr<const image::Image>, std::array<float, 4>, bool, ColorSpace>;

/// Hands `take` one view's quads, facing the camera, in batches and in the order in which they are drawn.
void forEachQuadBatch(const ParticleView& particles, const EmitterMaterial& material, const Camera& camera,
                      const std::function<void(std::span<const sim::Quad>)>& take) {
  // Bounds the memory for quads, however many particles there are.
  constexpr std::size_t kBatch = 8192;
  std::vector<std::uint32_t> slots(particles.count);
  sim::listInDrawOrder(particles, material.look.drawOrder, slots);
  const sim::QuadOptions options{.aspect = drawnAspectOf(material), .right = camera.right, .up = camera.up};
  std::vector<sim::Quad> quads(std::min(kBatch, slots.size()));
  for (std::size_t done = 0; done < slots.size(); done += kBatch) {
    quads.resize(std::min(kBatch, slots.size() - done));
    sim::writeQuads(particles, std::span(slots).subspan(done, quads.size()), material.look, options, quads);
    take(quads);
  }
}

/// The share of a quad that shows above the ground: 0 at the ground, and 1 or more where nothing fades.
Slope clearanceOf(const sim::Quad& quad, const Footprint& footprint, float ground, bool soft) {
  const auto edge = [&](std::size_t corner) {
    const double x = quad[corner].x - quad[0].x, y = quad[corner].y - quad[0].y,
                 z = quad[corner].z - quad[0].z;
    return std::sqrt(x * x + y * y + z * z);
  };
  // A hard particle fades too, but over so short a way that it is cut off.
  const double depth = std::max(edge(1), edge(2)) * (soft ? 0.25 : 1e-6);
  const auto at = [&](std::size_t corner) { return (quad[corner].y - ground) / depth; };
  // A quad that lies on the ground is seen whole.
  if (at(0) == 0 && at(1) == 0 && at(2) == 0) return {1};
  return footprint.slopeOf(at(0), at(1), at(2));
}

std::vector<ScreenQuad> screenQuadsOf(std::span<const sim::Quad> quads, const Sampler& sampler,
                                      const Look& look, const Camera& camera, std::optional<float> ground) {
  std::vector<ScreenQuad> onScreen;
  onScreen.reserve(quads.size());
  for (const sim::Quad& quad : quads) {
    const std::optional<Footprint> footprint = Footprint::of(quad, camera);
    if (!footprint) continue;
    onScreen.push_back(
        {*footprint,
         footprint->slopeOf(sampler.column(quad[0].u), sampler.column(quad[1].u), sampler.column(quad[2].u)),
         footprint->slopeOf(sampler.row(quad[0].v), sampler.row(quad[1].v), sampler.row(quad[2].v)),
         ground ? clearanceOf(quad, *footprint, *ground, look.softParticle) : Slope{1},
         FloatColor::ofBytes(quad[0].rgba.data())});
  }
  return onScreen;
}

}  // namespace

struct Renderer::State {
  const Sampler& samplerOf(const EmitterMaterial& material) {
    // A texel takes 16 bytes here, so an effect with many large textures gets coarser ones.
    constexpr std::size_t kFineTexels = std::size_t{4} << 20;
    const Look& look = material.look;
    const auto [entry, isNew] = samplers.try_emplace(
        {material.texture, look.subTexture, material.premultipliesTexels(), material.colorSpace}, material,
        texels < kFineTexels ? 1024 : 256);
    if (isNew) texels += entry->second.texelCount();
    return entry->second;
  }

  std::map<SamplerKey, Sampler> samplers;
  std::size_t texels = 0;
  FrameBuffer buffer;
};

Renderer::Renderer() : state_(std::make_unique<State>()) {}

Renderer::~Renderer() = default;

void Renderer::draw(image::Image& picture, Frame frame, std::span<const EmitterMaterial> materials,
                    const Camera& camera, const DrawOptions& options) {
  const StandardFloatMode floatMode;
  FrameBuffer& buffer = state_->buffer;
  buffer.load(picture, options.samples);
  Camera fine = camera;
  fine.width *= options.samples;
  fine.height *= options.samples;
  fine.zoom *= static_cast<float>(options.samples);

  for (std::size_t view = 0; view < frame.size(); ++view) {
    if (frame[view].count == 0) continue;
    const EmitterMaterial& material = materialAt(materials, view);
    const FillSettings settings{state_->samplerOf(material), blendInForce(material.look.blend),
                                material.colorSpace};
    // A small view is not worth handing to threads.
    constexpr std::uint64_t kFillForThreads = 100'000;
    const unsigned jobs =
        fillOf(frame.subspan(view, 1), fine) < kFillForThreads ? 1 : std::min(options.threads.count, 16U);
    forEachQuadBatch(frame[view], material, fine, [&](std::span<const sim::Quad> quads) {
      const std::vector<ScreenQuad> onScreen =
          screenQuadsOf(quads, settings.sampler, material.look, fine, options.ground);
      const auto fillShare = [&](std::size_t share) {
        buffer.fill(onScreen, settings, {static_cast<int>(share), static_cast<int>(jobs)});
      };
      if (jobs == 1) return fillShare(0);
      options.threads.run(jobs, fillShare);
    });
  }
  buffer.store(picture);
}

std::uint64_t fillOf(Frame frame, const Camera& camera) {
  // What it costs to set up a quad, counted in pixels, so that many tiny ones are not free.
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

std::vector<std::uint32_t> quadsPerPixel(Frame frame, std::span<const EmitterMaterial> materials,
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

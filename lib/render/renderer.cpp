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
using SamplerKey =
    std::tuple<std::shared_ptr<const image::Image>, std::array<float, 4>, bool, ColorSpace, bool>;

/// The corners of a quad that make a triangle, as a GPU gets them.
using CornerIndices = std::array<std::size_t, 3>;
constexpr std::array<CornerIndices, 2> kHalves{{{0, 1, 2}, {2, 1, 3}}};

/// The part of a tint that a vertex's bytes cannot hold. It applies after the texture, as in a shader.
std::array<double, 4> gainOf(const Look& look) {
  const auto above = [&](std::size_t channel) { return std::max<double>(look.tint[channel], 1); };
  const double factor = look.premultipliesVertices() ? above(3) : 1;
  return {above(0) * factor, above(1) * factor, above(2) * factor, above(3)};
}

bool needsTriangles(const Look& look) {
  return look.facing == Facing::Trail || std::ranges::max(look.tint) > 1;
}

/// Hands `take` one view's quads, facing the camera, in batches and in the order in which they are drawn.
/// Their colours lack the `gainOf` the look.
void forEachQuadBatch(const ParticleView& particles, const EmitterMaterial& material, const Camera& camera,
                      const std::function<void(std::span<const sim::Quad>)>& take) {
  // Bounds the memory for quads, however many particles there are.
  constexpr std::size_t kBatch = 8192;
  std::vector<std::uint32_t> slots(particles.count);
  sim::listInDrawOrder(particles, material.look.drawOrder, slots);
  const sim::QuadOptions options{.aspect = drawnAspectOf(material), .right = camera.right, .up = camera.up};
  Look look = material.look;
  for (float& factor : look.tint) factor = std::min(factor, 1.0F);
  std::vector<sim::Quad> quads(std::min(kBatch, slots.size()));
  for (std::size_t done = 0; done < slots.size(); done += kBatch) {
    quads.resize(std::min(kBatch, slots.size() - done));
    sim::writeQuads(particles, std::span(slots).subspan(done, quads.size()), look, options, quads);
    take(quads);
  }
}

/// A value at each corner of a quad.
using CornerValues = std::array<double, 4>;

/// The share of a quad that shows above the ground: 0 at the ground, and 1 or more where nothing fades.
CornerValues clearancesOf(const sim::Quad& quad, std::optional<float> ground, const Look& look) {
  // A quad that lies on the ground is seen whole.
  if (!ground || std::ranges::all_of(quad, [&](const sim::Vertex& vertex) { return vertex.y == *ground; }))
    return {1, 1, 1, 1};
  const auto edge = [&](std::size_t from, std::size_t to) {
    const double x = quad[to].x - quad[from].x, y = quad[to].y - quad[from].y, z = quad[to].z - quad[from].z;
    return std::sqrt(x * x + y * y + z * z);
  };
  // A trail goes by its width, since the length of a piece is chance.
  const double size = std::max(look.facing == Facing::Trail ? edge(1, 3) : edge(0, 1), edge(0, 2));
  // A hard particle fades too, but over so short a way that it is cut off.
  const double depth = size * (look.softParticle ? 0.25 : 1e-6);
  const auto at = [&](std::size_t corner) { return (quad[corner].y - *ground) / depth; };
  return {at(0), at(1), at(2), at(3)};
}

/// What changes across a quad, but for its colour.
struct Interpolants {
  CornerValues columns;
  CornerValues rows;
  CornerValues clearances;
};

Interpolants interpolantsOf(const sim::Quad& quad, const Sampler& sampler, const Look& look,
                            std::optional<float> ground) {
  Interpolants values{.clearances = clearancesOf(quad, ground, look)};
  for (std::size_t corner = 0; corner < 4; ++corner) {
    values.columns[corner] = sampler.column(quad[corner].u);
    values.rows[corner] = sampler.row(quad[corner].v);
  }
  // In a thinned sheet the filter would reach far into the next tile, so a quad ends on its own last texels.
  for (std::size_t corner = 0; corner < 4 && sampler.isThinned() && look.tiles() > 1; ++corner) {
    double& column = values.columns[corner];
    double& row = values.rows[corner];
    if (look.facing != Facing::Trail) column = corner % 2 == 0 ? std::ceil(column) : std::floor(column);
    row = corner >= 2 ? std::ceil(row) : std::floor(row);
  }
  return values;
}

std::vector<ScreenQuad> screenQuadsOf(std::span<const sim::Quad> quads, const Sampler& sampler,
                                      const Look& look, const Camera& camera, std::optional<float> ground) {
  std::vector<ScreenQuad> onScreen;
  onScreen.reserve(quads.size());
  for (const sim::Quad& quad : quads) {
    const std::optional<Footprint> footprint = Footprint::of(quad, camera);
    if (!footprint) continue;
    const auto slope = [&](const CornerValues& at) { return footprint->slopeOf(at[0], at[1], at[2]); };
    const Interpolants values = interpolantsOf(quad, sampler, look, ground);
    onScreen.push_back({*footprint, slope(values.columns), slope(values.rows),
                        ground ? slope(values.clearances) : Slope{1},
                        FloatColor::ofBytes(quad[0].rgba.data())});
  }
  return onScreen;
}

std::optional<TriangleFootprint> footprintOfHalf(const sim::Quad& quad, const CornerIndices& half,
                                                 const Camera& camera) {
  const auto corner = [&](std::size_t i) {
    const sim::Vertex& vertex = quad[half[i]];
    return camera.project({vertex.x, vertex.y, vertex.z});
  };
  return TriangleFootprint::of({corner(0), corner(1), corner(2)}, camera);
}

std::vector<ScreenTriangle> screenTrianglesOf(std::span<const sim::Quad> quads, const Sampler& sampler,
                                              const Look& look, const Camera& camera,
                                              std::optional<float> ground) {
  const std::array<double, 4> gain = gainOf(look);
  std::vector<ScreenTriangle> onScreen;
  onScreen.reserve(2 * quads.size());
  for (const sim::Quad& quad : quads) {
    for (const CornerIndices& half : kHalves) {
      const std::optional<TriangleFootprint> footprint = footprintOfHalf(quad, half, camera);
      if (!footprint) continue;
      const auto slope = [&](const CornerValues& at) {
        return footprint->slopeOf(at[half[0]], at[half[1]], at[half[2]]);
      };
      const auto channel = [&](std::size_t c) {
        const auto at = [&](std::size_t corner) { return quad[corner].rgba[c] * gain[c] / 255; };
        return slope({at(0), at(1), at(2), at(3)});
      };
      const Interpolants values = interpolantsOf(quad, sampler, look, ground);
      onScreen.push_back({*footprint,
                          slope(values.columns),
                          slope(values.rows),
                          slope(values.clearances),
                          {channel(0), channel(1), channel(2), channel(3)}});
    }
  }
  return onScreen;
}

}  // namespace

struct Renderer::State {
  const Sampler& samplerOf(const EmitterMaterial& material) {
    // A texel takes 16 bytes here, so an effect with many large textures gets coarser ones.
    constexpr std::size_t kFineTexels = std::size_t{4} << 20;
    const Look& look = material.look;
    // Only a small part of a sheet shows at a time.
    const bool isSheet = look.tiles() > 1;
    const auto [entry, isNew] = samplers.try_emplace(
        {material.texture, look.subTexture, material.premultipliesTexels(), material.colorSpace, isSheet},
        material, (texels < kFineTexels ? 1024 : 256) * (isSheet ? 2 : 1));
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
    const unsigned jobs = fillOf(frame.subspan(view, 1), {&material, 1}, fine) < kFillForThreads
                              ? 1
                              : std::min(options.threads.count, 16U);
    const auto fill = [&](const auto& onScreen) {
      const auto fillShare = [&](std::size_t share) {
        buffer.fill(onScreen, settings, {static_cast<int>(share), static_cast<int>(jobs)});
      };
      if (jobs == 1) return fillShare(0);
      options.threads.run(jobs, fillShare);
    };
    forEachQuadBatch(frame[view], material, fine, [&](std::span<const sim::Quad> quads) {
      if (needsTriangles(material.look))
        return fill(screenTrianglesOf(quads, settings.sampler, material.look, fine, options.ground));
      fill(screenQuadsOf(quads, settings.sampler, material.look, fine, options.ground));
    });
  }
  buffer.store(picture);
}

std::uint64_t fillOf(Frame frame, std::span<const EmitterMaterial> materials, const Camera& camera) {
  // What it costs to set up a quad, counted in pixels, so that many tiny ones are not free.
  constexpr double kPerQuad = 32;
  const double whole = 1.0 * camera.width * camera.height;
  double fill = 0;
  for (std::size_t view = 0; view < frame.size(); ++view) {
    const ParticleView& particles = frame[view];
    if (const sim::QuadShape shape = shapeOf(materialAt(materials, view)); !shape.isPlain(particles)) {
      fill += kPerQuad * particles.count;
      sim::forEachExtent(particles, shape, [&](const sim::Quad& /*quad*/, const sim::Extent& extent) {
        // Each row of a thin streak takes some work too.
        const double rows = std::min<double>(2.0 * extent.reachAlong(camera.up) * camera.zoom, camera.height);
        fill += rows + std::min(extent.area * camera.zoom * camera.zoom, whole);
      });
      continue;
    }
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
  const auto count = [&](const auto& footprint) {
    if (!footprint) return;
    for (int row = footprint->rows().first; row < footprint->rows().end; ++row) {
      const PixelRun run = footprint->columnsOf(row);
      ++counts[row * camera.width + run.first];
      --counts[row * camera.width + run.end];
    }
  };
  for (std::size_t view = 0; view < frame.size(); ++view) {
    const EmitterMaterial& material = materialAt(materials, view);
    forEachQuadBatch(frame[view], material, camera, [&](std::span<const sim::Quad> quads) {
      for (const sim::Quad& quad : quads) {
        if (material.look.facing == Facing::Trail) {
          for (const CornerIndices& half : kHalves) count(footprintOfHalf(quad, half, camera));
        } else {
          count(Footprint::of(quad, camera));
        }
      }
    });
  }
  counts.pop_back();
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

}  // namespace fx::render

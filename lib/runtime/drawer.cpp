#include "runtime/drawer.h"

#include <algorithm>
#include <cstring>

#include "base/bit_cast.h"

namespace fx::runtime {
namespace {

static_assert(sizeof(sim::Quad) == 4 * sizeof(fxgate::Vertex));
static_assert(offsetof(sim::Vertex, rgba) == offsetof(fxgate::Vertex, r));

constexpr std::size_t kQuadsAtOnce = 64;

/// Sums and products come out the same in any order.
bool sortsByDepth(const Look& look) {
  const auto [source, destination] = look.blend;
  const bool sums = destination == gl::kOne && source <= gl::kOneMinusSrcAlpha;
  const bool multiplies =
      source == gl::kZero || (source == gl::kDstColor && destination <= gl::kOneMinusSrcAlpha);
  return look.drawOrder == DrawOrder::Pool && !sums && !multiplies;
}

Vec3 axisOr(const float* given, const Vec3& byDefault) {
  const Vec3 axis{given[0], given[1], given[2]};
  return axis == Vec3{} ? byDefault : axis;
}

fxgate::Batch batchFor(const sim::PlayingEmitter& playing, const fxgate::View& view) {
  const Look& look = playing.emitter().look;
  fxgate::Batch batch{.texture = {.name = look.texture.name.c_str(),
                                  .is_file = look.texture.kind == TextureName::Kind::File,
                                  .premultiply = look.premultiplyTexture,
                                  .region = {0, 0, 1, 1},
                                  .aspect = 1},
                      .blend_source = look.blend.source,
                      .blend_destination = look.blend.destination,
                      .soft_particle = look.softParticle,
                      .linear_color = playing.definition->colorSpace == ColorSpace::Linear};
  if (view.find_texture != nullptr) view.find_texture(view.user, &batch.texture);
  return batch;
}

/// Textures that the host has resolved are compared by handle, so parts of one atlas share a batch.
bool canShare(const fxgate::Batch& a, const fxgate::Batch& b) {
  const fxgate_texture& x = a.texture;
  const fxgate_texture& y = b.texture;
  const bool sameTexture =
      x.handle == y.handle && (x.handle != 0 || (x.is_file == y.is_file && std::strcmp(x.name, y.name) == 0));
  return sameTexture && x.premultiply == y.premultiply && a.blend_source == b.blend_source &&
         a.blend_destination == b.blend_destination && a.soft_particle == b.soft_particle &&
         a.linear_color == b.linear_color;
}

/// Leaves out the texture's name, whose copy could allocate.
Look lookWithin(const Look& look, const fxgate_texture& texture) {
  const auto [u, v, width, height] = look.subTexture;
  const auto [left, top, across, down] = texture.region;
  return {.blend = look.blend,
          .premultiplyTexture = look.premultiplyTexture,
          .subTexture = {left + u * across, top + v * down, width * across, height * down},
          .keepAspect = look.keepAspect,
          .tileColumns = look.tileColumns,
          .tileRows = look.tileRows,
          .facing = look.facing,
          .stretch = look.stretch,
          .lengthScale = look.lengthScale,
          .tint = look.tint};
}

/// Rises as the depth falls. As integers, even NaNs have an order.
std::uint32_t nearness(float depth) {
  const auto bits = bitCast<std::uint32_t>(depth == 0 ? 0.0F : depth);
  return bits >> 31 != 0 ? bits : ~bits & 0x7FFFFFFFU;
}

}  // namespace

void Drawer::reserve(std::span<const sim::PlayingEmitter> emitters, const Effect& next) {
  // Room for both at once, since any emitter may drain while those of `next` play.
  auto all = static_cast<std::size_t>(capacityOf(next));
  std::size_t sorted = 0;
  for (const Emitter& emitter : next.emitters)
    sorted += sortsByDepth(emitter.look) ? emitter.maxParticles : 0;
  for (const sim::PlayingEmitter& playing : emitters) {
    all += playing.emitter().maxParticles;
    sorted += sortsByDepth(playing.emitter().look) ? playing.emitter().maxParticles : 0;
  }
  batches_.reserve(emitters.size() + next.emitters.size());
  parts_.reserve(emitters.size() + next.emitters.size());
  slots_.reserve(all);
  order_.reserve(sorted);
}

const std::vector<fxgate::Batch>& Drawer::draw(const sim::Player& player, const fxgate::View& view,
                                               std::span<fxgate::Vertex> vertices) {
  const Vec3 forward = axisOr(view.forward, {0, 0, -1});
  batches_.clear();
  parts_.clear();
  slots_.clear();
  std::uint32_t written = 0;
  bool sorted = false;
  const auto finishBatch = [&] {
    fxgate::Batch& batch = batches_.back();
    batch.first_quad = written;
    batch.quads = static_cast<std::uint32_t>(std::min(slots_.size(), vertices.size() / 4 - written));
    writeBatch(sorted, forward, vertices.subspan(4 * std::size_t{written}, 4 * std::size_t{batch.quads}));
    written += batch.quads;
    if (batch.quads == 0) batches_.pop_back();
    parts_.clear();
    slots_.clear();
  };
  for (std::size_t i = 0; i < player.frame().size(); ++i) {
    const ParticleView& particles = player.frame()[i];
    if (particles.count == 0) continue;
    const sim::PlayingEmitter& playing = player.emitters()[i];
    const Look& look = playing.emitter().look;
    const fxgate::Batch batch = batchFor(playing, view);
    if (!parts_.empty() && (!canShare(batches_.back(), batch) || sorted != sortsByDepth(look))) finishBatch();
    if (parts_.empty()) batches_.push_back(batch);
    sorted = sortsByDepth(look);
    const sim::QuadOptions options{batch.texture.aspect * look.subTexture[2] / look.subTexture[3],
                                   player.offsetOf(playing), axisOr(view.right, {1, 0, 0}),
                                   axisOr(view.up, {0, 1, 0})};
    parts_.push_back(
        {&particles, lookWithin(look, batch.texture), options, static_cast<std::uint32_t>(slots_.size())});
    slots_.resize(slots_.size() + particles.count);
    sim::listInDrawOrder(particles, look.drawOrder, slotsOf(parts_.back()));
  }
  if (!parts_.empty()) finishBatch();
  return batches_;
}

std::span<std::uint32_t> Drawer::slotsOf(const Part& part) {
  return std::span(slots_).subspan(part.first, part.particles->count);
}

/// Returns false if the batch is in order already, as a flat one is.
bool Drawer::sortByDepth(const Vec3& forward) {
  order_.clear();
  for (const Part& part : parts_) {
    const ParticleView& particles = *part.particles;
    for (const std::uint32_t slot : slotsOf(part)) {
      const auto depthOf = [&](std::uint32_t point) {
        float depth = 0;
        for (std::size_t axis = 0; axis < 3; ++axis)
          depth += (particles.columns[axis][point] + part.options.offset[axis]) * forward[axis];
        return depth;
      };
      // A piece of a trail lies between two points.
      const float depth = particles.links
                              ? (depthOf(slot) + depthOf(particles.linked(particles.links->older, slot))) / 2
                              : depthOf(slot);
      order_.push_back(std::uint64_t{nearness(depth)} << 32 | order_.size());
    }
  }
  if (std::is_sorted(order_.begin(), order_.end())) return false;
  std::sort(order_.begin(), order_.end());
  return true;
}

/// The quads go through a small buffer, so the host's is written once and in order: it may be GPU memory.
void Drawer::writeBatch(bool sorted, const Vec3& forward, std::span<fxgate::Vertex> vertices) {
  const bool reordered = sorted && sortByDepth(forward);
  const auto indexAt = [&](std::size_t quad) {
    return static_cast<std::uint32_t>(reordered ? order_[quad] : quad);
  };
  std::array<std::uint32_t, kQuadsAtOnce> slots;
  std::array<sim::Quad, kQuadsAtOnce> quads;
  for (std::size_t quad = 0; quad < vertices.size() / 4;) {
    const Part& part =
        *(std::upper_bound(parts_.begin(), parts_.end(), indexAt(quad),
                           [](std::uint32_t index, const Part& p) { return index < p.first; }) -
          1);
    const std::size_t most = std::min(kQuadsAtOnce, vertices.size() / 4 - quad);
    std::size_t run = 0;
    for (; run < most && indexAt(quad + run) - part.first < part.particles->count; ++run) {
      slots[run] = slots_[indexAt(quad + run)];
    }
    sim::writeQuads(*part.particles, std::span(slots).first(run), part.look, part.options, quads);
    std::memcpy(&vertices[4 * quad], quads.data(), run * sizeof(sim::Quad));
    quad += run;
  }
}

}  // namespace fx::runtime

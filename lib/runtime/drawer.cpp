#include "runtime/drawer.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "base/bit_cast.h"
#include "runtime/call_result.h"
#include "runtime/definition.h"

namespace fx::runtime {
namespace {

static_assert(sizeof(sim::Quad) == 4 * sizeof(fxgate::Vertex));
static_assert(offsetof(sim::Vertex, rgba) == offsetof(fxgate::Vertex, r));

constexpr std::size_t kQuadsAtOnce = 64;
constexpr Vec3 kRight{1, 0, 0};
constexpr Vec3 kUp{0, 1, 0};
constexpr Vec3 kForward{0, 0, -1};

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

fxgate::Batch batchFor(const Drawable& drawable, const fxgate::View& view) {
  const Look& look = drawable.emitter->look;
  fxgate::Batch batch{.texture = textureOf(look, drawable.effect),
                      .blend_source = look.blend.source,
                      .blend_destination = look.blend.destination,
                      .soft_particle = look.softParticle,
                      .linear_color = drawable.colorSpace == ColorSpace::Linear};
  if (view.find_texture != nullptr) view.find_texture(view.user, &batch.texture);
  return batch;
}

bool canShare(const fxgate::Batch& a, const fxgate::Batch& b) {
  return a.blend_source == b.blend_source && a.blend_destination == b.blend_destination &&
         a.soft_particle == b.soft_particle && a.linear_color == b.linear_color &&
         isSameTexture(a.texture, b.texture);
}

/// Leaves out the texture's name, whose copy could allocate.
Look lookWithin(const Drawable& drawable, const fxgate_texture& texture) {
  const Look& look = drawable.emitter->look;
  const auto [u, v, width, height] = look.subTexture;
  const auto [left, top, across, down] = texture.region;
  const auto [r, g, b, a] = look.factorsFor(drawable.tint);
  return {.blend = look.blend,
          .premultiplyTexture = look.premultiplyTexture,
          .subTexture = {left + u * across, top + v * down, width * across, height * down},
          .keepAspect = look.keepAspect,
          .tileColumns = look.tileColumns,
          .tileRows = look.tileRows,
          .facing = look.facing,
          .stretch = look.stretch,
          .lengthScale = look.lengthScale,
          .tint = {look.tint[0] * r, look.tint[1] * g, look.tint[2] * b, look.tint[3] * a}};
}

sim::QuadOptions quadOptionsOf(const Drawable& drawable, const fxgate::View& view, float aspect) {
  sim::QuadOptions options{aspect, drawable.offset, axisOr(view.right, kRight), axisOr(view.up, kUp)};
  if (drawable.placement == nullptr) return options;
  for (Vec3* axis : {&options.right, &options.up})
    *axis = drawable.placement->facing(*axis, axisOr(view.forward, kForward));
  return options;
}

void writeInWorld(const Drawable& drawable, std::span<const std::uint32_t> slots, const Look& look,
                  const sim::QuadOptions& options, std::span<sim::Quad> quads) {
  sim::writeQuads(drawable.particles, slots, look, options, quads);
  if (drawable.placement == nullptr) return;
  for (std::size_t q = 0; q < slots.size(); ++q) {
    for (sim::Vertex& vertex : quads[q]) {
      const Vec3 point = drawable.inWorld({vertex.x, vertex.y, vertex.z}, slots[q]);
      vertex.x = point[0];
      vertex.y = point[1];
      vertex.z = point[2];
    }
  }
}

std::size_t colorBytesOf(const fxgate_layout& layout) {
  return layout.color_format == FXGATE_RGBA_FLOAT ? 4 * sizeof(float) : 4;
}

void putVertex(const sim::Vertex& vertex, const fxgate_layout& layout, char* target) {
  const Vec3 position{vertex.x, vertex.y, vertex.z};
  std::memcpy(target + layout.position, position.data(), 2 * sizeof(float));
  if (!layout.flat) std::memcpy(target + layout.position + 2 * sizeof(float), &position[2], sizeof(float));
  const std::array<float, 2> uv{vertex.u, layout.flip_v ? 1 - vertex.v : vertex.v};
  std::memcpy(target + layout.uv, uv.data(), sizeof uv);
  std::array<std::uint8_t, 4> bytes = vertex.rgba;
  if (layout.color_format == FXGATE_RGBA_FLOAT) {
    std::array<float, 4> color{};
    for (std::size_t c = 0; c < color.size(); ++c) color[c] = static_cast<float>(bytes[c]) / 255;
    std::memcpy(target + layout.color, color.data(), sizeof color);
    return;
  }
  if (layout.color_format == FXGATE_BGRA8) std::swap(bytes[0], bytes[2]);
  std::memcpy(target + layout.color, bytes.data(), sizeof bytes);
}

void append(std::span<const sim::Quad> quads, fxgate::Mesh& mesh) {
  const std::size_t stride = mesh.layout != nullptr ? mesh.layout->stride : sizeof(sim::Vertex);
  char* target = static_cast<char*>(mesh.vertices) + 4 * mesh.quads * stride;
  mesh.quads += quads.size();
  if (mesh.layout == nullptr) {
    std::memcpy(target, quads.data(), quads.size_bytes());
    return;
  }
  const fxgate_layout layout = *mesh.layout;
  for (const sim::Quad& quad : quads) {
    for (const sim::Vertex& vertex : quad) {
      putVertex(vertex, layout, target);
      target += stride;
    }
  }
}

/// Rises as the depth falls. As integers, even NaNs have an order.
std::uint32_t nearness(float depth) {
  const auto bits = bitCast<std::uint32_t>(depth == 0 ? 0.0F : depth);
  return bits >> 31 != 0 ? bits : ~bits & 0x7FFFFFFFU;
}

}  // namespace

Vec3 Drawable::inWorld(const Vec3& point, std::uint32_t slot) const {
  if (placement == nullptr) return point;
  if (!centers) return placement->carried(point, placement->place);
  Vec3 birthplace{};
  Vec3 way{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    birthplace[axis] = (*centers)[axis][slot] - emitter->center()[axis];
    way[axis] = point[axis] - birthplace[axis];
  }
  return placement->carried(way, birthplace);
}

void Drawable::widen(fxgate_box& box) const {
  Look look = lookWithin(*this, {});
  // The square holds the quad, whatever the proportions of the host's texture.
  look.keepAspect = false;
  const sim::QuadOptions options = quadOptionsOf(*this, {}, 1);
  std::array<std::uint32_t, kQuadsAtOnce> slots;
  std::array<sim::Quad, kQuadsAtOnce> quads;
  for (std::uint32_t done = 0; done < particles.count; done += kQuadsAtOnce) {
    const auto run = std::span(slots).first(std::min<std::size_t>(kQuadsAtOnce, particles.count - done));
    std::iota(run.begin(), run.end(), done);
    writeInWorld(*this, run, look, options, quads);
    for (const sim::Quad& quad : std::span(quads).first(run.size())) {
      for (const sim::Vertex& vertex : quad) {
        const Vec3 point{vertex.x, vertex.y, vertex.z};
        for (std::size_t axis = 0; axis < 3; ++axis) {
          box.min[axis] = std::min(box.min[axis], point[axis]);
          box.max[axis] = std::max(box.max[axis], point[axis]);
        }
      }
    }
  }
}

bool isFinite(const fxgate::View& view) {
  return allFinite(view.right) && allFinite(view.up) && allFinite(view.forward);
}

CallStatus checkDrawing(const fxgate::View& view, const fxgate::Mesh& mesh) {
  if (!isFinite(view)) return notFinite("the view");
  if (mesh.layout == nullptr) return {};
  const fxgate_layout& layout = *mesh.layout;
  const auto fits = [&](std::uint64_t offset, std::size_t bytes) { return offset + bytes <= layout.stride; };
  if (fits(layout.position, (layout.flat ? 2 : 3) * sizeof(float)) && fits(layout.uv, 2 * sizeof(float)) &&
      fits(layout.color, colorBytesOf(layout)))
    return {};
  return {FXGATE_BAD_ARGUMENT, "the layout's position, uv and color must each lie within its stride"};
}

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
  const std::size_t parts = emitters.size() + next.emitters.size();
  sorts_.reserve(parts);
  parts_.reserve(parts);
  members_.reserve(parts);
  slots_.reserve(all);
  order_.reserve(sorted);
}

void Drawer::begin(const fxgate::View& view, std::vector<fxgate::Batch>& batches) {
  view_ = &view;
  batches_ = &batches;
  batches.clear();
  sorts_.clear();
  parts_.clear();
  members_.clear();
  nextEffect();
}

void Drawer::add(const Drawable& drawable) {
  const Look& look = drawable.emitter->look;
  const fxgate::Batch batch = batchFor(drawable, *view_);
  const bool sorts = sortsByDepth(look);
  std::vector<fxgate::Batch>& batches = *batches_;
  std::size_t& index = earliestBatch_;
  while (index < batches.size() && (sorts_[index] != sorts || !canShare(batches[index], batch))) ++index;
  if (index == batches.size()) {
    batches.push_back(batch);
    sorts_.push_back(sorts);
  }
  members_.push_back(std::uint64_t{index} << 32 | parts_.size());
  const float aspect = batch.texture.aspect * look.subTexture[2] / look.subTexture[3];
  parts_.push_back({drawable, lookWithin(drawable, batch.texture), quadOptionsOf(drawable, *view_, aspect)});
}

void Drawer::finish(fxgate::Mesh& mesh) {
  std::vector<fxgate::Batch>& batches = *batches_;
  std::sort(members_.begin(), members_.end());
  mesh.quads = 0;
  std::size_t index = 0;
  for (std::size_t first = 0, end = 0; index < batches.size() && mesh.quads < mesh.most_quads; ++index) {
    slots_.clear();
    for (first = end; end < members_.size() && members_[end] >> 32 == index; ++end) {
      Part& part = partOf(members_[end]);
      part.first = static_cast<std::uint32_t>(slots_.size());
      slots_.resize(slots_.size() + part.source.particles.count);
      sim::listInDrawOrder(part.source.particles, part.source.emitter->look.drawOrder, slotsOf(part));
    }
    fxgate::Batch& batch = batches[index];
    batch.first_quad = static_cast<std::uint32_t>(mesh.quads);
    batch.quads = static_cast<std::uint32_t>(std::min(slots_.size(), mesh.most_quads - mesh.quads));
    writeBatch(Members(members_).subspan(first, end - first), sorts_[index], batch.quads, mesh);
  }
  batches.resize(index);
  mesh.batches = batches.data();
  mesh.batch_count = batches.size();
}

std::span<std::uint32_t> Drawer::slotsOf(const Part& part) {
  return std::span(slots_).subspan(part.first, part.source.particles.count);
}

/// Returns false if the batch is in order already, as a flat one is.
bool Drawer::sortByDepth(Members members) {
  const Vec3 forward = axisOr(view_->forward, kForward);
  order_.clear();
  for (const std::uint64_t member : members) {
    const Drawable& source = partOf(member).source;
    const ParticleView& particles = source.particles;
    const auto depthOf = [&](std::uint32_t slot) {
      const Vec3 point = source.placeOf(slot);
      return point[0] * forward[0] + point[1] * forward[1] + point[2] * forward[2];
    };
    for (const std::uint32_t slot : slotsOf(partOf(member))) {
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
void Drawer::writeBatch(Members members, bool sorted, std::size_t quads, fxgate::Mesh& mesh) {
  const bool reordered = sorted && sortByDepth(members);
  const auto indexAt = [&](std::size_t quad) {
    return static_cast<std::uint32_t>(reordered ? order_[quad] : quad);
  };
  std::array<std::uint32_t, kQuadsAtOnce> slots;
  std::array<sim::Quad, kQuadsAtOnce> buffer;
  for (std::size_t quad = 0; quad < quads;) {
    const auto startsAfter = [&](std::uint32_t index, std::uint64_t member) {
      return index < partOf(member).first;
    };
    const Part& part =
        partOf(*(std::upper_bound(members.begin(), members.end(), indexAt(quad), startsAfter) - 1));
    const std::size_t most = std::min(kQuadsAtOnce, quads - quad);
    std::size_t run = 0;
    for (; run < most && indexAt(quad + run) - part.first < part.source.particles.count; ++run) {
      slots[run] = slots_[indexAt(quad + run)];
    }
    writeInWorld(part.source, std::span(slots).first(run), part.look, part.options, buffer);
    append(std::span(buffer).first(run), mesh);
    quad += run;
  }
}

}  // namespace fx::runtime

#include "runtime/drawer.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/bit_cast.h"
#include "runtime/call_result.h"
#include "runtime/definition.h"
#include "runtime/key_sort.h"
#include "runtime/vertex_layout.h"

namespace fx::runtime {
namespace {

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

sim::QuadOptions quadOptionsOf(const Drawable& drawable, const fxgate::View& view,
                               const fxgate_texture& texture) {
  const std::array<float, 4>& part = drawable.emitter->look.subTexture;
  sim::QuadOptions options{texture.aspect * part[2] / part[3], drawable.offset, axisOr(view.right, kRight),
                           axisOr(view.up, kUp)};
  if (!drawable.carrying) return options;
  options.carrying = &*drawable.carrying;
  for (Vec3* axis : {&options.right, &options.up})
    *axis = facingAxis(drawable.carrying->axes, *axis, axisOr(view.forward, kForward));
  return options;
}

/// Rises as the depth falls. As integers, even NaNs have an order.
std::uint32_t nearness(float depth) {
  const auto bits = bitCast<std::uint32_t>(depth + 0.0F);
  // Without a branch, which half of a cloud would take.
  return bits ^ ((bits >> 31) - 1) >> 1;
}

/// The first `count`, through a buffer that stays in the cache.
template <typename Take>
void forEachQuad(const ParticleView& particles, std::size_t count, const Look& look,
                 const sim::QuadOptions& options, const Take& take) {
  std::array<sim::Quad, kQuadsAtOnce> quads;
  for (std::size_t done = 0; done < count; done += kQuadsAtOnce) {
    const std::size_t run = std::min(kQuadsAtOnce, count - done);
    sim::writeQuadRun(particles, done, run, look, options, quads.data());
    std::for_each_n(quads.begin(), run, take);
  }
}

bool isLevel(const Column& column, std::uint32_t count) {
  return !column.varies() || std::memcmp(column.from(0), column.from(1), (count - 1) * sizeof(float)) == 0;
}

/// Whether all its particles are sure to be equally deep, as in a 2D game.
bool isLevel(const Drawable& drawable, const Vec3& forward) {
  const std::uint32_t count = drawable.particles.count;
  if (forward[0] != 0 || forward[1] != 0 || !isLevel(drawable.particles[Attribute::Z], count)) return false;
  const auto& carrying = drawable.carrying;
  return !carrying || (carrying->axes[0][2] == 0 && carrying->axes[1][2] == 0 &&
                       (!carrying->centers || isLevel((*carrying->centers)[2], count)));
}

/// How far along the line of sight an emitter's particles lie.
class Depths {
 public:
  Depths(const Drawable& drawable, const Vec3& forward) : drawable_(drawable), forward_(forward) {}

  float operator()(std::uint32_t slot) const {
    if (drawable_.carrying) {
      const Vec3 point = drawable_.placeOf(slot);
      return along(point[0], point[1], point[2]);
    }
    const auto axis = [&](std::size_t i) {
      return drawable_.particles.columns[i][slot] + drawable_.offset[i];
    };
    return along(axis(0), axis(1), axis(2));
  }

 private:
  float along(float x, float y, float z) const { return x * forward_[0] + y * forward_[1] + z * forward_[2]; }

  const Drawable& drawable_;
  Vec3 forward_;
};

}  // namespace

Vec3 Drawable::carried(const Vec3& point, std::uint32_t slot) const {
  Vec3 start = carrying->place;
  Vec3 way = point;
  for (std::size_t axis = 0; axis < 3 && carrying->centers; ++axis) {
    start[axis] = (*carrying->centers)[axis][slot] - start[axis];
    way[axis] -= start[axis];
  }
  const auto& [x, y, z] = carrying->axes;
  for (std::size_t axis = 0; axis < 3; ++axis)
    start[axis] += x[axis] * way[0] + y[axis] * way[1] + z[axis] * way[2];
  return start;
}

void Drawable::widen(fxgate_box& box) const {
  Look look = lookWithin(*this, {});
  // The square holds the quad, whatever the proportions of the host's texture.
  look.keepAspect = false;
  const sim::QuadOptions options = quadOptionsOf(*this, {}, {});
  forEachQuad(particles, particles.count, look, options, [&](const sim::Quad& quad) {
    for (const sim::Vertex& vertex : quad) {
      const Vec3 point{vertex.x, vertex.y, vertex.z};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        box.min[axis] = std::min(box.min[axis], point[axis]);
        box.max[axis] = std::max(box.max[axis], point[axis]);
      }
    }
  });
}

bool isFinite(const fxgate::View& view) {
  return allFinite(view.right) && allFinite(view.up) && allFinite(view.forward);
}

CallStatus checkDrawing(const fxgate::View& view, const fxgate::Mesh& mesh) {
  if (!isFinite(view)) return notFinite("the view");
  if (fitsItsStride(mesh.layout)) return {};
  return {FXGATE_BAD_ARGUMENT, "the layout's position, uv and color must each lie within its stride"};
}

void Drawer::reserve(std::span<const sim::PlayingEmitter> emitters, const Effect& next) {
  // Room for both at once, since any emitter may drain while those of `next` play.
  std::size_t ordered = 0;
  const auto count = [&](const Emitter& emitter) {
    ordered +=
        sortsByDepth(emitter.look) || emitter.look.drawOrder != DrawOrder::Pool ? emitter.maxParticles : 0;
  };
  std::for_each(next.emitters.begin(), next.emitters.end(), count);
  for (const sim::PlayingEmitter& playing : emitters) {
    if (playing.definition.get() != &next) count(playing.emitter());
  }
  const std::size_t parts = emitters.size() + next.emitters.size();
  sorts_.reserve(parts);
  parts_.reserve(parts);
  members_.reserve(parts);
  reserveOrdering(ordered);
}

void Drawer::reserveOrdering(std::size_t quads) {
  if (quads <= mostOrdered_) return;
  order_.reserve(quads);
  spareOrder_.reserve(quads);
  // Not cleared, so that a system which hands out memory as it is used gives none to a game that never sorts.
  unordered_.reset(new sim::Quad[quads]);  // NOLINT(modernize-make-unique)
  mostOrdered_ = quads;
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
  parts_.push_back({drawable, batch.texture});
}

void Drawer::finish(fxgate::Mesh& mesh) {
  std::vector<fxgate::Batch>& batches = *batches_;
  if (batches.size() > 1) std::sort(members_.begin(), members_.end());
  mesh.quads = 0;
  std::size_t index = 0;
  for (std::size_t end = 0; index < batches.size() && mesh.quads < mesh.most_quads; ++index) {
    const std::size_t first = end;
    while (end < members_.size() && members_[end] >> 32 == index) ++end;
    const Members members = Members(members_).subspan(first, end - first);
    fxgate::Batch& batch = batches[index];
    batch.first_quad = static_cast<std::uint32_t>(mesh.quads);
    if (sorts_[index] && orderByDepth(members)) {
      writeInOrder(members, mesh);
    } else {
      for (std::size_t i = 0; i < members.size(); ++i) writePart(members.subspan(i, 1), mesh);
    }
    batch.quads = static_cast<std::uint32_t>(mesh.quads - batch.first_quad);
  }
  batches.resize(index);
  mesh.batches = batches.data();
  mesh.batch_count = batches.size();
}

/// Returns false if the batch is in order already, as a flat one is.
bool Drawer::orderByDepth(Members members) {
  const Vec3 forward = axisOr(view_->forward, kForward);
  std::size_t quads = 0;
  std::uint32_t nearest = 0;
  bool isInOrder = true;
  for (const std::uint64_t member : members) {
    const Drawable& source = partOf(member).source;
    quads += source.particles.count;
    const std::uint32_t own = nearness(Depths(source, forward)(0));
    isInOrder = isInOrder && std::exchange(nearest, own) <= own && isLevel(source, forward);
  }
  // Even if it is not needed now, since as many quads must not allocate later.
  if (quads > mostOrdered_) reserveOrdering(2 * quads);
  if (isInOrder) return false;
  order_.resize(quads);
  std::size_t index = 0;
  for (const std::uint64_t member : members) {
    const Drawable& source = partOf(member).source;
    const ParticleView& particles = source.particles;
    const Depths depthOf(source, forward);
    for (std::uint32_t slot = 0; slot < particles.count; ++slot, ++index) {
      float depth = depthOf(slot);
      // A piece of a trail lies between two points.
      if (particles.links) depth = (depth + depthOf(particles.linked(particles.links->older, slot))) / 2;
      order_[index] = std::uint64_t{nearness(depth)} << 32 | index;
    }
  }
  return true;
}

/// As `sim::listInDrawOrder`.
void Drawer::orderByBirth(const ParticleView& particles) {
  if (particles.count > mostOrdered_) reserveOrdering(2 * std::size_t{particles.count});
  order_.resize(particles.count);
  // Ids wrap after 2^32 births. From the oldest on they have few digits.
  const std::uint32_t origin = particles.ids[0] - 0x80000000U;
  std::uint32_t oldest = UINT32_MAX;
  for (std::uint32_t slot = 0; slot < particles.count; ++slot)
    oldest = std::min(oldest, particles.ids[slot] - origin);
  for (std::uint32_t slot = 0; slot < particles.count; ++slot)
    order_[slot] = std::uint64_t{particles.ids[slot] - origin - oldest} << 32 | slot;
}

void Drawer::writeQuads(const Part& part, std::size_t count, sim::VertexOrder order, void* target) const {
  sim::QuadOptions options = quadOptionsOf(part.source, *view_, part.texture);
  options.order = order;
  sim::writeQuadRun(part.source.particles, 0, count, lookWithin(part.source, part.texture), options, target);
}

void Drawer::writePart(Members member, fxgate::Mesh& mesh) {
  const Part& part = partOf(member[0]);
  const Drawable& source = part.source;
  if (source.emitter->look.drawOrder == DrawOrder::Birth) {
    orderByBirth(source.particles);
    return writeInOrder(member, mesh);
  }
  const std::size_t count = std::min<std::size_t>(source.particles.count, mesh.most_quads - mesh.quads);
  if (const std::optional<sim::VertexOrder> order = directOrderOf(mesh.layout)) {
    writeQuads(part, count, *order, endOf(mesh));
    mesh.quads += count;
    return;
  }
  forEachQuad(source.particles, count, lookWithin(source, part.texture),
              quadOptionsOf(source, *view_, part.texture),
              [&](const sim::Quad& quad) { appendConverted(quad, mesh); });
}

/// Vectors are fast only on particles that lie side by side, so it is the finished quads that are put in
/// order.
void Drawer::writeInOrder(Members members, fxgate::Mesh& mesh) {
  sortByUpperHalf(order_, spareOrder_);
  const std::optional<sim::VertexOrder> direct = directOrderOf(mesh.layout);
  sim::Quad* quads = unordered_.get();
  for (const std::uint64_t member : members) {
    const Part& part = partOf(member);
    writeQuads(part, part.source.particles.count, direct.value_or(sim::VertexOrder::ColorLast), quads);
    quads += part.source.particles.count;
  }
  quads = unordered_.get();
  const auto entries = std::span(order_).first(std::min(order_.size(), mesh.most_quads - mesh.quads));
  if (!direct) {
    for (const std::uint64_t entry : entries) appendConverted(quads[static_cast<std::uint32_t>(entry)], mesh);
    return;
  }
  char* target = endOf(mesh);
  for (const std::uint64_t entry : entries) {
    std::memcpy(target, &quads[static_cast<std::uint32_t>(entry)], sizeof(sim::Quad));
    target += sizeof(sim::Quad);
  }
  mesh.quads += entries.size();
}

}  // namespace fx::runtime

#include "runtime/vertex_layout.h"

#include <cstddef>
#include <cstring>
#include <utility>

namespace fx::runtime {
namespace {

static_assert(sizeof(sim::Quad) == 4 * sizeof(fxgate::Vertex));
static_assert(offsetof(sim::Vertex, rgba) == offsetof(fxgate::Vertex, r));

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

}  // namespace

bool fitsItsStride(const fxgate_layout* layout) {
  if (layout == nullptr) return true;
  const auto fits = [&](std::uint64_t offset, std::size_t bytes) { return offset + bytes <= layout->stride; };
  return fits(layout->position, (layout->flat ? 2 : 3) * sizeof(float)) &&
         fits(layout->uv, 2 * sizeof(float)) && fits(layout->color, colorBytesOf(*layout));
}

std::optional<sim::VertexOrder> directOrderOf(const fxgate_layout* layout) {
  if (layout == nullptr) return sim::VertexOrder::ColorLast;
  if (layout->stride != sizeof(sim::Vertex) || layout->position != 0 ||
      layout->color_format != FXGATE_RGBA8 || layout->flat || layout->flip_v)
    return std::nullopt;
  if (layout->uv == 12 && layout->color == 20) return sim::VertexOrder::ColorLast;
  return layout->color == 12 && layout->uv == 16 ? std::optional(sim::VertexOrder::ColorBeforeUv)
                                                 : std::nullopt;
}

char* endOf(const fxgate::Mesh& mesh) {
  const std::size_t stride = mesh.layout != nullptr ? mesh.layout->stride : sizeof(sim::Vertex);
  return static_cast<char*>(mesh.vertices) + 4 * mesh.quads * stride;
}

void appendConverted(const sim::Quad& quad, fxgate::Mesh& mesh) {
  const fxgate_layout layout = *mesh.layout;
  char* target = endOf(mesh);
  for (std::size_t corner = 0; corner < quad.size(); ++corner)
    putVertex(quad[corner], layout, target + corner * layout.stride);
  ++mesh.quads;
}

}  // namespace fx::runtime

#include "sim/quads.h"

#include <algorithm>
#include <numeric>

#include "base/float_mode.h"
#include "sim/trig.h"

namespace fx::sim {
namespace {

std::uint8_t colorByte(float value) {
  return static_cast<std::uint8_t>(value > 0 ? std::min(value, 1.0F) * 255 : 0);
}

std::array<std::uint8_t, 4> vertexColor(const ParticleView& particles, std::uint32_t slot, bool premultiply) {
  const float alpha = particles[Attribute::Alpha][slot];
  const float factor = premultiply ? alpha : 1;
  return {colorByte(particles[Attribute::Red][slot] * factor),
          colorByte(particles[Attribute::Green][slot] * factor),
          colorByte(particles[Attribute::Blue][slot] * factor), colorByte(alpha)};
}

}  // namespace

void listInDrawOrder(const ParticleView& particles, DrawOrder order, std::span<std::uint32_t> slots) {
  std::iota(slots.begin(), slots.end(), 0U);
  if (order == DrawOrder::Pool || slots.empty()) return;
  // Ids wrap after 2^32 births, so they count from half that before one of them.
  const std::uint32_t origin = particles.ids[0] - 0x80000000U;
  std::sort(slots.begin(), slots.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::pair(particles.ids[a] - origin, a) < std::pair(particles.ids[b] - origin, b);
  });
}

void writeQuads(const ParticleView& particles, std::span<const std::uint32_t> slots, const Look& look,
                const QuadOptions& options, std::span<Quad> quads) {
  const StandardFloatMode floatMode;
  const float aspect = look.keepAspect ? options.aspect : 1;
  const float halfWidth = aspect > 1 ? 0.5F : 0.5F * aspect;
  const float halfHeight = aspect > 1 ? 0.5F / aspect : 0.5F;
  const auto [left, top, width, height] = look.subTexture;
  for (std::size_t q = 0; q < slots.size(); ++q) {
    const std::uint32_t slot = slots[q];
    const float size = particles[Attribute::Size][slot];
    const float rotation = particles[Attribute::Rotation][slot];
    const SineCosine turn = rotation == 0 ? SineCosine{0, 1} : sineCosine(-rotation * kRadiansPerDegree);
    const std::array<std::uint8_t, 4> color = vertexColor(particles, slot, look.premultipliesVertices());
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const bool isRight = corner % 2 == 1;
      const bool isTop = corner >= 2;
      const float dx = size * (isRight ? halfWidth : -halfWidth);
      const float dy = size * (isTop ? halfHeight : -halfHeight);
      const float across = dx * turn.cosine - dy * turn.sine;
      const float upward = dx * turn.sine + dy * turn.cosine;
      const auto place = [&](std::size_t axis) {
        const float center = particles.columns[axis][slot] + options.offset[axis];
        return across * options.right[axis] + upward * options.up[axis] + center;
      };
      quads[q][corner] = {
          place(0), place(1), place(2), isRight ? left + width : left, isTop ? top : top + height, color};
    }
  }
}

}  // namespace fx::sim

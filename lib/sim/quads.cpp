#include "sim/quads.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/float_mode.h"
#include "sim/trig.h"

namespace fx::sim {
namespace {

std::uint8_t colorByte(float value) {
  return static_cast<std::uint8_t>(value > 0 ? std::min(value, 1.0F) * 255 : 0);
}

float dotOf(const Vec3& a, const Vec3& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// `a + b * factor`
Vec3 movedBy(const Vec3& a, const Vec3& b, float factor) {
  return {a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor};
}

class QuadMaker {
 public:
  QuadMaker(const ParticleView& particles, const Look& look, const QuadOptions& options)
      : particles_(particles),
        look_(look),
        offset_(options.offset),
        right_(look.facing == Facing::Flat ? Vec3{1, 0, 0} : options.right),
        up_(look.facing == Facing::Flat      ? Vec3{0, 0, -1}
            : look.facing == Facing::Upright ? Vec3{0, 1, 0}
                                             : options.up) {
    if (!look.keepAspect || particles.height) return;
    const float aspect =
        options.aspect * static_cast<float>(look.tileRows) / static_cast<float>(look.tileColumns);
    halfWidth_ = aspect > 1 ? 0.5F : 0.5F * aspect;
    halfHeight_ = aspect > 1 ? 0.5F / aspect : 0.5F;
  }

  Quad centred(std::uint32_t slot) const {
    const float size = particles_[Attribute::Size][slot];
    const float height = particles_.heights()[slot];
    const float rotation = particles_[Attribute::Rotation][slot];
    SineCosine turn = rotation == 0 ? SineCosine{0, 1} : sineCosine(-rotation * kRadiansPerDegree);
    if (look_.facing == Facing::Velocity) {
      const SineCosine way = onScreen(headingOf(slot), {0, 1});
      turn = {turn.sine * way.cosine + turn.cosine * way.sine,
              turn.cosine * way.cosine - turn.sine * way.sine};
    }
    const Vec3 center = placeOf(slot);
    const std::array<std::uint8_t, 4> color = colorOf(slot);
    const auto [left, top, right, bottom] = tileOf(slot);
    Quad quad;
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const bool isRight = corner % 2 == 1;
      const bool isTop = corner >= 2;
      const float dx = size * (isRight ? halfWidth_ : -halfWidth_);
      const float dy = height * (isTop ? halfHeight_ : -halfHeight_);
      const float across = dx * turn.cosine - dy * turn.sine;
      const float upward = dx * turn.sine + dy * turn.cosine;
      const auto place = [&](std::size_t axis) {
        return across * right_[axis] + upward * up_[axis] + center[axis];
      };
      quad[corner] = {place(0), place(1), place(2), isRight ? right : left, isTop ? top : bottom, color};
    }
    return quad;
  }

  /// A particle at rest points up.
  Quad stretched(std::uint32_t slot) const {
    const Vec3 heading = headingOf(slot);
    const float speed = std::sqrt(dotOf(heading, heading));
    const float length = particles_.heights()[slot] * look_.lengthScale;
    const Vec3 head = placeOf(slot);
    const Vec3 tail =
        speed > 0 ? movedBy(head, heading, -look_.stretch - length / speed) : movedBy(head, up_, -length);
    const Vec3 side = sideOf(onScreen(heading, {1, 0}), slot);
    const auto [left, top, right, bottom] = tileOf(slot);
    Quad quad;
    setEnd(quad, 0, head, side, {left, top, bottom}, colorOf(slot));
    setEnd(quad, 1, tail, side, {right, top, bottom}, colorOf(slot));
    return quad;
  }

  /// Each end depends only on its own point, so neighbouring pieces share an edge.
  Quad ribbonPiece(std::uint32_t slot) const {
    const TrailLinks& links = *particles_.links;
    const auto [left, top, right, bottom] = tileOf(slot);
    Quad quad;
    for (std::size_t end = 0; end < 2; ++end) {
      const std::uint32_t point = end == 0 ? slot : particles_.linked(links.older, slot);
      const Vec3 way = movedBy(placeOf(particles_.linked(links.newer, point)),
                               placeOf(particles_.linked(links.older, point)), -1);
      setEnd(quad, end, placeOf(point), sideOf(onScreen(way, {0, 0}), point),
             {left + (right - left) * links.along[point], top, bottom}, colorOf(point));
    }
    return quad;
  }

 private:
  Vec3 placeOf(std::uint32_t slot) const {
    return {particles_[Attribute::X][slot] + offset_[0], particles_[Attribute::Y][slot] + offset_[1],
            particles_[Attribute::Z][slot] + offset_[2]};
  }

  Vec3 headingOf(std::uint32_t slot) const {
    return {particles_.heading[0][slot], particles_.heading[1][slot], particles_.heading[2][slot]};
  }

  /// The angle at which the camera sees a direction.
  SineCosine onScreen(const Vec3& way, SineCosine otherwise) const {
    const float x = dotOf(way, right_);
    const float y = dotOf(way, up_);
    const float length = std::sqrt(x * x + y * y);
    return length > 0 ? SineCosine{y / length, x / length} : otherwise;
  }

  /// Half of a particle's width, to the right of its way.
  Vec3 sideOf(SineCosine way, std::uint32_t slot) const {
    const float half = particles_[Attribute::Size][slot] * 0.5F;
    return movedBy(movedBy({}, right_, way.sine * half), up_, -way.cosine * half);
  }

  /// The left two vertices or the right two. `texture` is u, then v at the top and at the bottom.
  static void setEnd(Quad& quad, std::size_t end, const Vec3& middle, const Vec3& side, const Vec3& texture,
                     std::array<std::uint8_t, 4> color) {
    const Vec3 bottom = movedBy(middle, side, -1);
    const Vec3 top = movedBy(middle, side, 1);
    quad[end] = {bottom[0], bottom[1], bottom[2], texture[0], texture[2], color};
    quad[end + 2] = {top[0], top[1], top[2], texture[0], texture[1], color};
  }

  std::array<std::uint8_t, 4> colorOf(std::uint32_t slot) const {
    const float alpha = particles_[Attribute::Alpha][slot] * look_.tint[3];
    const float factor = look_.premultipliesVertices() ? alpha : 1;
    return {colorByte(particles_[Attribute::Red][slot] * look_.tint[0] * factor),
            colorByte(particles_[Attribute::Green][slot] * look_.tint[1] * factor),
            colorByte(particles_[Attribute::Blue][slot] * look_.tint[2] * factor), colorByte(alpha)};
  }

  /// Left, top, right and bottom.
  std::array<float, 4> tileOf(std::uint32_t slot) const {
    const auto [left, top, width, height] = look_.subTexture;
    if (look_.tiles() == 1) return {left, top, left + width, top + height};
    const auto columns = static_cast<float>(look_.tileColumns);
    const auto rows = static_cast<float>(look_.tileRows);
    const float cell = particles_.cells()[slot];
    const float row = std::floor(cell / columns);
    const float column = cell - row * columns;
    return {left + width * column / columns, top + height * row / rows, left + width * (column + 1) / columns,
            top + height * (row + 1) / rows};
  }

  const ParticleView& particles_;
  const Look& look_;
  Vec3 offset_;
  Vec3 right_;
  Vec3 up_;
  float halfWidth_ = 0.5F;
  float halfHeight_ = 0.5F;
};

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
  const QuadMaker maker(particles, look, options);
  if (look.facing == Facing::Stretched) {
    for (std::size_t q = 0; q < slots.size(); ++q) quads[q] = maker.stretched(slots[q]);
  } else if (look.facing == Facing::Trail && particles.links) {
    for (std::size_t q = 0; q < slots.size(); ++q) quads[q] = maker.ribbonPiece(slots[q]);
  } else {
    for (std::size_t q = 0; q < slots.size(); ++q) quads[q] = maker.centred(slots[q]);
  }
}

}  // namespace fx::sim

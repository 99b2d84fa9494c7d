// Quads, for a vector of particles: their corners are worked out attribute by attribute, and then turned into
// vertices that lie one after the other.
#include <algorithm>
#include <cstring>

#include "base/float_mode.h"
#include "sim/quads.h"
#include "sim/trig.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/quad_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/trig-inl.h"

#ifndef FX_SIM_SLOT_LIST
#define FX_SIM_SLOT_LIST
namespace fx::sim {

struct SlotList {
  /// Null for those from `first` on.
  const std::uint32_t* slots;
  std::size_t first;
  std::size_t count;
};

}  // namespace fx::sim
#endif

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

/// Slots that follow each other from a whole vector's start.
struct SlotRun {
  std::size_t first;

  HWY_INLINE Floats of(const Column& column) const { return load(column.from(first)); }
  HWY_INLINE Indices slots() const { return hn::Iota(IndexTag(), static_cast<std::int32_t>(first)); }
};

struct AnySlots {
  Indices indices;

  HWY_INLINE Floats of(const Column& column) const {
    return column.varies() ? gathered(column.from(0), indices) : load(column.from(0));
  }
  HWY_INLINE Indices slots() const { return indices; }
};

/// Bottom left, bottom right, top left, top right.
struct Corners {
  std::array<Vectors, 4> places;
  /// Of the left side and of the right.
  std::array<Floats, 2> u;
  std::array<Floats, 2> colors;
  /// Of the bottom and of the top.
  std::array<Floats, 2> v;
};

class QuadMaker {
 public:
  HWY_INLINE QuadMaker(const ParticleView& particles, const Look& look, const QuadOptions& options)
      : particles_(particles),
        look_(look),
        options_(options),
        columns_(particles.columns),
        heights_(particles.heights()),
        right_(look.facing == Facing::Flat ? Vec3{1, 0, 0} : options.right),
        up_(look.facing == Facing::Flat      ? Vec3{0, 0, -1}
            : look.facing == Facing::Upright ? Vec3{0, 1, 0}
                                             : options.up),
        premultiplies_(look.premultipliesVertices()),
        isTiled_(look.tiles() > 1) {
    if (!look.keepAspect || particles.height) return;
    const float aspect =
        options.aspect * static_cast<float>(look.tileRows) / static_cast<float>(look.tileColumns);
    halfWidth_ = aspect > 1 ? 0.5F : 0.5F * aspect;
    halfHeight_ = aspect > 1 ? 0.5F / aspect : 0.5F;
  }

  template <typename Slots>
  HWY_INLINE Corners centred(const Slots& slots) const {
    const Floats rotation = slots.of(column(Attribute::Rotation));
    const Choice isUpright = hn::Eq(rotation, splat(0));
    Turn turn{splat(0), splat(1)};
    if (!hn::AllTrue(FloatTag(), isUpright))
      turn = either(isUpright, turn, turnOf(hn::Mul(hn::Neg(rotation), splat(kRadiansPerDegree))));
    if (look_.facing == Facing::Velocity) {
      const Turn way = onScreen(headingOf(slots), {splat(0), splat(1)});
      turn = {hn::Add(hn::Mul(turn.sine, way.cosine), hn::Mul(turn.cosine, way.sine)),
              hn::Sub(hn::Mul(turn.cosine, way.cosine), hn::Mul(turn.sine, way.sine))};
    }
    const Floats dx = hn::Mul(slots.of(column(Attribute::Size)), splat(halfWidth_));
    const Floats dy = hn::Mul(slots.of(heights_), splat(halfHeight_));
    const Turn ofX{hn::Mul(dx, turn.sine), hn::Mul(dx, turn.cosine)};
    const Turn ofY{hn::Mul(dy, turn.sine), hn::Mul(dy, turn.cosine)};
    // The other two corners lie exactly opposite.
    const Vectors toTopRight = inPlane(hn::Sub(ofX.cosine, ofY.sine), hn::Add(ofX.sine, ofY.cosine));
    const Vectors toBottomRight = inPlane(hn::Add(ofX.cosine, ofY.sine), hn::Sub(ofX.sine, ofY.cosine));
    const Vectors center = placeOf(slots);
    return tiled(slots, {minus(center, toTopRight), plus(center, toBottomRight), minus(center, toBottomRight),
                         plus(center, toTopRight)});
  }

  /// A particle at rest points up.
  template <typename Slots>
  HWY_INLINE Corners stretched(const Slots& slots) const {
    const Vectors heading = headingOf(slots);
    const Floats speed = lengthOf(heading);
    const Floats length = hn::Mul(slots.of(heights_), splat(look_.lengthScale));
    const Vectors head = placeOf(slots);
    const Vectors tail =
        plus(head, chosen(hn::Gt(speed, splat(0)),
                          scaled(heading, hn::Sub(splat(-look_.stretch), hn::Div(length, speed))),
                          scaled(splat(up_), hn::Neg(length))));
    const Vectors side = sideOf(onScreen(heading, {splat(1), splat(0)}), slots);
    return tiled(slots, {minus(head, side), minus(tail, side), plus(head, side), plus(tail, side)});
  }

  /// Each end depends only on its own point, so neighbouring pieces share an edge.
  HWY_INLINE Corners ribbonPiece(const AnySlots& slots, const TrailLinks& links) const {
    Corners corners = tiled(slots, {});
    const auto [left, right] = corners.u;
    for (std::size_t end = 0; end < 2; ++end) {
      const AnySlots point = end == 0 ? slots : linked(links.older, slots);
      const Vectors way = minus(placeOf(linked(links.newer, point)), placeOf(linked(links.older, point)));
      const Vectors side = sideOf(onScreen(way, {splat(0), splat(0)}), point);
      const Vectors middle = placeOf(point);
      corners.places[end] = minus(middle, side);
      corners.places[end + 2] = plus(middle, side);
      corners.u[end] = between(left, right, point.of(links.along));
      if (end == 1) corners.colors[end] = colorOf(point);
    }
    return corners;
  }

  template <typename Slots>
  HWY_INLINE void carry(const Slots& slots, const Carrying& carrying, Corners& corners) const {
    Vectors start = splat(carrying.place);
    if (const auto& centers = carrying.centers) {
      start = minus({slots.of((*centers)[0]), slots.of((*centers)[1]), slots.of((*centers)[2])}, start);
      for (Vectors& place : corners.places) place = minus(place, start);
    }
    for (Vectors& place : corners.places) {
      const Vectors inXAndY =
          plus(scaled(splat(carrying.axes[0]), place.x), scaled(splat(carrying.axes[1]), place.y));
      place = plus(start, plus(inXAndY, scaled(splat(carrying.axes[2]), place.z)));
    }
  }

 private:
  HWY_INLINE const Column& column(Attribute attribute) const {
    return columns_[static_cast<std::size_t>(attribute)];
  }

  static HWY_INLINE Turn either(Choice choice, const Turn& yes, const Turn& no) {
    return {hn::IfThenElse(choice, yes.sine, no.sine), hn::IfThenElse(choice, yes.cosine, no.cosine)};
  }

  HWY_INLINE Vectors inPlane(Floats across, Floats upward) const {
    return plus(scaled(splat(right_), across), scaled(splat(up_), upward));
  }

  template <typename Slots>
  HWY_INLINE Vectors placeOf(const Slots& slots) const {
    return plus(
        {slots.of(column(Attribute::X)), slots.of(column(Attribute::Y)), slots.of(column(Attribute::Z))},
        splat(options_.offset));
  }

  template <typename Slots>
  HWY_INLINE Vectors headingOf(const Slots& slots) const {
    return {slots.of(particles_.heading[0]), slots.of(particles_.heading[1]),
            slots.of(particles_.heading[2])};
  }

  /// As `ParticleView::linked`.
  HWY_INLINE AnySlots linked(const Column& link, const AnySlots& slots) const {
    const Floats other = slots.of(link);
    const Choice lives =
        hn::And(hn::Ge(other, splat(0)), hn::Lt(other, splat(static_cast<float>(particles_.count))));
    return {hn::IfThenElse(hn::RebindMask(IndexTag(), lives),
                           hn::ConvertTo(IndexTag(), hn::IfThenElseZero(lives, other)), slots.indices)};
  }

  /// The angle at which the camera sees a direction.
  HWY_INLINE Turn onScreen(const Vectors& way, const Turn& otherwise) const {
    const Floats x = dot(way, splat(right_));
    const Floats y = dot(way, splat(up_));
    const Floats length = hn::Sqrt(timesPlus(x, x, hn::Mul(y, y)));
    return either(hn::Gt(length, splat(0)), {hn::Div(y, length), hn::Div(x, length)}, otherwise);
  }

  /// Half of a particle's width, to the right of its way.
  template <typename Slots>
  HWY_INLINE Vectors sideOf(const Turn& way, const Slots& slots) const {
    const Floats half = hn::Mul(slots.of(column(Attribute::Size)), splat(0.5F));
    return inPlane(hn::Mul(way.sine, half), hn::Mul(hn::Neg(way.cosine), half));
  }

  /// The bits of four bytes, which are clamped, then truncated as Cocos2d-x does.
  template <typename Slots>
  HWY_INLINE Floats colorOf(const Slots& slots) const {
    const auto byteOf = [](Floats value) HWY_ATTR {
      const Floats bounded = hn::IfThenElseZero(hn::Gt(value, splat(0)), atMost(value, splat(1)));
      return hn::BitCast(WordTag(), hn::ConvertTo(IndexTag(), hn::Mul(bounded, splat(255))));
    };
    const Floats alpha = hn::Mul(slots.of(column(Attribute::Alpha)), splat(look_.tint[3]));
    const Floats factor = premultiplies_ ? alpha : splat(1);
    const auto channel = [&](Attribute attribute, float tint) HWY_ATTR {
      return byteOf(hn::Mul(hn::Mul(slots.of(column(attribute)), splat(tint)), factor));
    };
    const Words red = channel(Attribute::Red, look_.tint[0]);
    const Words green = hn::ShiftLeft<8>(channel(Attribute::Green, look_.tint[1]));
    const Words blue = hn::ShiftLeft<16>(channel(Attribute::Blue, look_.tint[2]));
    return hn::BitCast(FloatTag(),
                       hn::Or(hn::Or(red, green), hn::Or(blue, hn::ShiftLeft<24>(byteOf(alpha)))));
  }

  /// Corners of one colour, with the particle's tile.
  template <typename Slots>
  HWY_INLINE Corners tiled(const Slots& slots, const std::array<Vectors, 4>& places) const {
    const Floats color = colorOf(slots);
    const auto [left, top, width, height] = look_.subTexture;
    if (!isTiled_)
      return {places, {splat(left), splat(left + width)}, {color, color}, {splat(top + height), splat(top)}};
    const Floats columns = splat(static_cast<float>(look_.tileColumns));
    const Floats rows = splat(static_cast<float>(look_.tileRows));
    const Floats cell = slots.of(particles_.cells());
    const Floats row = floorOf(hn::Div(cell, columns));
    const Floats column = hn::Sub(cell, hn::Mul(row, columns));
    const auto edge = [](float start, float length, Floats tiles, Floats all) HWY_ATTR {
      return hn::Add(splat(start), hn::Div(hn::Mul(splat(length), tiles), all));
    };
    return {places,
            {edge(left, width, column, columns), edge(left, width, hn::Add(column, splat(1)), columns)},
            {color, color},
            {edge(top, height, hn::Add(row, splat(1)), rows), edge(top, height, row, rows)}};
  }

  const ParticleView& particles_;
  const Look& look_;
  const QuadOptions& options_;
  std::array<Column, kAttributeCount> columns_;
  Column heights_;
  Vec3 right_;
  Vec3 up_;
  bool premultiplies_;
  bool isTiled_;
  float halfWidth_ = 0.5F;
  float halfHeight_ = 0.5F;
};

constexpr std::size_t kWordsInAQuad = sizeof(Quad) / sizeof(float);

/// The quads of one vector, on their way from a vector for each word to a run of words for each quad.
class QuadWords {
 public:
  template <VertexOrder kOrder>
  HWY_INLINE void take(const Corners& quad) {
    const auto& [a, b, c, d] = quad.places;
    const auto& [left, right] = quad.u;
    const auto& [bottom, top] = quad.v;
    const auto& [first, second] = quad.colors;
    if constexpr (kOrder == VertexOrder::ColorLast) {
      put(0, a.x, a.y, a.z, left);
      put(1, bottom, first, b.x, b.y);
      put(2, b.z, right, bottom, second);
      put(3, c.x, c.y, c.z, left);
      put(4, top, first, d.x, d.y);
      put(5, d.z, right, top, second);
    } else {
      put(0, a.x, a.y, a.z, first);
      put(1, left, bottom, b.x, b.y);
      put(2, b.z, second, right, bottom);
      put(3, c.x, c.y, c.z, first);
      put(4, left, top, d.x, d.y);
      put(5, d.z, second, right, top);
    }
  }

  /// Writes each byte once and in order, since the target may be a GPU's memory.
  HWY_INLINE void write(std::size_t quads, unsigned char* target) const {
    for (std::size_t lane = 0; lane < quads; ++lane, target += sizeof(Quad)) {
      const float* fours = &words_[lane % 4 * kRow + lane / 4 * 4];
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
      const hn::FixedTag<float, 4> four;
      const hn::FixedTag<float, 8> eight;
      for (std::size_t group = 0; group < kGroups; group += 2) {
        const auto both = hn::Combine(eight, hn::LoadU(four, fours + (group + 1) * 4 * kRow),
                                      hn::LoadU(four, fours + group * 4 * kRow));
        hn::StoreU(both, eight, reinterpret_cast<float*>(target + 16 * group));
      }
#else
      for (std::size_t group = 0; group < kGroups; ++group)
        std::memcpy(target + 16 * group, fours + group * 4 * kRow, 16);
#endif
    }
  }

 private:
  static constexpr std::size_t kGroups = kWordsInAQuad / 4;
  static constexpr std::size_t kRow = std::max<std::size_t>(kWidth, 4);

  /// Transposes four words of every four lanes, which is the cheap shuffle at any width.
  HWY_INLINE void put(std::size_t group, Floats a, Floats b, Floats c, Floats d) {
    float* rows = &words_[group * 4 * kRow];
#if HWY_TARGET == HWY_SCALAR
    for (const Floats word : {a, b, c, d}) store(word, rows++);
#else
    const FloatTag tag;
    const Floats lowAC = hn::InterleaveLower(tag, a, c);
    const Floats lowBD = hn::InterleaveLower(tag, b, d);
    const Floats highAC = hn::InterleaveUpper(tag, a, c);
    const Floats highBD = hn::InterleaveUpper(tag, b, d);
    store(hn::InterleaveLower(tag, lowAC, lowBD), rows);
    store(hn::InterleaveUpper(tag, lowAC, lowBD), rows + kRow);
    store(hn::InterleaveLower(tag, highAC, highBD), rows + 2 * kRow);
    store(hn::InterleaveUpper(tag, highAC, highBD), rows + 3 * kRow);
#endif
  }

  alignas(sizeof(Floats)) std::array<float, kWordsInAQuad * kRow> words_;
};

template <typename Slots, typename CornersOf>
HWY_INLINE void writeVector(const QuadMaker& maker, const Slots& slots, const CornersOf& cornersOf,
                            const QuadOptions& options, std::size_t quads, unsigned char* target) {
  Corners corners = cornersOf(slots);
  if (options.carrying != nullptr) maker.carry(slots, *options.carrying, corners);
  QuadWords words;
  if (options.order == VertexOrder::ColorLast) {
    words.take<VertexOrder::ColorLast>(corners);
  } else {
    words.take<VertexOrder::ColorBeforeUv>(corners);
  }
  words.write(quads, target);
}

template <typename CornersOf>
HWY_INLINE void writeAll(const QuadMaker& maker, const SlotList& list, const CornersOf& cornersOf,
                         const QuadOptions& options, unsigned char* target) {
  const auto [slots, first, count] = list;
  for (std::size_t i = 0; i < count; i += kWidth, target += kWidth * sizeof(Quad)) {
    const std::size_t quads = std::min(kWidth, count - i);
    if (slots == nullptr) {
      writeVector(maker, SlotRun{first + i}, cornersOf, options, quads, target);
      continue;
    }
    // Lanes past the end repeat the last slot.
    std::array<std::int32_t, kWidth> lanes;
    for (std::size_t lane = 0; lane < kWidth; ++lane)
      lanes[lane] = static_cast<std::int32_t>(slots[i + std::min(lane, quads - 1)]);
    writeVector(maker, AnySlots{hn::LoadU(IndexTag(), lanes.data())}, cornersOf, options, quads, target);
  }
}

void writeQuadsKernel(const ParticleView& particles, const SlotList& slots, const Look& look,
                      const QuadOptions& options, unsigned char* target) {
  const QuadMaker maker(particles, look, options);
  if (look.facing == Facing::Stretched) {
    writeAll(
        maker, slots, [&](const auto& each) HWY_ATTR { return maker.stretched(each); }, options, target);
  } else if (look.facing == Facing::Trail && particles.links) {
    const Indices last = hn::Set(IndexTag(), static_cast<std::int32_t>(particles.count - 1));
    const auto pieceOf = [&](const auto& each) HWY_ATTR {
      return maker.ribbonPiece({hn::Min(each.slots(), last)}, *particles.links);
    };
    writeAll(maker, slots, pieceOf, options, target);
  } else {
    writeAll(
        maker, slots, [&](const auto& each) HWY_ATTR { return maker.centred(each); }, options, target);
  }
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::sim {

HWY_EXPORT(writeQuadsKernel);

void writeQuads(const ParticleView& particles, std::span<const std::uint32_t> slots, const Look& look,
                const QuadOptions& options, std::span<Quad> quads) {
  const StandardFloatMode floatMode;
  HWY_DYNAMIC_DISPATCH(writeQuadsKernel)
  (particles, {slots.data(), 0, slots.size()}, look, options, reinterpret_cast<unsigned char*>(quads.data()));
}

void writeQuadRun(const ParticleView& particles, std::size_t first, std::size_t count, const Look& look,
                  const QuadOptions& options, void* target) {
  HWY_DYNAMIC_DISPATCH(writeQuadsKernel)
  (particles, {nullptr, first, count}, look, options, static_cast<unsigned char*>(target));
}

}  // namespace fx::sim
#endif

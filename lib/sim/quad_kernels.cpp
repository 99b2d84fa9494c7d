// Quads, a batch of particles at a time. Short passes fill a row for each word of a quad, and the last one
// turns the rows into vertices. One long pass would leave the processor waiting for each vector's sine.
#include <algorithm>
#include <cstring>
#include <type_traits>

#include "base/float_mode.h"
#include "sim/quads.h"
#include "sim/trig.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/quad_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/trig-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

constexpr std::size_t kBatch = 64;
using Row = std::array<float, kBatch>;

struct QuadRows {
  /// Bottom left, bottom right, top left, top right; of each x, y and z.
  std::array<std::array<Row, 3>, 4> places;
  /// Of the left side and of the right. A colour is the bits of four bytes.
  std::array<Row, 2> u;
  std::array<Row, 2> colors;
  /// Of the bottom and of the top.
  std::array<Row, 2> v;

  HWY_INLINE Vectors placeAt(std::size_t corner, std::size_t i) const {
    return {load(&places[corner][0][i]), load(&places[corner][1][i]), load(&places[corner][2][i])};
  }

  HWY_INLINE void setPlace(std::size_t corner, std::size_t i, const Vectors& place) {
    store(place.x, &places[corner][0][i]);
    store(place.y, &places[corner][1][i]);
    store(place.z, &places[corner][2][i]);
  }

  /// The left two corners or the right two.
  HWY_INLINE void setEnd(std::size_t end, std::size_t i, const Vectors& middle, const Vectors& side) {
    setPlace(end, i, minus(middle, side));
    setPlace(end + 2, i, plus(middle, side));
  }
};

/// A batch of slots that follow each other.
struct SlotRun {
  std::size_t first;

  HWY_INLINE Floats of(const Column& column, std::size_t i) const { return load(column.from(first + i)); }
};

/// Any slots, repeated to fill the last vector.
struct SlotList {
  const std::int32_t* slots;

  HWY_INLINE Floats of(const Column& column, std::size_t i) const {
    return column.varies() ? gathered(column.from(0), hn::LoadU(IndexTag(), slots + i))
                           : load(column.from(0));
  }
};

/// Fills the rows. Each pass takes copies of what it reads, since the compiler must assume that a vector's
/// store changes any memory.
class QuadMaker {
 public:
  QuadMaker(const ParticleView& particles, const Look& look, const QuadOptions& options)
      : particles_(particles),
        look_(look),
        places_{{particles[Attribute::X], particles[Attribute::Y], particles[Attribute::Z]}, options.offset},
        plane_{look.facing == Facing::Flat ? Vec3{1, 0, 0} : options.right,
               look.facing == Facing::Flat      ? Vec3{0, 0, -1}
               : look.facing == Facing::Upright ? Vec3{0, 1, 0}
                                                : options.up} {
    if (!look.keepAspect || particles.height) return;
    const float aspect =
        options.aspect * static_cast<float>(look.tileRows) / static_cast<float>(look.tileColumns);
    halfWidth_ = aspect > 1 ? 0.5F : 0.5F * aspect;
    halfHeight_ = aspect > 1 ? 0.5F / aspect : 0.5F;
  }

  /// The places and the one colour of any quads but those of ribbons.
  template <typename Slots>
  void fill(Slots slots, std::size_t count, QuadRows& rows) const {
    paint(slots, count, rows.colors[0]);
    if (look_.facing == Facing::Stretched) return stretch(slots, count, rows);
    Row sines;
    Row cosines;
    findTurns(slots, count, sines, cosines);
    centre(slots, count, sines, cosines, rows);
  }

  /// The texture's coordinates of a look without tiles.
  void mapWhole(std::size_t count, QuadRows& rows) const {
    const auto [left, top, width, height] = look_.subTexture;
    for (std::size_t i = 0; i < count; i += kWidth) {
      store(splat(left), &rows.u[0][i]);
      store(splat(left + width), &rows.u[1][i]);
      store(splat(top + height), &rows.v[0][i]);
      store(splat(top), &rows.v[1][i]);
    }
  }

  template <typename Slots>
  void mapTiles(Slots slots, std::size_t count, QuadRows& rows) const {
    const auto [left, top, width, height] = look_.subTexture;
    const Floats across = splat(static_cast<float>(look_.tileColumns));
    const Floats down = splat(static_cast<float>(look_.tileRows));
    const Column cells = particles_.cells();
    const auto edge = [](float start, float length, Floats tiles, Floats all) HWY_ATTR {
      return hn::Add(splat(start), hn::Div(hn::Mul(splat(length), tiles), all));
    };
    for (std::size_t i = 0; i < count; i += kWidth) {
      const Floats cell = slots.of(cells, i);
      const Floats row = floorOf(hn::Div(cell, across));
      const Floats column = hn::Sub(cell, hn::Mul(row, across));
      store(edge(left, width, column, across), &rows.u[0][i]);
      store(edge(left, width, hn::Add(column, splat(1)), across), &rows.u[1][i]);
      store(edge(top, height, hn::Add(row, splat(1)), down), &rows.v[0][i]);
      store(edge(top, height, row, down), &rows.v[1][i]);
    }
  }

  /// Each end of a piece depends only on its own point, so neighbouring pieces share an edge. The rows of u
  /// must have the tile's edges.
  void fillRibbons(SlotList slots, std::size_t count, const TrailLinks& links, QuadRows& rows) const {
    using Slots = std::array<std::int32_t, kBatch>;
    const auto follow = [&](const Column& link, SlotList from, Slots& to) HWY_ATTR {
      // As `ParticleView::linked`.
      const Floats end = splat(static_cast<float>(particles_.count));
      for (std::size_t i = 0; i < count; i += kWidth) {
        const Floats other = from.of(link, i);
        const Choice lives = hn::And(hn::Ge(other, splat(0)), hn::Lt(other, end));
        hn::StoreU(hn::IfThenElse(hn::RebindMask(IndexTag(), lives),
                                  hn::ConvertTo(IndexTag(), hn::IfThenElseZero(lives, other)),
                                  hn::LoadU(IndexTag(), from.slots + i)),
                   IndexTag(), &to[i]);
      }
      return SlotList{to.data()};
    };
    std::array<Slots, 3> linked;
    const std::array<SlotList, 2> ends{slots, follow(links.older, slots, linked[0])};
    for (std::size_t end = 0; end < 2; ++end) {
      const SlotList newer = follow(links.newer, ends[end], linked[1]);
      const SlotList older = end == 0 ? ends[1] : follow(links.older, ends[end], linked[2]);
      paint(ends[end], count, rows.colors[end]);
      for (std::size_t i = 0; i < count; i += kWidth) {
        const Turn way =
            plane_.angleOf(minus(places_.at(newer, i), places_.at(older, i)), {splat(0), splat(0)});
        rows.setEnd(end, i, places_.at(ends[end], i),
                    plane_.sideOf(way, ends[end].of(particles_[Attribute::Size], i)));
      }
    }
    for (std::size_t i = 0; i < count; i += kWidth) {
      const Floats left = load(&rows.u[0][i]);
      const Floats right = load(&rows.u[1][i]);
      for (std::size_t end = 0; end < 2; ++end)
        store(between(left, right, ends[end].of(links.along, i)), &rows.u[end][i]);
    }
  }

 private:
  struct Places {
    std::array<Column, 3> columns;
    Vec3 offset;

    template <typename Slots>
    HWY_INLINE Vectors at(Slots slots, std::size_t i) const {
      return plus({slots.of(columns[0], i), slots.of(columns[1], i), slots.of(columns[2], i)}, splat(offset));
    }
  };

  /// In which quads lie.
  struct Plane {
    Vec3 right;
    Vec3 up;

    HWY_INLINE Vectors way(Floats across, Floats upward) const {
      return plus(scaled(splat(right), across), scaled(splat(up), upward));
    }

    /// At which the camera sees a direction.
    HWY_INLINE Turn angleOf(const Vectors& direction, const Turn& otherwise) const {
      const Floats x = dot(direction, splat(right));
      const Floats y = dot(direction, splat(up));
      const Floats length = hn::Sqrt(timesPlus(x, x, hn::Mul(y, y)));
      const Choice shows = hn::Gt(length, splat(0));
      return {hn::IfThenElse(shows, hn::Div(y, length), otherwise.sine),
              hn::IfThenElse(shows, hn::Div(x, length), otherwise.cosine)};
    }

    /// Half of a width, to the right of a direction.
    HWY_INLINE Vectors sideOf(const Turn& direction, Floats width) const {
      const Floats half = hn::Mul(width, splat(0.5F));
      return way(hn::Mul(direction.sine, half), hn::Mul(hn::Neg(direction.cosine), half));
    }
  };

  template <typename Slots>
  HWY_INLINE Vectors headingAt(Slots slots, std::size_t i) const {
    const auto& [x, y, z] = particles_.heading;
    return {slots.of(x, i), slots.of(y, i), slots.of(z, i)};
  }

  /// Colours are clamped, then truncated as Cocos2d-x does.
  template <typename Slots>
  HWY_INLINE void paint(Slots slots, std::size_t count, Row& colors) const {
    const std::array<Column, 4> columns{particles_[Attribute::Red], particles_[Attribute::Green],
                                        particles_[Attribute::Blue], particles_[Attribute::Alpha]};
    const std::array<float, 4> tint = look_.tint;
    const bool premultiplies = look_.premultipliesVertices();
    const auto levelOf = [](Floats value) HWY_ATTR {
      return hn::Trunc(
          hn::Mul(hn::IfThenElseZero(hn::Gt(value, splat(0)), atMost(value, splat(1))), splat(255)));
    };
    const auto twoBytes = [&](Floats low, Floats high) HWY_ATTR {
      return hn::BitCast(WordTag(),
                         hn::Add(timesPlus(levelOf(high), splat(256), levelOf(low)), splat(kRounder)));
    };
    for (std::size_t i = 0; i < count; i += kWidth) {
      const auto tinted = [&](std::size_t c)
                              HWY_ATTR { return hn::Mul(slots.of(columns[c], i), splat(tint[c])); };
      const Floats alpha = tinted(3);
      Vectors color{tinted(0), tinted(1), tinted(2)};
      if (premultiplies) color = scaled(color, alpha);
      const Words low = kIsLittleEndian ? twoBytes(color.x, color.y) : twoBytes(alpha, color.z);
      const Words high = kIsLittleEndian ? twoBytes(color.z, alpha) : twoBytes(color.y, color.x);
      const Words bits = hn::Or(hn::And(low, splatWord(0xFFFF)), hn::ShiftLeft<16>(high));
      store(hn::BitCast(FloatTag(), bits), &colors[i]);
    }
  }

  template <typename Slots>
  HWY_INLINE void findTurns(Slots slots, std::size_t count, Row& sines, Row& cosines) const {
    const Column rotations = particles_[Attribute::Rotation];
    for (std::size_t i = 0; i < count; i += kWidth) {
      const bool isKnown = i > 0 && !rotations.varies();
      const Turn turn = isKnown ? Turn{load(sines.data()), load(cosines.data())}
                                : turnOf(hn::Mul(slots.of(rotations, i), splat(-kRadiansPerDegree)));
      store(turn.sine, &sines[i]);
      store(turn.cosine, &cosines[i]);
    }
    for (std::size_t i = 0; i < count && look_.facing == Facing::Velocity; i += kWidth) {
      const Turn own{load(&sines[i]), load(&cosines[i])};
      const Turn way = plane_.angleOf(headingAt(slots, i), {splat(0), splat(1)});
      store(hn::Add(hn::Mul(own.sine, way.cosine), hn::Mul(own.cosine, way.sine)), &sines[i]);
      store(hn::Sub(hn::Mul(own.cosine, way.cosine), hn::Mul(own.sine, way.sine)), &cosines[i]);
    }
  }

  template <typename Slots>
  HWY_INLINE void centre(Slots slots, std::size_t count, const Row& sines, const Row& cosines,
                         QuadRows& rows) const {
    const Places places = places_;
    const Plane plane = plane_;
    const Column widths = particles_[Attribute::Size];
    const Column heights = particles_.heights();
    const Floats halfWidth = splat(halfWidth_);
    const Floats halfHeight = splat(halfHeight_);
    for (std::size_t i = 0; i < count; i += kWidth) {
      const Floats dx = hn::Mul(slots.of(widths, i), halfWidth);
      const Floats dy = hn::Mul(slots.of(heights, i), halfHeight);
      const Turn ofX{hn::Mul(dx, load(&sines[i])), hn::Mul(dx, load(&cosines[i]))};
      const Turn ofY{hn::Mul(dy, load(&sines[i])), hn::Mul(dy, load(&cosines[i]))};
      const Vectors center = places.at(slots, i);
      // The other two corners lie exactly opposite.
      const Vectors toTopRight = plane.way(hn::Sub(ofX.cosine, ofY.sine), hn::Add(ofX.sine, ofY.cosine));
      rows.setPlace(0, i, minus(center, toTopRight));
      rows.setPlace(3, i, plus(center, toTopRight));
      const Vectors toBottomRight = plane.way(hn::Add(ofX.cosine, ofY.sine), hn::Sub(ofX.sine, ofY.cosine));
      rows.setPlace(1, i, plus(center, toBottomRight));
      rows.setPlace(2, i, minus(center, toBottomRight));
    }
  }

  /// A particle at rest points up.
  template <typename Slots>
  HWY_INLINE void stretch(Slots slots, std::size_t count, QuadRows& rows) const {
    for (std::size_t i = 0; i < count; i += kWidth) {
      const Vectors heading = headingAt(slots, i);
      const Floats speed = lengthOf(heading);
      const Floats length = hn::Mul(slots.of(particles_.heights(), i), splat(look_.lengthScale));
      const Vectors toTail = chosen(hn::Gt(speed, splat(0)),
                                    scaled(heading, hn::Sub(splat(-look_.stretch), hn::Div(length, speed))),
                                    scaled(splat(plane_.up), hn::Neg(length)));
      const Vectors side = plane_.sideOf(plane_.angleOf(heading, {splat(1), splat(0)}),
                                         slots.of(particles_[Attribute::Size], i));
      const Vectors head = places_.at(slots, i);
      rows.setEnd(0, i, head, side);
      rows.setEnd(1, i, plus(head, toTail), side);
    }
  }

  const ParticleView& particles_;
  const Look& look_;
  Places places_;
  Plane plane_;
  float halfWidth_ = 0.5F;
  float halfHeight_ = 0.5F;
};

template <typename Slots>
void carry(Slots slots, std::size_t count, const Carrying& given, QuadRows& rows) {
  const Carrying carrying = given;
  const auto& [xAxis, yAxis, zAxis] = carrying.axes;
  for (std::size_t i = 0; i < count; i += kWidth) {
    Vectors start = splat(carrying.place);
    if (const auto& centers = carrying.centers)
      start =
          minus({slots.of((*centers)[0], i), slots.of((*centers)[1], i), slots.of((*centers)[2], i)}, start);
    for (std::size_t corner = 0; corner < 4; ++corner) {
      Vectors way = rows.placeAt(corner, i);
      if (carrying.centers) way = minus(way, start);
      const Vectors inXAndY = plus(scaled(splat(xAxis), way.x), scaled(splat(yAxis), way.y));
      rows.setPlace(corner, i, plus(start, plus(inXAndY, scaled(splat(zAxis), way.z))));
    }
  }
}

constexpr std::size_t kWordsInAQuad = sizeof(Quad) / sizeof(float);

/// The row of a quad's word. Only the pieces of a ribbon have two colours.
template <VertexOrder kOrder, bool kTwoColors>
HWY_INLINE const float* rowOf(const QuadRows& rows, std::size_t word) {
  const std::size_t corner = word / 6;
  const std::size_t part = word % 6;
  const std::size_t uv = kOrder == VertexOrder::ColorLast ? 3 : 4;
  if (part < 3) return rows.places[corner][part].data();
  if (part == uv) return rows.u[corner % 2].data();
  return part == uv + 1 ? rows.v[corner / 2].data() : rows.colors[kTwoColors ? corner % 2 : 0].data();
}

/// Writes four quads, each byte once and in order, since the target may be a GPU's memory.
template <VertexOrder kOrder, bool kTwoColors>
HWY_INLINE void writeFour(const QuadRows& rows, std::size_t first, float* target) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t word = 0; word < 4 * kWordsInAQuad; ++word) {
    std::memcpy(target + word,
                rowOf<kOrder, kTwoColors>(rows, word % kWordsInAQuad) + first + word / kWordsInAQuad,
                sizeof(float));
  }
#else
  // Each half of a vector holds one word of the four quads, so that the cheap shuffles within halves are
  // enough.
  constexpr std::size_t kWords = std::min<std::size_t>(kWidth, 8);
  constexpr std::size_t kGroups = kWordsInAQuad / kWords;
  const hn::FixedTag<float, kWords> tag;
  const auto wordsFrom = [&](std::size_t word) HWY_ATTR {
    const auto four = [&](std::size_t each) HWY_ATTR {
      return hn::LoadU(hn::FixedTag<float, 4>(), rowOf<kOrder, kTwoColors>(rows, each) + first);
    };
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    return hn::Combine(tag, four(word + 4), four(word));
#else
    return four(word);
#endif
  };
  std::array<std::array<hn::Vec<decltype(tag)>, kGroups>, 4> quads;
  HWY_UNROLL(6)
  for (std::size_t group = 0; group < kGroups; ++group) {
    const std::size_t word = group * kWords;
    const std::array in{wordsFrom(word), wordsFrom(word + 1), wordsFrom(word + 2), wordsFrom(word + 3)};
    const std::array low{hn::InterleaveLower(tag, in[0], in[2]), hn::InterleaveLower(tag, in[1], in[3])};
    const std::array high{hn::InterleaveUpper(tag, in[0], in[2]), hn::InterleaveUpper(tag, in[1], in[3])};
    quads[0][group] = hn::InterleaveLower(tag, low[0], low[1]);
    quads[1][group] = hn::InterleaveUpper(tag, low[0], low[1]);
    quads[2][group] = hn::InterleaveLower(tag, high[0], high[1]);
    quads[3][group] = hn::InterleaveUpper(tag, high[0], high[1]);
  }
  HWY_UNROLL(24)
  for (std::size_t i = 0; i < 4 * kGroups; ++i)
    hn::StoreU(quads[i / kGroups][i % kGroups], tag, target + i * kWords);
#endif
}

template <VertexOrder kOrder, bool kTwoColors>
void writeRows(const QuadRows& rows, std::size_t count, unsigned char* target) {
  std::array<float, 4 * kWordsInAQuad> last;
  for (std::size_t i = 0; i < count; i += 4) {
    const bool isWhole = i + 4 <= count;
    writeFour<kOrder, kTwoColors>(
        rows, i, isWhole ? reinterpret_cast<float*>(target + i * sizeof(Quad)) : last.data());
    if (!isWhole) std::memcpy(target + i * sizeof(Quad), last.data(), (count - i) * sizeof(Quad));
  }
}

/// Null `slots` are those from `first` on.
void writeQuadsKernel(const ParticleView& particles, const std::uint32_t* slots, std::size_t first,
                      std::size_t count, const Look& look, const QuadOptions& options,
                      unsigned char* target) {
  const QuadMaker maker(particles, look, options);
  const bool isRibbon = look.facing == Facing::Trail && particles.links;
  alignas(64) QuadRows rows;
  for (std::size_t done = 0; done < count; done += kBatch) {
    const std::size_t quads = std::min(kBatch, count - done);
    // `writeFour` reads whole fours.
    const std::size_t lanes = (quads + 3) / 4 * 4;
    const auto fill = [&](auto batch) HWY_ATTR {
      if (look.tiles() > 1) {
        maker.mapTiles(batch, lanes, rows);
      } else if (done == 0 || isRibbon) {
        maker.mapWhole(lanes, rows);
      }
      if constexpr (std::is_same_v<decltype(batch), SlotList>) {
        if (isRibbon) maker.fillRibbons(batch, lanes, *particles.links, rows);
      }
      if (!isRibbon) maker.fill(batch, lanes, rows);
      if (options.carrying != nullptr) carry(batch, lanes, *options.carrying, rows);
    };
    if (slots == nullptr && !isRibbon) {
      fill(SlotRun{first + done});
    } else {
      std::array<std::int32_t, kBatch> list;
      for (std::size_t i = 0; i < (lanes + kWidth - 1) / kWidth * kWidth; ++i) {
        const std::size_t quad = done + std::min(i, quads - 1);
        list[i] = static_cast<std::int32_t>(slots != nullptr ? slots[quad] : first + quad);
      }
      fill(SlotList{list.data()});
    }
    const bool colorIsLast = options.order == VertexOrder::ColorLast;
    const auto write = isRibbon ? (colorIsLast ? writeRows<VertexOrder::ColorLast, true>
                                               : writeRows<VertexOrder::ColorBeforeUv, true>)
                                : (colorIsLast ? writeRows<VertexOrder::ColorLast, false>
                                               : writeRows<VertexOrder::ColorBeforeUv, false>);
    write(rows, quads, target + done * sizeof(Quad));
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
  (particles, slots.data(), 0, slots.size(), look, options, reinterpret_cast<unsigned char*>(quads.data()));
}

void writeQuadRun(const ParticleView& particles, std::size_t first, std::size_t count, const Look& look,
                  const QuadOptions& options, void* target) {
  HWY_DYNAMIC_DISPATCH(writeQuadsKernel)
  (particles, nullptr, first, count, look, options, static_cast<unsigned char*>(target));
}

}  // namespace fx::sim
#endif

// Curves, for a vector of particles.
#if defined(FX_SIM_CURVE_SAMPLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FX_SIM_CURVE_SAMPLE_INL_H
#undef FX_SIM_CURVE_SAMPLE_INL_H
#else
#define FX_SIM_CURVE_SAMPLE_INL_H
#endif

#include "sim/curve_table.h"
#include "sim/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fx::sim::HWY_NAMESPACE {

/// One coordinate of a cubic Bezier from 0 to 1.
class Cubic {
 public:
  Cubic() = default;
  HWY_INLINE Cubic(Floats firstHandle, Floats secondHandle)
      : linear_(hn::Mul(splat(3), firstHandle)),
        square_(hn::Sub(hn::Mul(splat(3), hn::Sub(secondHandle, firstHandle)), linear_)),
        cube_(hn::Sub(hn::Sub(splat(1), linear_), square_)) {}

  HWY_INLINE Floats at(Floats s) const {
    return hn::Mul(timesPlus(timesPlus(cube_, s, square_), s, linear_), s);
  }

  /// Where rising cubics reach `values`: ten bisections, then a straight line across what is left. Each
  /// bisection waits for the one before, so several vectors take turns.
  template <std::size_t N>
  static HWY_INLINE void solve(const std::array<Cubic, N>& cubics, std::array<Floats, N>& values) {
    std::array<Floats, N> lows;
    lows.fill(splat(0));
    float width = 1;
    for (int i = 0; i < 10; ++i) {
      width /= 2;
      HWY_UNROLL(4)
      for (std::size_t k = 0; k < N; ++k) {
        const Floats middle = hn::Add(lows[k], splat(width));
        lows[k] = hn::IfThenElse(hn::Le(cubics[k].at(middle), values[k]), middle, lows[k]);
      }
    }
    HWY_UNROLL(4)
    for (std::size_t k = 0; k < N; ++k) {
      const Floats below = cubics[k].at(lows[k]);
      const Floats rise = hn::Sub(cubics[k].at(hn::Add(lows[k], splat(width))), below);
      const Floats share =
          hn::IfThenElseZero(hn::Gt(rise, splat(0)), hn::Div(hn::Sub(values[k], below), rise));
      values[k] = timesPlus(within(share, 0, 1), splat(width), lows[k]);
    }
  }

 private:
  Floats linear_, square_, cube_;
};

/// A place on a curve for each lane.
struct CurvePlace {
  Indices segment;
  Floats weight;
};

/// Reads a table. With `kShort` its rows fit one vector, and are shuffled in a register; longer ones are
/// gathered from memory. It copies what it needs, since the compiler must assume that a vector's store
/// changes any memory.
template <bool kShort>
class CurveReader {
 public:
  HWY_INLINE explicit CurveReader(const CurveTable& table)
      : table_(table),
        cells_(table.row(0)),
        stride_(kShort ? kLanes : static_cast<std::size_t>(table.row(1) - table.row(0))),
        segments_(static_cast<std::int32_t>(table.segments())),
        overshoots_(table.overshoots()) {}

  /// Calls `use(*this, i, place)` for each vector of `count` lanes. `ageAt(i)` is the share of the life that
  /// has passed.
  template <typename AgeAt, typename Use>
  HWY_INLINE void forEachPlace(std::size_t count, const AgeAt& ageAt, const Use& use) const {
    constexpr std::size_t kAtOnce = 4;
    std::size_t i = 0;
    for (; table_.hasBezier() && i + (kAtOnce - 1) * kWidth < count; i += kAtOnce * kWidth) {
      std::array<CurvePlace, kAtOnce> places;
      for (std::size_t k = 0; k < kAtOnce; ++k) places[k] = placeAt(ageAt(i + k * kWidth));
      ease(places);
      for (std::size_t k = 0; k < kAtOnce; ++k) use(*this, i + k * kWidth, places[k]);
    }
    for (; i < count; i += kWidth) {
      std::array<CurvePlace, 1> place{placeAt(ageAt(i))};
      if (table_.hasBezier()) ease(place);
      use(*this, i, place[0]);
    }
  }

  HWY_INLINE Floats value(const CurvePlace& place, std::size_t component) const {
    const Floats from = cell(CurveTable::kFrom + component, place.segment);
    const Floats to = cell(CurveTable::kTo + component, place.segment);
    const Floats value = between(from, to, place.weight);
    if (overshoots_) return value;
    return atMost(atLeast(value, atMost(from, to)), atLeast(from, to));
  }

 private:
  HWY_INLINE CurvePlace placeAt(Floats age) const {
    const Floats time = table_.loopSpan() > 0 ? looped(age) : age;
    // A binary search without branches, since each lane may be in another segment.
    Indices segment = hn::Zero(IndexTag());
    for (std::int32_t stride = segments_ / 2; stride > 0; stride /= 2) {
      const Indices later = hn::Add(segment, hn::Set(IndexTag(), stride));
      const Choice reached = hn::Le(cell(CurveTable::kStart, later), time);
      segment = hn::IfThenElse(hn::RebindMask(IndexTag(), reached), later, segment);
    }
    const Floats share =
        hn::Mul(hn::Sub(time, cell(CurveTable::kStart, segment)), cell(CurveTable::kInverseSpan, segment));
    return {segment, atMost(hn::IfThenElseZero(hn::Gt(share, splat(0)), share), splat(1))};
  }

  HWY_INLINE Floats cell(std::size_t row, Indices segment) const {
    const float* cells = cells_ + row * stride_;
    if (kShort) return hn::TableLookupLanes(load(cells), hn::IndicesFromVec(FloatTag(), segment));
    return gathered(cells, segment);
  }

  HWY_INLINE Floats looped(Floats age) const {
    const Floats start = splat(table_.loopStart());
    const Floats span = splat(table_.loopSpan());
    const Floats laps = hn::Div(hn::Sub(age, start), span);
    const Floats share = table_.mirrors()
                             ? hn::Abs(timesPlus(nearest(hn::Mul(laps, splat(0.5F))), splat(-2), laps))
                             : hn::Sub(laps, floorOf(laps));
    const Choice inside = hn::And(hn::Ge(laps, splat(0)), hn::Le(laps, splat(1)));
    return hn::IfThenElse(inside, age, timesPlus(share, span, start));
  }

  template <std::size_t N>
  HWY_INLINE void ease(std::array<CurvePlace, N>& places) const {
    const auto cubicOf = [&](std::size_t axis, Indices segment) HWY_ATTR {
      return Cubic(cell(CurveTable::kHandles + axis, segment),
                   cell(CurveTable::kHandles + axis + 2, segment));
    };
    const auto isBezier = [&](Indices segment)
                              HWY_ATTR { return hn::Gt(cell(CurveTable::kIsBezier, segment), splat(0)); };
    std::array<Cubic, N> times;
    std::array<Floats, N> shares;
    for (std::size_t k = 0; k < N; ++k) {
      times[k] = cubicOf(0, places[k].segment);
      shares[k] = places[k].weight;
    }
    Cubic::solve(times, shares);
    for (std::size_t k = 0; k < N; ++k) {
      CurvePlace& place = places[k];
      place.weight =
          hn::IfThenElse(isBezier(place.segment), cubicOf(1, place.segment).at(shares[k]), place.weight);
    }
  }

  const CurveTable& table_;
  const float* cells_;
  std::size_t stride_;
  std::int32_t segments_;
  bool overshoots_;
};

/// See `CurveReader::forEachPlace`.
template <typename AgeAt, typename Use>
HWY_INLINE void sampleCurve(const CurveTable& table, std::size_t count, const AgeAt& ageAt, const Use& use) {
  if (table.segments() <= kWidth) return CurveReader<true>(table).forEachPlace(count, ageAt, use);
  CurveReader<false>(table).forEachPlace(count, ageAt, use);
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

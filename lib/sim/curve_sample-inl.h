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
  HWY_INLINE Cubic(Floats firstHandle, Floats secondHandle)
      : linear_(hn::Mul(splat(3), firstHandle)),
        square_(hn::Sub(hn::Mul(splat(3), hn::Sub(secondHandle, firstHandle)), linear_)),
        cube_(hn::Sub(hn::Sub(splat(1), linear_), square_)) {}

  HWY_INLINE Floats at(Floats s) const {
    return hn::Mul(timesPlus(timesPlus(cube_, s, square_), s, linear_), s);
  }

  /// Where a rising cubic reaches `value`: ten bisections, then a straight line across what is left.
  HWY_INLINE Floats solve(Floats value) const {
    Floats low = splat(0);
    float width = 1;
    for (int i = 0; i < 10; ++i) {
      width /= 2;
      const Floats middle = hn::Add(low, splat(width));
      low = hn::IfThenElse(hn::Le(at(middle), value), middle, low);
    }
    const Floats below = at(low);
    const Floats rise = hn::Sub(at(hn::Add(low, splat(width))), below);
    const Floats share = hn::IfThenElseZero(hn::Gt(rise, splat(0)), hn::Div(hn::Sub(value, below), rise));
    return timesPlus(within(share, 0, 1), splat(width), low);
  }

 private:
  Floats linear_, square_, cube_;
};

/// A place on a curve for each lane.
class CurveSample {
 public:
  /// `age` is the share of the life that has passed.
  HWY_INLINE CurveSample(const CurveTable& table, Floats age)
      : table_(table), segment_(hn::Zero(IndexTag())), weight_(splat(0)) {
    const Floats time = table.loopSpan() > 0 ? looped(age) : age;
    // A binary search without branches, since each lane may be in another segment.
    for (auto stride = static_cast<std::int32_t>(table.segments() / 2); stride > 0; stride /= 2) {
      const Indices later = hn::Add(segment_, hn::Set(IndexTag(), stride));
      const Choice reached = hn::Le(lookUp(CurveTable::kStart, later), time);
      segment_ = hn::IfThenElse(hn::RebindMask(IndexTag(), reached), later, segment_);
    }
    const Floats share = hn::Mul(hn::Sub(time, cell(CurveTable::kStart)), cell(CurveTable::kInverseSpan));
    weight_ = atMost(hn::IfThenElseZero(hn::Gt(share, splat(0)), share), splat(1));
    if (table.hasBezier()) ease();
  }

  HWY_INLINE Floats value(std::size_t component) const {
    const Floats from = cell(CurveTable::kFrom + component);
    const Floats to = cell(CurveTable::kTo + component);
    const Floats value = between(from, to, weight_);
    if (table_.overshoots()) return value;
    return atMost(atLeast(value, atMost(from, to)), atLeast(from, to));
  }

 private:
  /// A row that fits one vector is shuffled in a register; a longer one is gathered from memory.
  HWY_INLINE Floats lookUp(std::size_t row, Indices segment) const {
    const float* cells = table_.row(row);
    if (table_.segments() <= kWidth)
      return hn::TableLookupLanes(load(cells), hn::IndicesFromVec(FloatTag(), segment));
#if HWY_TARGET == HWY_WASM
    // Highway would write four floats and read them back as one vector, for which a processor has to wait.
    return {wasm_f32x4_make(cells[hn::ExtractLane(segment, 0)], cells[hn::ExtractLane(segment, 1)],
                            cells[hn::ExtractLane(segment, 2)], cells[hn::ExtractLane(segment, 3)])};
#else
    return hn::GatherIndex(FloatTag(), cells, segment);
#endif
  }

  HWY_INLINE Floats cell(std::size_t row) const {
    return lookUp(row, segment_);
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

  HWY_INLINE void ease() {
    const Choice isBezier = hn::Gt(cell(CurveTable::kIsBezier), splat(0));
    const Cubic time(cell(CurveTable::kHandles), cell(CurveTable::kHandles + 2));
    const Cubic progress(cell(CurveTable::kHandles + 1), cell(CurveTable::kHandles + 3));
    weight_ = hn::IfThenElse(isBezier, progress.at(time.solve(weight_)), weight_);
  }

  const CurveTable& table_;
  Indices segment_;
  Floats weight_;
};

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Curves, for a vector of particles.
#if defined(FX_SIM_CURVE_SAMPLE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FX_SIM_CURVE_SAMPLE_INL_H
#undef FX_SIM_CURVE_SAMPLE_INL_H
#else
#define FX_SIM_CURVE_SAMPLE_INL_H
#endif

#include <algorithm>
#include <array>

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

 private:
  Floats linear_, square_, cube_;
};

/// How a row of a table is read: by a shuffle within each four lanes, which is the cheapest; by one across a
/// vector; or from memory.
enum class LookUp : std::uint8_t { WithinFour, WithinVector, Gathered };

/// A place on a curve for each lane of a batch of vectors. It works in short passes over the batch, since
/// nearly each operation waits for the one before it in its own vector. It copies what it needs of the table,
/// since the compiler must assume that a vector's store changes any memory.
template <LookUp kLookUp>
class CurveSamples {
 public:
  static constexpr std::size_t kVectors = 16;

  HWY_INLINE explicit CurveSamples(const CurveTable& table)
      : table_(table),
        cells_(table.row(0)),
        stride_(kLookUp != LookUp::Gathered ? kLanes : static_cast<std::size_t>(table.row(1) - table.row(0))),
        overshoots_(table.overshoots()) {}

  /// `ageAt(k)` is the share of the life that has passed in vector k.
  template <typename AgeAt>
  HWY_INLINE void take(std::size_t vectors, const AgeAt& ageAt) {
    const bool loops = table_.loopSpan() > 0;
    for (std::size_t k = 0; k < vectors; ++k) {
      weights_[k] = loops ? looped(ageAt(k)) : ageAt(k);
      segments_[k] = hn::Set(IndexTag(), kFirstSegment);
    }
    // A binary search without branches, since each lane may be in another segment.
    for (auto stride = static_cast<std::int32_t>(table_.segments() / 2); stride > 0; stride /= 2) {
      const Indices further = hn::Set(IndexTag(), stride * kNextSegment);
      for (std::size_t k = 0; k < vectors; ++k) {
        const Indices later = hn::Add(segments_[k], further);
        const Choice reached = hn::Le(cell(CurveTable::kStart, later), weights_[k]);
        segments_[k] = hn::IfThenElse(hn::RebindMask(IndexTag(), reached), later, segments_[k]);
      }
    }
    for (std::size_t k = 0; k < vectors; ++k) {
      const Floats share = hn::Mul(hn::Sub(weights_[k], cell(CurveTable::kStart, segments_[k])),
                                   cell(CurveTable::kInverseSpan, segments_[k]));
      weights_[k] = atMost(hn::IfThenElseZero(hn::Gt(share, splat(0)), share), splat(1));
    }
    if (table_.hasBezier()) ease(vectors);
  }

  HWY_INLINE Floats value(std::size_t k, std::size_t component) const {
    const Floats from = cell(CurveTable::kFrom + component, segments_[k]);
    const Floats to = cell(CurveTable::kTo + component, segments_[k]);
    const Floats value = between(from, to, weights_[k]);
    if (overshoots_) return value;
    return atMost(atLeast(value, atMost(from, to)), atLeast(from, to));
  }

 private:
  /// Within four lanes, a segment is named by the places of its float's bytes.
  static constexpr std::int32_t kFirstSegment = kLookUp != LookUp::WithinFour ? 0
                                                : kIsLittleEndian             ? 0x03020100
                                                                              : 0x00010203;
  static constexpr std::int32_t kNextSegment = kLookUp == LookUp::WithinFour ? 0x04040404 : 1;

  HWY_INLINE Floats cell(std::size_t row, Indices segment) const {
    const float* cells = cells_ + row * stride_;
    if constexpr (kLookUp == LookUp::WithinFour) {
      return hn::BitCast(
          FloatTag(),
          hn::TableLookupBytes(hn::BitCast(IndexTag(), hn::LoadDup128(FloatTag(), cells)), segment));
    } else if constexpr (kLookUp == LookUp::WithinVector) {
      return hn::TableLookupLanes(load(cells), hn::IndicesFromVec(FloatTag(), segment));
    } else {
      return gathered(cells, segment);
    }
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

  HWY_INLINE Cubic cubicOf(std::size_t axis, std::size_t k) const {
    return {cell(CurveTable::kHandles + axis, segments_[k]),
            cell(CurveTable::kHandles + axis + 2, segments_[k])};
  }

  /// Finds where the rising cubic of the time reaches each weight: ten bisections, then a straight line
  /// across what is left.
  HWY_INLINE void ease(std::size_t vectors) {
    std::array<Cubic, kVectors> times;
    std::array<Floats, kVectors> lows;
    for (std::size_t k = 0; k < vectors; ++k) {
      times[k] = cubicOf(0, k);
      lows[k] = splat(0);
    }
    float width = 1;
    for (int i = 0; i < 10; ++i) {
      width /= 2;
      for (std::size_t k = 0; k < vectors; ++k) {
        const Floats middle = hn::Add(lows[k], splat(width));
        lows[k] = hn::IfThenElse(hn::Le(times[k].at(middle), weights_[k]), middle, lows[k]);
      }
    }
    for (std::size_t k = 0; k < vectors; ++k) {
      const Floats below = times[k].at(lows[k]);
      const Floats rise = hn::Sub(times[k].at(hn::Add(lows[k], splat(width))), below);
      const Floats share =
          hn::IfThenElseZero(hn::Gt(rise, splat(0)), hn::Div(hn::Sub(weights_[k], below), rise));
      lows[k] = timesPlus(within(share, 0, 1), splat(width), lows[k]);
    }
    for (std::size_t k = 0; k < vectors; ++k) {
      const Choice isBezier = hn::Gt(cell(CurveTable::kIsBezier, segments_[k]), splat(0));
      weights_[k] = hn::IfThenElse(isBezier, cubicOf(1, k).at(lows[k]), weights_[k]);
    }
  }

  std::array<Indices, kVectors> segments_;
  /// The time, until it becomes the share of the way through the segment.
  std::array<Floats, kVectors> weights_;
  const CurveTable& table_;
  const float* cells_;
  std::size_t stride_;
  bool overshoots_;
};

/// Calls `use(samples, first, vectors)` for each batch of `count` lanes, where vector k of `samples` has the
/// lanes from `first + k * kWidth` on. `ageAt(i)` is the share of the life that has passed in the lanes from
/// i on.
template <typename AgeAt, typename Use>
HWY_INLINE void sampleCurve(const CurveTable& table, std::size_t count, const AgeAt& ageAt, const Use& use) {
  const auto run = [&](auto&& samples) HWY_ATTR {
    constexpr std::size_t kBatch = CurveSamples<LookUp::Gathered>::kVectors * kWidth;
    for (std::size_t first = 0; first < count; first += kBatch) {
      const std::size_t vectors = (std::min(kBatch, count - first) + kWidth - 1) / kWidth;
      samples.take(vectors, [&](std::size_t k) HWY_ATTR { return ageAt(first + k * kWidth); });
      use(samples, first, vectors);
    }
  };
#if HWY_TARGET != HWY_SCALAR
  if (table.segments() <= 4) return run(CurveSamples<LookUp::WithinFour>(table));
  if constexpr (kWidth > 4) {
    if (table.segments() <= kWidth) return run(CurveSamples<LookUp::WithinVector>(table));
  }
#endif
  run(CurveSamples<LookUp::Gathered>(table));
}

}  // namespace fx::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

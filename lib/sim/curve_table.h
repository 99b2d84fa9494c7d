#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "effect/curve.h"

namespace fx::sim {

/// A curve laid out for vector look-ups: a row for each property, a column for each segment. The first
/// segment holds the first key's value before it, and the last one the last key's after it.
class CurveTable {
 public:
  enum Row : std::uint8_t {
    /// Rising. Padding starts after every life has ended.
    kStart,
    /// One over the duration; 0 where the value holds.
    kInverseSpan,
    /// 1 for a Bezier segment, then its handles x1, y1, x2, y2.
    kIsBezier,
    kHandles,
    /// The values at both ends, for four components each.
    kFrom = kHandles + 4,
    kTo = kFrom + 4,
    kRows = kTo + 4,
  };

  /// Of `curve.keys`, or of its `otherKeys`.
  CurveTable(const Curve& curve, std::vector<CurveKey> keys);
  explicit CurveTable(const Curve& curve) : CurveTable(curve, curve.keys) {}

  /// A power of two. Rows are readable to `kLanes` even when it is smaller.
  std::uint32_t segments() const { return segments_; }
  const float* row(std::size_t index) const { return cells_.data() + index * stride_; }

  bool hasBezier() const { return hasBezier_; }
  bool overshoots() const { return overshoots_; }
  /// The keys' span when it repeats; else `loopSpan` is 0.
  float loopStart() const { return loopStart_; }
  float loopSpan() const { return loopSpan_; }
  /// Whether every second repeat runs backward.
  bool mirrors() const { return mirrors_; }

 private:
  void setSegment(std::size_t segment, float start, const CurveKey& from, const CurveKey& to);

  std::uint32_t segments_ = 0;
  std::size_t stride_ = 0;
  std::vector<float> cells_;
  bool hasBezier_ = false;
  bool overshoots_;
  bool mirrors_;
  float loopStart_;
  float loopSpan_ = 0;
};

}  // namespace fx::sim

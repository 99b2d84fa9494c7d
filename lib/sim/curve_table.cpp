#include "sim/curve_table.h"

#include <algorithm>
#include <bit>

#include "effect/frame.h"

namespace fx::sim {
namespace {

/// A shorter span repeats more often than a float can tell apart, and is held instead.
constexpr float kShortestLoop = 1e-6F;

/// Continues the lines through the outer keys to both ends of the life.
void extendToEnds(std::vector<CurveKey>& keys) {
  const Curve curve{.keys = keys, .mode = CurveMode::Extend};
  const auto keyAt = [&](float time) {
    CurveKey key{.time = time};
    for (std::size_t c = 0; c < key.value.size(); ++c)
      key.value[c] = static_cast<float>(valueAt(curve, time, 0, c));
    return key;
  };
  keys.back().interpolation = Interpolation::Linear;
  if (keys.back().time < 1) keys.push_back(keyAt(1));
  if (keys.front().time > 0) keys.insert(keys.begin(), keyAt(0));
}

}  // namespace

CurveTable::CurveTable(const Curve& curve, std::vector<CurveKey> keys)
    : overshoots_(curve.overshoot),
      mirrors_(curve.mode == CurveMode::PingPong),
      loopStart_(keys.front().time) {
  if (curve.mode == CurveMode::Extend) extendToEnds(keys);
  // A curve that starts with the life needs no segment before its first key.
  const std::size_t leadingHolds = keys.front().time > 0 ? 1 : 0;
  segments_ = std::bit_ceil(static_cast<std::uint32_t>(leadingHolds + keys.size()));
  stride_ = std::max(segments_, kLanes);
  cells_.resize(kRows * stride_);
  // An age is at most 1, so the search never reaches a segment that starts at 2.
  std::fill_n(cells_.begin(), stride_, 2.0F);
  setSegment(0, 0, keys.front(), keys.front());
  for (std::size_t k = 0; k < keys.size(); ++k) {
    const bool holds = k + 1 == keys.size() || keys[k].interpolation == Interpolation::Step;
    setSegment(leadingHolds + k, keys[k].time, keys[k], keys[holds ? k : k + 1]);
  }
  const float span = keys.back().time - loopStart_;
  if ((curve.mode == CurveMode::Loop || mirrors_) && span >= kShortestLoop) loopSpan_ = span;
}

void CurveTable::setSegment(std::size_t segment, float start, const CurveKey& from, const CurveKey& to) {
  const auto cell = [&](std::size_t index) -> float& { return cells_[index * stride_ + segment]; };
  const bool moves = to.time > from.time;
  const bool isBezier = moves && from.interpolation == Interpolation::Bezier;
  hasBezier_ = hasBezier_ || isBezier;
  cell(kStart) = start;
  cell(kInverseSpan) = moves ? 1 / (to.time - from.time) : 0;
  cell(kIsBezier) = isBezier ? 1 : 0;
  for (std::size_t i = 0; i < 4; ++i) {
    cell(kHandles + i) = from.handles[i];
    cell(kFrom + i) = from.value[i];
    cell(kTo + i) = to.value[i];
  }
}

}  // namespace fx::sim

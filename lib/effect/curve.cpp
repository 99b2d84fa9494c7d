#include "effect/curve.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace fx {
namespace {

double cubicAt(double firstHandle, double secondHandle, double s) {
  const double rest = 1 - s;
  return 3 * rest * s * (rest * firstHandle + s * secondHandle) + s * s * s;
}

double easedShare(const CurveKey& key, double share) {
  const auto [x1, y1, x2, y2] = key.handles;
  double low = 0;
  for (int halving = 1; halving <= 40; ++halving) {
    const double middle = low + std::ldexp(1.0, -halving);
    if (cubicAt(x1, x2, middle) <= share) low = middle;
  }
  return cubicAt(y1, y2, low);
}

double onLine(const CurveKey& from, const CurveKey& to, double share, std::size_t component) {
  return from.value[component] + (double{to.value[component]} - from.value[component]) * share;
}

double shareBetween(const CurveKey& from, const CurveKey& to, double time) {
  return to.time > from.time ? (time - from.time) / (double{to.time} - from.time) : 0;
}

double valueOfKeys(const Curve& curve, std::span<const CurveKey> keys, double time, std::size_t component) {
  const double first = keys.front().time;
  const double span = keys.back().time - first;
  if (span > 0 && (time < first || time > first + span)) {
    const double laps = std::floor((time - first) / span);
    const double within = time - first - laps * span;
    if (curve.mode == CurveMode::Extend) {
      const CurveKey* outer = time < first ? keys.data() : &keys[keys.size() - 2];
      if (outer[1].time > outer[0].time)
        return onLine(outer[0], outer[1], shareBetween(outer[0], outer[1], time), component);
    } else if (curve.mode != CurveMode::Clamp) {
      const bool back = curve.mode == CurveMode::PingPong && std::fmod(laps, 2) != 0;
      time = first + (back ? span - within : within);
    }
  }
  const auto next = std::upper_bound(keys.begin(), keys.end(), time,
                                     [](double at, const CurveKey& key) { return at < key.time; });
  if (next == keys.begin()) return next->value[component];
  const CurveKey& key = *(next - 1);
  if (next == keys.end() || key.interpolation == Interpolation::Step) return key.value[component];
  double share = shareBetween(key, *next, time);
  if (key.interpolation == Interpolation::Bezier) share = easedShare(key, share);
  return onLine(key, *next, curve.overshoot ? share : std::clamp(share, 0.0, 1.0), component);
}

}  // namespace

double valueAt(const Curve& curve, double time, double draw, std::size_t component) {
  if (curve.readAt != ReadAt::Time) time = draw;
  const double value = valueOfKeys(curve, curve.keys, time, component);
  if (curve.otherKeys.empty()) return value;
  return value + (valueOfKeys(curve, curve.otherKeys, time, component) - value) * draw;
}

}  // namespace fx

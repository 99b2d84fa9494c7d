#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "kinds/particles/convert/plist_fit.h"

namespace fx::particles {
namespace {

bool isFlat(const Curve& curve) {
  return std::all_of(curve.keys.begin(), curve.keys.end(),
                     [&](const CurveKey& key) { return key.value == curve.keys[0].value; });
}

/// Why the curve is not one straight line over the whole life; empty if it is.
std::string bendOf(const Curve& curve) {
  if (isFlat(curve)) return "";
  if (curve.keys.size() > 2) return fmt::format("has {} keys", curve.keys.size());
  if (curve.keys[0].time != 0 || curve.keys[1].time != 1) return "has keys that are not at 0 and 1";
  const Interpolation kind = curve.keys[0].interpolation;
  return kind == Interpolation::Linear ? "" : fmt::format("has a {} segment", kInterpolationNames.of(kind));
}

/// The ends of the least-squares line through a component. Bezier segments count as straight, and a loop as
/// played once.
std::array<float, 2> lineThrough(const Curve& curve, std::size_t component) {
  double area = 0;
  double moment = 0;
  const auto addSegment = [&](double from, double to, double first, double last) {
    area += (to - from) * (first + last) / 2;
    moment += (to - from) * (first * (2 * from + to) + last * (from + 2 * to)) / 6;
  };
  const CurveKey* previous = curve.keys.data();
  addSegment(0, previous->time, previous->value[component], previous->value[component]);
  for (const CurveKey& key : curve.keys) {
    const CurveKey& reached = previous->interpolation == Interpolation::Step ? *previous : key;
    addSegment(previous->time, key.time, previous->value[component], reached.value[component]);
    previous = &key;
  }
  addSegment(previous->time, 1, previous->value[component], previous->value[component]);
  return {static_cast<float>(4 * area - 6 * moment), static_cast<float>(6 * moment - 2 * area)};
}

Random timesScale(float value, const Random& scale) {
  const float one = value * scale.min();
  const float other = value * scale.max();
  return Random::range(std::min(one, other), std::max(one, other));
}

/// `canHold` says whether the plist has a way to keep a random start for life.
template <std::size_t N>
void straighten(OverLife<N>& value, std::string_view field, bool canHold, PlistFit& fit) {
  bool tied = false;
  if (const std::optional<Curve> curve = std::exchange(value.curve, std::nullopt)) {
    const std::string bend = bendOf(*curve);
    if (!bend.empty())
      fit.losses.push_back({field, fmt::format("the curve {}, and a plist has one straight line", bend)});
    std::array<Random, N> end;
    for (std::size_t i = 0; i < N; ++i) {
      const auto [first, last] = bend.empty()
                                     ? std::array{curve->keys.front().value[i], curve->keys.back().value[i]}
                                     : lineThrough(*curve, i);
      end[i] = timesScale(last, value.start[i]);
      value.start[i] = timesScale(first, value.start[i]);
      tied = tied || (!value.start[i].isConstant() && !end[i].isConstant());
    }
    if (!isFlat(*curve)) value.end = end;
  }
  if (!value.end) {
    tied = !canHold && !std::all_of(value.start.begin(), value.start.end(),
                                    [](const Random& r) { return r.isConstant(); });
  }
  if (tied)
    fit.losses.push_back(
        {field, "a plist draws the start and the end apart, so a particle cannot keep its own random value"});
}

}  // namespace

void fitCurves(PlistFit& fit) {
  Emitter& emitter = fit.emitter;
  const auto isBright = [](const CurveKey& key) {
    return *std::max_element(key.value.begin(), key.value.end()) > 1;
  };
  if (const auto& curve = emitter.color.curve;
      curve && std::any_of(curve->keys.begin(), curve->keys.end(), isBright)) {
    fit.losses.push_back({"color", "a plist has no colour above 1"});
  }
  straighten(emitter.size, "size", true, fit);
  straighten(emitter.rotation, "rotation", false, fit);
  straighten(emitter.color, "color", false, fit);
  if (emitter.motion == Motion::Polar) straighten(emitter.radius, "radius", true, fit);
}

}  // namespace fx::particles

#include "effect/json/quantity_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/limits.h"
#include "base/rules/json.h"

namespace fx::json {
namespace {

/// A fix that puts the elements of `list` in the order of `indices`, and keeps what lies between them.
Fix reordering(const Field& list, std::span<const std::size_t> indices) {
  const SourceText& source = list.reading().reporter.source();
  const std::vector<Value>& elements = list->children;
  const std::uint32_t start = elements.front().span.offset;
  Fix fix{.span = {start, elements.back().span.end() - start}};
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::uint32_t gap = i == 0 ? start : elements[i - 1].span.end();
    fix.replacement += source.at({gap, elements[i].span.offset - gap});
    fix.replacement += source.at(elements[indices[i]].span);
  }
  return fix;
}

void readHandles(ObjectReader& object, CurveKey& key) {
  if (key.interpolation != Interpolation::Bezier) {
    if (const Field handles = object.optional("handles")) {
      handles.reportKey(rules::kKeyUnused, "handles are ignored, because interp is not bezier");
    }
    return;
  }
  const std::vector<Field> numbers = object.required("handles").tuple(4, "[x1, y1, x2, y2]");
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i].read(key.handles[i], i % 2 == 0 ? kZeroToOne : Bounds{});
}

void straightenBezier(const Field& interp, CurveKey& key) {
  if (key.interpolation != Interpolation::Bezier) return;
  key.interpolation = Interpolation::Linear;
  Finding& finding = interp.report(rules::kBezierStraight, "version 1 plays bezier as a straight line",
                                   "for real easing, migrate to version 2 and give the key handles");
  finding.fix = Fix{interp->span, "\"linear\"", true};
}

/// Fails at the first key that is out of order, with a fix that sorts them all.
void checkKeysRise(const Field& list, const std::vector<CurveKey>& keys) {
  const auto earlier = [](const CurveKey& a, const CurveKey& b) { return a.time < b.time; };
  const auto stray = std::is_sorted_until(keys.begin(), keys.end(), earlier);
  if (stray == keys.end()) return;
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return earlier(keys[a], keys[b]); });
  const Field key = list.child(&list->children[stray - keys.begin()]);
  Finding& finding = key.child(key->find("t"))
                         .fail(rules::kCurveUnsorted,
                               fmt::format("the key at t = {} comes after the one at t = {}", stray->time,
                                           (stray - 1)->time),
                               "put the keys in rising order of t");
  finding.fix = reordering(list, order);
}

std::vector<CurveKey> readKeys(const Field& list, std::size_t components, int version, Extras& extras) {
  if (list.isArray() && list->children.empty()) {
    list.fail(
        rules::kCurveEmpty, "this curve has no keys, so it has no value",
        fmt::format(R"(add a key, such as {{"t": 0, "v": {}}})", components == 1 ? "1" : "[1, 1, 1, 1]"));
  }
  std::vector<CurveKey> keys;
  bool timesKnown = true;
  for (const Field& element : list.elements(limits::kCurveKeys)) {
    CurveKey& key = keys.emplace_back();
    ObjectReader object(element);
    timesKnown = object.required("t").read(key.time, kZeroToOne) && timesKnown;
    const Field value = object.required("v");
    components == 1 ? value.read(key.value[0]) : value.read(key.value);
    const Field interp = object.optional("interp");
    interp.read(key.interpolation, kInterpolationNames);
    version == 1 ? straightenBezier(interp, key) : readHandles(object, key);
    extras.keepUnknown(object);
  }
  if (timesKnown) checkKeysRise(list, keys);
  return keys;
}

Curve readCurveMembers(ObjectReader& object, std::size_t components, int version, Extras& extras) {
  Curve curve{.keys = readKeys(object.required("keys"), components, version, extras)};
  object.optional("mode").read(curve.mode, kCurveModeNames);
  if (version > 1) object.optional("overshoot").read(curve.overshoot);
  return curve;
}

void readComponents(const Field& field, std::array<Random, 1>& into, Extras& extras) {
  readRandom(field, into[0], extras);
}

/// Four random values, or {base, spread} with four numbers each.
void readComponents(const Field& field, std::array<Random, 4>& into, Extras& extras) {
  if (!field.isObject()) {
    const std::vector<Field> channels = field.tuple(4, "[r, g, b, a]");
    for (std::size_t i = 0; i < channels.size(); ++i) readRandom(channels[i], into[i], extras);
    return;
  }
  std::array<float, 4> base{};
  std::array<float, 4> spread{};
  ObjectReader object(field);
  object.required("base").read(base);
  object.required("spread").read(spread, kNotNegative);
  extras.keepUnknown(object);
  for (std::size_t i = 0; i < into.size(); ++i) into[i] = Random::spread(base[i], spread[i]);
}

template <std::size_t N>
void readAnyOverLife(const Field& field, OverLife<N>& into, Extras& extras) {
  // The forms are told apart by their keys. Any other object is taken for a curve, and told that it has no
  // keys.
  if (!field.isObject() || field.has("base") || field.has("spread")) {
    readComponents(field, into.start, extras);
    return;
  }
  ObjectReader object(field);
  if (!field.has("keys") && (field.has("start") || field.has("end"))) {
    readComponents(object.required("start"), into.start, extras);
    readComponents(object.required("end"), into.end.emplace(), extras);
  } else {
    into = OverLife<N>::constant(1);
    into.curve = readCurveMembers(object, N, 2, extras);
    readComponents(object.optional("scale"), into.start, extras);
  }
  extras.keepUnknown(object);
}

}  // namespace

void checkOrder(const Field& pair, float min, float max) {
  if (min <= max) return;
  Finding& finding = pair.fail(
      rules::kRangeReversed,
      fmt::format("{} runs from {} down to {}, but the lower bound comes first", pair.name(), min, max),
      fmt::format("write [{}, {}]", max, min));
  finding.fix = reordering(pair, std::array<std::size_t, 2>{1, 0});
}

void readRange(const Field& field, Random& into) {
  std::array<float, 2> ends{};
  if (field.tuple(2, "[min, max]").empty() || !field.read(ends)) return;
  checkOrder(field, ends[0], ends[1]);
  into = Random::range(ends[0], ends[1]);
}

void readRandom(const Field& field, Random& into, Extras& extras) {
  if (!field) return;
  if (field.isArray()) return readRange(field, into);
  into = {};
  if (!field.isObject()) {
    field.read(into.first);
    return;
  }
  ObjectReader object(field);
  object.required("base").read(into.first);
  object.required("spread").read(into.second, kNotNegative);
  extras.keepUnknown(object);
}

Curve readCurve(const Field& field, std::size_t components, int version, Extras& extras) {
  if (field && !field.isObject()) {
    field.failType(R"(a curve, {"keys": [...]})");
    return {};
  }
  ObjectReader object(field);
  Curve curve = readCurveMembers(object, components, version, extras);
  extras.keepUnknown(object);
  return curve;
}

void readOverLife(const Field& field, OverLife<1>& into, Extras& extras) {
  readAnyOverLife(field, into, extras);
}

void readOverLife(const Field& field, OverLife<4>& into, Extras& extras) {
  readAnyOverLife(field, into, extras);
}

}  // namespace fx::json

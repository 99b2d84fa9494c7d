#include "effect/json/quantity_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "base/limits.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/utf8.h"
#include "effect/json/printer.h"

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

std::vector<CurveKey> readKeys(const Field& list, std::size_t components, Extras& extras) {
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
    components == 1 ? static_cast<void>(value.read(key.value[0])) : readColor(value, key.value);
    const Field interp = object.optional("interp");
    interp.read(key.interpolation, kInterpolationNames);
    list.reading().version == 1 ? straightenBezier(interp, key) : readHandles(object, key);
    extras.keepUnknown(object);
  }
  if (timesKnown) checkKeysRise(list, keys);
  return keys;
}

Curve readCurveMembers(ObjectReader& object, std::size_t components, Extras& extras) {
  const int version = object.field().reading().version;
  Curve curve{.keys = readKeys(object.required("keys"), components, extras)};
  readName(object.optional("mode"), curve.mode);
  if (version > 1) object.optional("overshoot").read(curve.overshoot);
  if (version > 2) {
    curve.otherKeys = readKeys(object.optional("otherKeys"), components, extras);
    object.optional("readAt").read(curve.readAt, kReadAtNames);
  }
  return curve;
}

void readComponents(const Field& field, std::array<Random, 1>& into, Extras& extras) {
  readRandom(field, into[0], extras);
}

bool isHexColor(const Field& field) {
  return field && field->isString() && field->text.starts_with('#');
}

/// Four random values, "#rrggbb", or {base, spread} with four numbers each.
void readComponents(const Field& field, std::array<Random, 4>& into, Extras& extras) {
  std::array<float, 4> base{};
  if (isHexColor(field)) {
    readColor(field, base);
    std::transform(base.begin(), base.end(), into.begin(), Random::constant);
    return;
  }
  if (!field.isObject()) {
    const std::vector<Field> channels = field.tuple(4, "[r, g, b, a]");
    for (std::size_t i = 0; i < channels.size(); ++i) readRandom(channels[i], into[i], extras);
    return;
  }
  std::array<float, 4> spread{};
  ObjectReader object(field);
  readColor(object.required("base"), base);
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
    into.curve = readCurveMembers(object, N, extras);
    readComponents(object.optional("scale"), into.start, extras);
  }
  extras.keepUnknown(object);
}

}  // namespace

bool isVersion3(const Field& field) {
  const int version = field.reading().version;
  if (version >= 3) return true;
  field.fail(rules::kTypeInvalid,
             fmt::format("{} is {}, which version {} cannot hold", field.name(),
                         cutAfter(printCompact(*field), 40), version),
             version == 1 ? "run fxgate migrate, and then write version 3" : "write version 3");
  return false;
}

bool readVector(const Field& field, std::array<float, 3>& into, Bounds range) {
  if (!field.isArray() || field->children.size() != 2) return field.read(into, range);
  return isVersion3(field) && field.read(std::span(into).first(2), range);
}

void readColor(const Field& field, std::array<float, 4>& into, Bounds range) {
  if (!isHexColor(field)) {
    field.read(into, range);
    return;
  }
  if (!isVersion3(field)) return;
  const std::string digits = field->text.substr(1) + (field->text.size() == 7 ? "ff" : "");
  std::uint32_t bytes = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 8 || std::from_chars(digits.data(), end, bytes, 16).ptr != end) {
    field.failType(R"(a colour such as "#ff8800", or "#ff880080" with alpha)");
    return;
  }
  for (std::size_t i = 0; i < 4; ++i) into[i] = static_cast<float>(bytes >> (24 - 8 * i) & 0xFF) / 255;
}

void checkOrder(const Field& pair, float min, float max) {
  if (min <= max) return;
  Finding& finding = pair.fail(
      rules::kRangeReversed,
      fmt::format("{} runs from {} down to {}, but the lower number must come first", pair.name(), min, max),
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

Curve readCurve(const Field& field, std::size_t components, Extras& extras) {
  if (field && !field.isObject()) {
    field.failType(R"(a curve, {"keys": [...]})");
    return {};
  }
  ObjectReader object(field);
  Curve curve = readCurveMembers(object, components, extras);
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

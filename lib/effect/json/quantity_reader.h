#pragma once

#include <algorithm>
#include <cstddef>

#include "effect/curve.h"
#include "effect/json/extras.h"
#include "effect/json/field.h"
#include "effect/parameters.h"
#include "effect/random.h"

/// Random values and curves. As with `Field::read`, an absent field leaves `into` as it was.
namespace fx::json {

/// For a value in a form that version 3 has brought. In an earlier file it fails, and says so.
bool isVersion3(const Field& field);

/// [min, max].
void readRange(const Field& field, Random& into);

/// Fails with `range-reversed` if the list `pair`, read as these two numbers, is out of order.
void checkOrder(const Field& pair, float min, float max);

/// A number, [min, max] or {base, spread}.
void readRandom(const Field& field, Random& into, Extras& extras);

/// x, y and z. From version 3 on, z may be left out, and then stays as it was.
bool readVector(const Field& field, std::array<float, 3>& into, Bounds range = {});

/// Four numbers, or from version 3 on "#rrggbb" or "#rrggbbaa".
void readColor(const Field& field, std::array<float, 4>& into, Bounds range = {});

/// One of the names that the file's version knows. A later version's is told to be that.
template <typename Enum>
bool readName(const Field& field, Enum& into) {
  const std::span<const std::string_view> known = namesIn<Enum>(field.reading().version);
  const std::span<const std::string_view> later = namesOf(into).subspan(namesIn<Enum>(2).size());
  if (field && std::count(later.begin(), later.end(), field->text) > 0 && !isVersion3(field)) return false;
  std::size_t index = 0;
  if (!field.read(index, known)) return false;
  into = static_cast<Enum>(index);
  return true;
}

/// A curve of one number or of four. In version 1, `bezier` is read as a straight line.
Curve readCurve(const Field& field, std::size_t components, Extras& extras);

/// A random value, {start, end}, or a curve with an optional `scale`.
void readOverLife(const Field& field, OverLife<1>& into, Extras& extras);
void readOverLife(const Field& field, OverLife<4>& into, Extras& extras);

}  // namespace fx::json

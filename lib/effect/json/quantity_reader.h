#pragma once

#include <cstddef>

#include "effect/curve.h"
#include "effect/json/extras.h"
#include "effect/json/field.h"
#include "effect/random.h"

/// Random values and curves. As with `Field::read`, an absent field leaves `into` as it was.
namespace fx::json {

/// [min, max].
void readRange(const Field& field, Random& into);

/// Fails with `range-reversed` if the list `pair`, read as these two numbers, is out of order.
void checkOrder(const Field& pair, float min, float max);

/// A number, [min, max] or {base, spread}.
void readRandom(const Field& field, Random& into, Extras& extras);

/// A curve of one number or of four. In version 1, `bezier` is read as a straight line.
Curve readCurve(const Field& field, std::size_t components, int version, Extras& extras);

/// A random value, {start, end}, or a curve with an optional `scale`.
void readOverLife(const Field& field, OverLife<1>& into, Extras& extras);
void readOverLife(const Field& field, OverLife<4>& into, Extras& extras);

}  // namespace fx::json

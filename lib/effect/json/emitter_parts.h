#pragma once

#include <cstddef>
#include <string_view>

#include "effect/emitter.h"
#include "effect/json/field.h"

/// The emitter's fields that both versions have. As with `Field::read`, an absent one changes nothing.
namespace fx::json {

/// Fails with `limit-exceeded` if the field is a number above `most`. Returns whether it is not.
bool withinLimit(const Field& field, double most, std::string_view unit);

void readId(const Field& field, Emitter& emitter);
void readCapacity(const Field& field, std::uint32_t least, Emitter& emitter);
void readRate(const Field& field, Emitter& emitter);

/// Call it after reading the rate and the life.
void checkLife(const Field& life, const Emitter& emitter);

/// `shapeCount` is how many of the model's shapes the version knows.
void readShape(const Field& shape, const Field& params, std::size_t shapeCount, Emitter& emitter);

void readBlendName(const Field& field, Look& look);
void readAtlasKey(const Field& field, Look& look);
void readSubTexture(const Field& field, Look& look);

}  // namespace fx::json

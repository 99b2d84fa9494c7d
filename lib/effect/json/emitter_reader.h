#pragma once

#include "effect/effect.h"
#include "effect/json/extras.h"
#include "effect/json/field.h"

/// Reads parameters into the model; effect_reader.cpp reads the file around them. After an error that sets
/// `ReadState::failed`, the result may break the model's ranges and must not be played.
namespace fx::json {

Emitter readVersion1Emitter(const Field& field);
/// For the later versions.
Emitter readEmitter(const Field& field, Timing timing);

/// The parameters of the effect as a whole, such as `seed`.
void readEffectParameters(ObjectReader& object, Effect& effect, Extras& extras);

}  // namespace fx::json

#pragma once

#include "effect/effect.h"
#include "effect/json/field.h"

namespace fx::json {

Emitter readVersion1Emitter(const Field& field);
Emitter readVersion2Emitter(const Field& field, Timing timing);

}  // namespace fx::json

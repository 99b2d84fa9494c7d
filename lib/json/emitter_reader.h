#pragma once

#include "json/field.h"
#include "model/effect.h"

namespace fx::json {

Emitter readVersion1Emitter(const Field& field);
Emitter readVersion2Emitter(const Field& field, Timing timing);

}  // namespace fx::json

#pragma once

#include "base/value.h"
#include "effect/effect.h"

namespace fx::json {

/// The version 2 document that reads back as `effect`. Equal effects give equal documents, and defaults are
/// left out, so a field that is added later changes no existing effect's document.
Value writeEffect(const Effect& effect);

}  // namespace fx::json

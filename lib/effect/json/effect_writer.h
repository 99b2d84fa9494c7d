#pragma once

#include "base/value.h"
#include "effect/parameters.h"

namespace fx::json {

/// The document that reads back as `effect`, in version 2 unless it needs 3. Equal effects give equal
/// documents, and defaults are left out, so a field that is added later changes no existing effect's
/// document.
Value writeEffect(const Effect& effect);

/// A parameter's default as a file would spell it. Null if it is required, or if no value means the same as
/// leaving it out, as with `angle`.
template <typename Owner>
Value writeDefault(const Parameter<Owner>& parameter);

}  // namespace fx::json

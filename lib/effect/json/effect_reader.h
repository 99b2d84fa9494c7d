#pragma once

#include "effect/effect_file.h"

namespace fx::json {

/// Whether a document, complete or not, is one of our effect files.
bool isEffect(const Document& document);

/// Sets `file.format` and `file.effect` from a document that was parsed whole, and adds to `file.findings`.
void readEffect(EffectFile& file);

}  // namespace fx::json

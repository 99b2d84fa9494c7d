#pragma once

#include "base/assignment.h"
#include "effect/effect_file.h"
#include "formats/legacy/keys.h"

namespace fx::formats {

/// A copy of a whole effect file whose document holds the value. The text stays as it was, and the value is
/// judged when the copy is read.
///
/// A legacy file goes by its own keys, and a component by those or by its fields. For effect JSON see
/// effect/json/assignment.h; formats/version_raise.h tells what becomes of its version.
Result<ParsedFile, UnknownName> assign(const ParsedFile& file, const Assignment& assignment);

// The parts of that, for formats/edit.h.

Result<legacy::Key, UnknownName> legacyKeyCalled(std::string_view name, Syntax syntax);

/// A text, a switch or a `Real`, as the key takes it.
Result<Value> legacyValueOf(legacy::Key key, std::string_view typed);

}  // namespace fx::formats

#pragma once

#include <span>
#include <string>

#include "base/assignment.h"
#include "effect/effect_file.h"
#include "effect/target.h"

namespace fx::formats {

/// The bytes of an effect's whole file after the edits, in its own format and otherwise as they were. Names
/// are those of formats/assignment.h. Values are not judged, so a file whose values are wrong can be mended.
/// An emitter that is removed takes its sub-emitters with it. The target decides which tags of a plist can
/// hold a value.
Result<std::string> editedBytes(const ParsedFile& file, std::span<const Edit> edits, Target target);

}  // namespace fx::formats

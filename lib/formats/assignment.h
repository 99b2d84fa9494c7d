#pragma once

#include "base/assignment.h"
#include "effect/effect_file.h"

namespace fx::formats {

/// A copy of a whole effect file whose document holds the value. The text stays as it was, and the value is
/// judged when the copy is read.
///
/// A legacy file goes by its own keys, and a component by those or by its fields. In effect JSON a name is a
/// key of the effect (`seed`), a path that starts with an emitter's id (`sparks.size.start`), or the same
/// without the id, for every emitter that has it. A key counts if the format has it, even where the file
/// leaves it out.
Result<ParsedFile, UnknownName> assign(const ParsedFile& file, const Assignment& assignment);

}  // namespace fx::formats

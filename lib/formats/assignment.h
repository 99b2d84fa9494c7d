#pragma once

#include "base/assignment.h"
#include "effect/effect_file.h"
#include "formats/legacy/keys.h"

namespace fx::formats {

/// A copy of a whole effect file whose document holds the value. The text stays as it was, and the value is
/// judged when the copy is read.
///
/// A legacy file goes by its own keys, and a component by those or by its fields. In effect JSON a name is a
/// key of the effect (`seed`), a path that starts with an emitter's id (`sparks.size.start`), or the same
/// without the id, for every emitter that has it. A key counts if the format has it, even where the file
/// leaves it out. The children of an emitter follow it to a new id, and formats/version_raise.h tells what
/// becomes of the version.
Result<ParsedFile, UnknownName> assign(const ParsedFile& file, const Assignment& assignment);

// The parts of that, for formats/edit.h.

/// For effect JSON, whose version it leaves as it is. Adds the JSON pointers of what it sets to `named`.
Result<ParsedFile, UnknownName> assignInJson(ParsedFile file, const Assignment& assignment,
                                             std::vector<std::string>& named);

Result<legacy::Key, UnknownName> legacyKeyCalled(std::string_view name, Syntax syntax);

/// A text, a switch or a `Real`, as the key takes it.
Result<Value> legacyValueOf(legacy::Key key, std::string_view typed);

/// What follows the id or the place of the emitter at `index` in `name`; empty if `name` has neither.
std::string_view withinEmitter(std::string_view name, const Value& emitter, std::size_t index);

}  // namespace fx::formats

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/assignment.h"
#include "base/result.h"
#include "effect/effect_file.h"

/// Values by name in effect JSON, for the command line and for games. A name is a key of the effect (`seed`),
/// a path that starts with an emitter's id (`sparks.size.start`), or the same without the id, for every
/// emitter that has it. A key counts if the format has it, even where the file leaves it out.
namespace fx::json {

/// The version stays as it is, and the children of an emitter follow it to a new id. Adds the JSON pointers
/// of what it sets to `named`.
Result<ParsedFile, UnknownName> assignInJson(ParsedFile file, const Assignment& assignment,
                                             std::vector<std::string>& named);

/// What follows the id or the place of the emitter at `index` in `name`; empty if `name` has neither.
std::string_view withinEmitter(std::string_view name, const Value& emitter, std::size_t index);

/// 0 if the document has no version that is a number.
double versionOf(const Value& root);

/// `file` as version 3 if it is of version 2, and otherwise as it is.
ParsedFile raised(ParsedFile file);

}  // namespace fx::json

#pragma once

#include <span>
#include <string>

#include "base/assignment.h"
#include "effect/effect_file.h"

namespace fx::scene {

/// A copy of a whole scene file whose document holds the value, at a path such as `fire.rules.spreadChance`,
/// `timeline[0].start` or, by an entry's id, `timeline.jet.start`. The value is judged when the copy is read.
Result<ParsedFile, UnknownName> assignInScene(const ParsedFile& file, const Assignment& assignment);

/// The file's bytes after the edits, and otherwise as they were. The values are judged when those are read.
Result<std::string> editScene(const ParsedFile& file, std::span<const Edit> edits);

}  // namespace fx::scene

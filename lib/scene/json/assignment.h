#pragma once

#include "base/assignment.h"
#include "effect/effect_file.h"

namespace fx::scene {

/// A copy of a whole scene file whose document holds the value, at a path such as `fire.rules.spreadChance`,
/// `timeline[0].start` or, by an entry's id, `timeline.jet.start`. The value is judged when the copy is read.
Result<ParsedFile, UnknownName> assignInScene(const ParsedFile& file, const Assignment& assignment);

}  // namespace fx::scene

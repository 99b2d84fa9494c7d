#pragma once

#include <string>
#include <string_view>

#include "base/value.h"
#include "effect/emitter.h"
#include "effect/target.h"

namespace fx::legacy {

/// The keys of the plist that the target reads as `toEmitter(toKeyValues(emitter))`: all that engines know,
/// then those of the emitter's extras. An extra that would change how the effect plays, because the effect
/// was edited or the target is another, keeps its key but not its value. `imageData` may be empty.
Value writeKeys(const Emitter& emitter, Target target, std::string_view imageData);

/// An XML plist in UTF-8. Numbers are plain decimals.
std::string printPlist(const Value& root);

}  // namespace fx::legacy

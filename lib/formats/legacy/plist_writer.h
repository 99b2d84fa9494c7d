#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/value.h"
#include "effect/emitter.h"
#include "effect/target.h"
#include "formats/legacy/keys.h"

namespace fx::legacy {

/// The emitter that the target will play, without extras, once `emitter` is a plist.
Emitter asWritten(const Emitter& emitter, Target target);

/// The keys of the plist that the target reads as `asWritten(emitter)`: all that engines know,
/// then those of the emitter's extras. An extra that would change how the effect plays, because the effect
/// was edited or the target is another, keeps its key but not its value. `imageData` may be empty.
Value writeKeys(const Emitter& emitter, Target target, std::string_view imageData);

/// The element that gives the target this value of a key, such as `<real>1.5</real>`.
std::string elementOf(Key key, double number, Target target);
std::string elementOf(std::string_view text);
/// Of a scalar, by its kind.
std::string elementOf(const Value& value);

/// For the place between two tags.
std::string escapedForXml(std::string_view text);

/// A number's digits without an exponent.
std::string plainDecimal(std::string_view text);

/// Whether it is a text that XML allows as a comment.
bool fitsComment(const Value& text);

/// An XML plist in UTF-8. Numbers are plain decimals. The comments that fit go before the root, where no
/// engine looks.
std::string printPlist(const Value& root, std::span<const Value> comments = {});

}  // namespace fx::legacy

#pragma once

#include <optional>
#include <string>

#include "effect/effect_file.h"
#include "effect/target.h"
#include "formats/legacy/keys.h"

/// Changes of single keys in a legacy file that parses and has a key, which leave the rest of it as it is.
namespace fx::legacy {

/// The file's text with a text, a switch or a number as the value of `key`. The value keeps the type that it
/// had, if the target reads it rightly from that. An absent key is laid out like its neighbours.
std::string textWith(const ParsedFile& file, Key key, const Value& value, Target target);

/// The file's text without any member of that name.
std::string textWithout(const ParsedFile& file, std::string_view name);

// For fixes, which must not overlap. Each is empty unless the file is an XML plist.

/// Gives a key an element of `elementOf`. One that is absent is added before the first, laid out like it.
std::optional<Fix> settingOf(const EffectFile& file, Key key, const std::string& element);

/// Takes a key out with its value. Also empty if it is absent.
std::optional<Fix> removalOf(const EffectFile& file, Key key);

}  // namespace fx::legacy

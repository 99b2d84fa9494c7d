#pragma once

#include <optional>

#include "effect/effect_file.h"
#include "formats/legacy/keys.h"

/// Changes of single keys in the text of an XML plist. Each is empty for a file of another format.
namespace fx::legacy {

/// Gives a key an element of `elementOf`. One that is absent is added before the first, laid out like it.
std::optional<Fix> settingOf(const EffectFile& file, Key key, const std::string& element);

/// Takes a key out with its value. Also empty if it is absent.
std::optional<Fix> removalOf(const EffectFile& file, Key key);

}  // namespace fx::legacy

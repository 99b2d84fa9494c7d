#pragma once

#include <string_view>

#include "base/value.h"

namespace fx::legacy {

/// For a file too damaged to show its structure: adds a null member for each particle key that `bytes` hold,
/// followed by `suffix`, so that it still counts as an effect.
void salvageKeys(Document& document, std::string_view bytes, std::string_view suffix);

}  // namespace fx::legacy

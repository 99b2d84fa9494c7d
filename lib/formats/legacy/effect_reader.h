#pragma once

#include <string_view>

#include "effect/effect_file.h"
#include "effect/target.h"

/// Plists, pex files and Designer JSON, read as one engine would read them: engines disagree on what a file
/// means, so there is no effect without a target.
namespace fx::legacy {

/// Whether a plist, pex or JSON document, complete or not, shows particle keys at its top level.
bool isEffect(const Document& document);

/// For a file too damaged to show its structure: adds a null member for each particle key that `bytes` hold,
/// followed by `suffix`, so that it still counts as an effect.
void salvageKeys(Document& document, std::string_view bytes, std::string_view suffix);

/// Sets `file.effect` from a document that was parsed whole, as the target reads it, and adds to
/// `file.findings`.
void readEffect(EffectFile& file, const ReadOptions& options);

}  // namespace fx::legacy

#pragma once

#include <cstdint>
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

/// For a plist that is too large to parse: adds a null member to `root` if `name` is a key of particles that
/// it does not have yet. The keys of its top level are enough for `isEffect`.
void addIfKnown(Value& root, std::string_view name);

/// Whether the emitter's extras get what no engine reads. That may be nearly all of a file, and only those
/// who write the effect back have a use for it.
enum class UnreadKeys : std::uint8_t { Kept, Dropped };

/// Sets `file.effect` from a document that was parsed whole, as the target reads it, and adds to
/// `file.findings`.
void readEffect(EffectFile& file, const ReadOptions& options, UnreadKeys unread = UnreadKeys::Kept);

}  // namespace fx::legacy

#pragma once

#include <span>
#include <string>

#include "base/result.h"
#include "effect/effect_file.h"

/// An edit that brings something of version 3 into an effect of version 2 raises the file's version with it.
/// Version 2 ignores keys that version 3 obeys, and an edit must not wake those unasked.
namespace fx::formats {

/// Whether a file of version 2 holds anything that it ignores and version 3 would not.
bool hasDormantKeys(const Value& root);

/// Raises `after` if the edits that made it of `before` need that. `named` has the JSON pointers that they
/// set. It fails, and names the keys, if that would also wake others.
Status raiseIfNeeded(const ParsedFile& before, ParsedFile& after, std::span<const std::string> named);

}  // namespace fx::formats

#pragma once

#include "base/finding.h"
#include "effect/effect_file.h"

namespace fx::legacy {

/// Sets `file.syntax` and `file.document` from an XML plist or a pex in `file.source`. Other XML gives a null
/// root. Never follows a DTD.
void parseXml(ParsedFile& file);

/// The same for a binary plist.
void parseBinaryPlist(ParsedFile& file);

/// The finding for an effect of any format that is past `limits::kEffectValues`.
Finding tooManyValues(const std::string& path);

}  // namespace fx::legacy

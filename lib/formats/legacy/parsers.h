#pragma once

#include "base/finding.h"
#include "effect/effect_file.h"

namespace fx::legacy {

/// Sets `file.format` and `file.document` from an XML plist or a pex in `file.source`. Other XML gives a null
/// root. Never follows a DTD.
void parseXml(EffectFile& file);

/// The same for a binary plist.
void parseBinaryPlist(EffectFile& file);

}  // namespace fx::legacy

#pragma once

#include "base/finding.h"
#include "effect/effect_file.h"

namespace fx::legacy {

/// Sets `file.syntax` and `file.document` from an XML plist or a pex in `file.source`. Other XML gives a null
/// root. Never follows a DTD.
void parseXml(ParsedFile& file);

/// The same for a binary plist.
void parseBinaryPlist(ParsedFile& file);

/// A binary plist that parses to a dictionary, with a scalar as the value of `name`, or with null without
/// that key. The other objects keep their bytes and their order.
std::string binaryPlistWith(std::string_view bytes, std::string_view name, const Value* value);

/// The finding for an effect of any format that is past `limits::kEffectValues`.
Finding tooManyValues(const std::string& path);

/// The same for a plist of any sort, of which `document` holds only what tells the sort.
Finding tooManyValues(const std::string& path, const Document& document);

}  // namespace fx::legacy

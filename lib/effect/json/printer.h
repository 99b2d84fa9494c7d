#pragma once

#include <string>

#include "base/value.h"

/// The one JSON printer. The same value always gives the same bytes, so its output can be committed.
namespace fx::json {

/// JSON for people: two spaces a level, short lists and objects of scalars on one line, and a final newline.
/// It is always valid JSON in UTF-8, whatever bytes the strings hold.
std::string print(const Value& value);

/// The same on one line, without spaces or a newline.
std::string printCompact(const Value& value);

}  // namespace fx::json

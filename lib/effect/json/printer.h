#pragma once

#include <string>

#include "base/value.h"

/// The one JSON printer. The same value always gives the same bytes, so its output can be committed.
namespace fx::json {

/// How a document is spaced. By default, as `print` does it.
struct Layout {
  std::string_view afterItem = ", ";
  std::string_view afterKey = ": ";
  std::string_view indent = "  ";
  std::string_view lineEnd = "\n";
  /// A list or object that would pass this column is broken up. With `npos`, none ever is.
  std::size_t width = 100;
};

/// JSON for people: two spaces a level, short lists and objects of scalars on one line, and a final newline.
/// It is always valid JSON in UTF-8, whatever bytes the strings hold.
std::string print(const Value& value);

/// The same on one line, without spaces or a newline.
std::string printCompact(const Value& value);

/// A value that goes into a document at `column`, on a line that is indented by `margin`.
std::string printWithin(const Value& value, const Layout& layout, std::string_view margin,
                        std::size_t column);

}  // namespace fx::json

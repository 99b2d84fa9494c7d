#pragma once

#include <string>
#include <vector>

#include "base/value.h"

namespace fx::measure {

/// What `stats` prints. A cell is a number, a string or null.
struct Table {
  /// In snake case: they head the CSV columns and key the JSON objects.
  std::vector<std::string> columns;
  std::vector<std::vector<Value>> rows;
};

/// A cell with seven significant digits.
Value measured(double value);

/// Aligned columns, safe for a terminal.
std::string tableAsText(const Table& table);

/// RFC 4180 with LF line ends. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string tableAsCsv(const Table& table);

/// An array with an object for each row.
Value tableAsJson(const Table& table);

}  // namespace fx::measure

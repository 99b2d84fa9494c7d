#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/value.h"
#include "measure/source.h"

/// Figures in rows and columns, the three forms in which they are printed, and the table of a replay frame by
/// frame.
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

/// A row for each frame: the mean count over the first `runs` runs, then each attribute's mean and population
/// standard deviation over all their particles, or 0 where there are none.
OrFinding<Table> frameStatistics(FrameSource& source, const ReplaySettings& settings, std::uint32_t runs);

}  // namespace fx::measure
